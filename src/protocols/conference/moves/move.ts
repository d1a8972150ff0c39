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

/** A term in somebody's own words, which a package may carry beside its options. */
export interface Rider {
  /** R1, R2 and so on. */
  readonly id: string;
  /** Who proposed it. */
  readonly actor: string;
  readonly words: string;
  /** Who must carry it out, and by when. */
  readonly owner?: string;
  readonly due?: string;
  readonly withdrawn?: true;
}

/** The round that a chair's move begins. Whatever it leaves out, the rules decide. */
interface RoundCall {
  /** Who is to speak, in order. */
  readonly calls?: readonly string[];
  /** The number of speeches, and whether there is a secret ballot or, on a draft, a straw vote. */
  readonly plan?: { readonly turns: number; readonly vote: boolean };
}

/** A package on the table. Without `riders`, those of the last draft stay. `adds` are the chair's own new ones. */
interface Tabled {
  readonly package: Package;
  readonly riders?: readonly string[];
  readonly adds?: readonly Rider[];
}

/** What the chair does between rounds. In direct talks the same steps are taken by rule, without a word. */
export type ChairMove =
  | (RoundCall & { readonly kind: "introduce"; readonly topic: string })
  /** Another round on the topic. */
  | (RoundCall & { readonly kind: "continue"; readonly topic: string })
  /** Asks the target to attack an option: the room backs it aloud but not in the ballot, or nobody has objected. */
  | (RoundCall & Term & { readonly kind: "provoke"; readonly target: string; readonly because: "ballot" | "quiet" })
  /** Nobody moved in a whole round, so the chair invites trades against another topic, if there is one. */
  | (RoundCall & { readonly kind: "link"; readonly topic: string; readonly other?: string })
  /** Closes a topic. `option` has the most backers; `agreed` only if it has some and no rival has, aloud or in the ballot. */
  | (Term & { readonly kind: "summarise"; readonly agreed: boolean })
  /** Puts a package to a straw vote or, when turns are short, `calls` on a few actors to answer it. */
  | (RoundCall & Tabled & { readonly kind: "draft" })
  /** A round of offers and counter-offers on whole packages, with no new draft. */
  | (RoundCall & { readonly kind: "bargain" })
  /** Talks with these actors in private. */
  | { readonly kind: "caucus"; readonly members: readonly string[] }
  /** Puts a package to ratification. */
  | (Tabled & { readonly kind: "put" })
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

export function sameRiders(a: readonly string[] = [], b: readonly string[] = []): boolean {
  return a.length === b.length && a.every((id) => b.includes(id));
}
