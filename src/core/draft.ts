import type { Document, Quotation } from "./document.js";
import type { Ground } from "./ground.js";

/** What a draft is made from: the `scenario` of its first event. */
export interface DraftBrief {
  readonly text: string;
  readonly documents: readonly Document[];
  /** What the scenario's `documents` will call each of them. */
  readonly paths: readonly string[];
  /** In English, such as "German". */
  readonly language: string;
  /** The paths of the documents that every party has. The others, like the text, are the user's alone. */
  readonly shared?: readonly string[];
  /** The party that the user is, as they typed it. */
  readonly as?: string;
  /** The outcome of `createOutlining`, if the user has been asked its questions. Otherwise `createDraft` reads it. */
  readonly outline?: DraftOutline;
  /** By the index of the outline's question. Where one is null or empty, the question's assumption holds. */
  readonly answers?: readonly (string | null)[];
}

/** Something to ask the user before the cast is drafted. */
export interface DraftQuestion {
  readonly text: string;
  /** What is assumed without an answer. */
  readonly assumption: string;
  /** The party that it is about. Null for the question of which documents everyone has. */
  readonly about: string | null;
}

export interface OutlinedParty {
  readonly name: string;
  readonly stance: string;
  readonly source: Quotation | null;
  /** Present if no deal passes without it. */
  readonly veto?: Sourced;
}

export interface OutlinedTopic {
  readonly id: string;
  readonly question: string;
  readonly source: Quotation | null;
  /** Empty for a range. */
  readonly options: readonly string[];
  readonly range?: { readonly from: number; readonly to: number; readonly step: number; readonly unit?: string };
}

/** A bound on a sum. `amounts` has, by the id of a topic, an amount for each option or one factor for a range. */
export interface OutlinedTotal {
  readonly name: string;
  readonly atLeast?: number;
  readonly atMost?: number;
  readonly amounts: Readonly<Record<string, readonly number[]>>;
  readonly source: Quotation | null;
}

/** Who is at the table and what is to be decided. All but its sources and questions has been screened for the room. */
export interface DraftOutline {
  readonly title: string;
  readonly situation: string;
  readonly parties: readonly OutlinedParty[];
  readonly topics: readonly OutlinedTopic[];
  /** The name of the party that the brief's `as` means; null without `as`. */
  readonly user: string | null;
  readonly rule?: {
    readonly needs: "unanimous" | "majority" | "all-but-one" | number;
    readonly source: Quotation | null;
  };
  readonly chair?: Sourced;
  readonly totals: readonly OutlinedTotal[];
  /** At most five, those that would change the advice most first. None without a user. */
  readonly questions: readonly DraftQuestion[];
  readonly notes: readonly string[];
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
  /** The scenario's `grounds`. A draft of an earlier release has none. */
  readonly grounds?: readonly Ground[];
  /** What to look at before running it. */
  readonly notes: readonly string[];
}

/** Writes a finished outline as a scenario of one protocol. */
export type AssembleDraft = (brief: DraftBrief, outline: Outline) => ScenarioDraft;
