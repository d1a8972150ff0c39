import type { Quotation } from "../../mind/passages.js";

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
export interface DraftedOption {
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
  readonly choices: Map<number, DraftedOption>;
  readonly arguments: Map<number, readonly DraftedArgument[]>;
  readonly notes: string[];
}

export type DraftEvent = { readonly audience: "all" } & (
  | { readonly type: "cast"; readonly parties: readonly Party[]; readonly situation: string; readonly title?: string }
  | { readonly type: "framed"; readonly questions: readonly Sourced[] }
  | { readonly type: "widened"; readonly parties: readonly Party[] }
  | ({ readonly type: "offered"; readonly topic: number } & DraftedOption)
  | { readonly type: "argued"; readonly party: number; readonly arguments: readonly DraftedArgument[] }
  | { readonly type: "noted"; readonly text: string }
);

export const MOST_PARTIES = 12;

export function inferred(text: string): Sourced {
  return { text, source: null };
}

export function noted(wanted: boolean, text: string): DraftEvent[] {
  return wanted ? [{ type: "noted", audience: "all", text }] : [];
}
