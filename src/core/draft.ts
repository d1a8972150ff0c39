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
  /** The user has said of each document whether it is shared, so they are not asked or reminded. */
  readonly isSharingSettled?: boolean;
  /** The party that the user is, as they typed it. */
  readonly as?: string;
  /** The outcome of `createOutlining`, if the user has been asked its questions. Otherwise `createDraft` reads it. */
  readonly outline?: DraftOutline;
  /** By the index of the outline's question. Where one is null or empty, the question's assumption holds. */
  readonly answers?: readonly (string | null)[];
  /** What the user answered for an earlier draft. These become the outline's questions, and `answers` goes by them. */
  readonly answered?: readonly DraftQuestion[];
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
  /** The options that it asks for, where a small model named them with the party. */
  readonly asks?: readonly string[];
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

export type OutlinedBrief = DraftBrief & { readonly outline: DraftOutline };

/** A party's mandate on one topic. An option is named by its words, and a value of a range by its number. */
export interface DraftedTerms {
  readonly topic: string;
  readonly position: string;
  readonly scores: readonly (readonly [option: string, points: number])[];
  /** The text states these very points. Otherwise the source is only evidence for them. */
  readonly isStated: boolean;
  readonly source: Quotation | null;
  /** What it never accepts. A red line has no range, so it is never guessed. */
  readonly limit?: {
    readonly options: readonly string[];
    readonly below?: number;
    readonly above?: number;
    readonly source: Quotation;
  };
}

/** What a model makes of one party, before code has screened its words. */
export interface DraftedCard {
  readonly actor: string;
  readonly terms: readonly DraftedTerms[];
  readonly walkAway: Pick<DraftedTerms, "isStated" | "source"> & { readonly low: number; readonly high: number };
  readonly fallback: Sourced;
  readonly secrets: readonly Sourced[];
  readonly concerns: readonly (Sourced & {
    readonly topic: string;
    readonly option: string;
    readonly side: "for" | "against";
  })[];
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

/** Writes an outline and its parties' cards as a scenario of one protocol. */
export type AssembleDraft = (brief: OutlinedBrief, cards: readonly DraftedCard[]) => ScenarioDraft;
