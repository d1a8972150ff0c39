import type { Point, Term } from "../../../mind/topic.js";

/** An option's id for every topic's id. */
export type Package = Readonly<Record<string, string>>;

/** A move on one topic. After it, the speaker's public position there is `option`. */
interface Stand extends Term {
  readonly point?: Point;
}

/** "I will back `give` if you back `get`", always from the speaker's side. */
export interface Exchange {
  readonly target: string;
  readonly give: Term;
  readonly get: Term;
}

/** What an actor attempts in a turn. */
export type Move =
  /** Makes the case for an option. With `adds`, the option is new and those are its words. */
  | (Stand & { readonly kind: "argue"; readonly adds?: string })
  | (Stand & { readonly kind: "challenge"; readonly target: string; readonly against: string })
  | (Stand & { readonly kind: "support"; readonly target: string })
  /** Leaves `from` for `option`. The point, if any, is the one that persuaded the speaker: `persuader` made it, unless it was news. */
  | (Stand & { readonly kind: "concede"; readonly from: string; readonly persuader?: string })
  | (Exchange & { readonly kind: "trade" })
  /** Answers the target's trade. */
  | (Exchange & { readonly kind: "accept" })
  | (Exchange & { readonly kind: "decline"; readonly point?: Point })
  /**
   * Refuses the draft, and names a package that the speaker would sign: the draft with `changes`. In direct talks that
   * package becomes the draft, and the `opening` offer has none to refuse.
   */
  | {
      readonly kind: "offer";
      readonly package: Package;
      readonly changes: readonly Term[];
      readonly point?: Point;
      readonly opening?: true;
    }
  /** Backs the draft, naming what it costs the speaker, if anything, and what makes up for that. */
  | { readonly kind: "endorse"; readonly package: Package; readonly give?: Term; readonly get?: Term };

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
