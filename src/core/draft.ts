import type { Document, Quotation } from "./document.js";

/** What a draft is made from: the `scenario` of its first event. */
export interface DraftBrief {
  readonly text: string;
  readonly documents: readonly Document[];
  /** What the scenario's `documents` will call each of them. */
  readonly paths: readonly string[];
  /** In English, such as "German". */
  readonly language: string;
}

/** Words, with the passage that they were taken from. Null marks them as inferred. */
export interface Sourced {
  readonly text: string;
  readonly source: Quotation | null;
}

export interface Party {
  readonly name: Sourced;
  readonly stance: Sourced;
  /** Whatever else the text reports of it. */
  readonly said: readonly Quotation[];
}

/** A topic's options, and the index of the one that each party starts from. */
export interface DraftedOptions {
  readonly options: readonly Sourced[];
  readonly positions: readonly (number | null)[];
}

/** `topic` and `option` are indices. */
export interface DraftedArgument extends Sourced {
  readonly topic: number;
  readonly option: number;
  readonly side: "for" | "against";
}

/** A draft so far. Choices are by topic, and arguments by party. */
export interface Outline {
  title?: string;
  situation?: string;
  parties?: readonly Party[];
  /** Parties that the text leaves out have been added. */
  widened: boolean;
  questions?: readonly Sourced[];
  readonly choices: Map<number, DraftedOptions>;
  readonly arguments: Map<number, readonly DraftedArgument[]>;
  readonly notes: string[];
}

/** Where one part of a draft came from. */
export interface DraftOrigin {
  /** The keys and indices that lead to it in the scenario. */
  readonly path: readonly (string | number)[];
  /** Null for a part that was inferred. */
  readonly source: Quotation | null;
}

export interface ScenarioDraft {
  /** As a file would hold it. */
  readonly scenario: Readonly<Record<string, unknown>>;
  /** The same, with each origin in a comment. */
  readonly yaml: string;
  readonly origins: readonly DraftOrigin[];
  /** What to look at before running it. */
  readonly notes: readonly string[];
}

/** Writes a finished outline as a scenario of one protocol. */
export type AssembleDraft = (brief: DraftBrief, outline: Outline) => ScenarioDraft;
