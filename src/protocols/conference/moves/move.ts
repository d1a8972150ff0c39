import type { Point, Term } from "../../../mind/topic.js";

/** An option's id for every topic's id. */
export type Package = Readonly<Record<string, string>>;

/** A move on one topic. After it, the speaker's public position there is `option`. */
export interface Stand extends Term {
  readonly point?: Point;
}

/** "I will back `give` if you back `get`", always from the speaker's side. */
export interface Exchange {
  readonly target: string;
  readonly give: Term;
  readonly get: Term;
}

/** What the chair does between rounds. In direct talks the same steps are taken by rule, without a word. */
export type ChairMove =
  | { readonly kind: "introduce"; readonly topic: string }
  /** Another round, without a word. */
  | { readonly kind: "continue"; readonly topic: string }
  /** Asks the target to attack an option: the room backs it aloud but not in the ballot, or nobody has objected. */
  | (Term & { readonly kind: "provoke"; readonly target: string; readonly because: "ballot" | "quiet" })
  /** Nobody moved in a whole round, so the chair invites trades against another topic, if there is one. */
  | { readonly kind: "link"; readonly topic: string; readonly other?: string }
  /** Closes a topic. `option` has the most backers; `agreed` only if it has some and no rival has, aloud or in the ballot. */
  | (Term & { readonly kind: "summarise"; readonly agreed: boolean })
  /** Puts a package to a straw vote or, when turns are short, `calls` on a few actors to answer it. */
  | { readonly kind: "draft"; readonly package: Package; readonly calls?: readonly string[] }
  /** A round of offers and counter-offers, in direct talks. */
  | { readonly kind: "bargain" }
  /** Puts a package to ratification. */
  | { readonly kind: "put"; readonly package: Package }
  | { readonly kind: "close" };

export function listTerms(choice: Package): Term[] {
  return Object.entries(choice).map(([topic, option]) => ({ topic, option }));
}

export function samePackage(a: Package, b: Package): boolean {
  return Object.entries(a).every(([topic, option]) => b[topic] === option);
}

/** The terms of `to` that `from` does not have. */
export function changesFrom(from: Package, to: Package): Term[] {
  return Object.entries(to)
    .filter(([topic, option]) => from[topic] !== option)
    .map(([topic, option]) => ({ topic, option }));
}
