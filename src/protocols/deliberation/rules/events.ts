import type { Document, Quotation } from "../../../core/document.js";
import type { Latitude } from "../../../core/profile.js";

/** The position that a role starts from. */
export type StartingPosition = "for" | "against" | "alternative" | "conditional";

/** Something that is wrong with the plan. */
export interface Finding {
  readonly text: string;
  readonly quotation?: Quotation;
  /** For a contradiction or a wrong sum, the other words that it rests on. */
  readonly against?: readonly Quotation[];
  /** The working of a wrong sum, done by code. */
  readonly arithmetic?: string;
  readonly fix?: string;
}

/** An objection to a document. */
export interface DocumentFinding extends Finding {
  readonly quotation: Quotation;
  /** Empty when the model proposed none. */
  readonly fix: string;
}

export interface Objection extends Finding {
  /** Counted from 1. */
  readonly number: number;
}

export function listQuotations({ quotation, against = [] }: Finding): Quotation[] {
  return quotation ? [quotation, ...against] : [];
}

/** What the synthesis says to one objection: a remedy or a reason (`answered`), that it stands (`accepted`), or neither. */
export interface ObjectionResponse {
  readonly objection: number;
  readonly stance: "answered" | "accepted" | "open";
  readonly sentence: string;
}

/** Everything that is public from the start. */
export interface DeliberationOpened {
  readonly type: "opened";
  readonly audience: "all";
  readonly question: string;
  readonly documents: readonly Document[];
  /** The roles that the author named. */
  readonly roles: readonly string[];
  /** How many roles there must be, where the author fixed that. */
  readonly size?: number;
  /** The answer is known, so the clerk must say which one the synthesis gave. */
  readonly scored?: boolean;
  /** The synthesiser writes the whole debate in one reply. */
  readonly onePass?: true;
}

/** The roles that were missing and, for a question that is not one of yes or no, an answer to put to the test. */
export interface Framed {
  readonly type: "framed";
  readonly audience: "all";
  readonly roles: readonly string[];
  readonly proposal?: string;
}

export interface RoleBriefed {
  readonly type: "briefed";
  readonly audience: readonly [string];
  readonly actor: string;
  readonly start: StartingPosition;
  /** The author named it, so it argues its own side. `start` then stands only until it has answered. */
  readonly own?: true;
  readonly focus?: string;
  /** The later roles that hear its answer. */
  readonly listeners?: readonly string[];
  /** How many of the answers that it hears it keeps. */
  readonly memory?: number;
  /** It reviews only its own share of the documents. */
  readonly shares?: boolean;
}

/** One role's reading of every passage. */
export interface DocumentReviewed {
  readonly type: "reviewed";
  readonly audience: readonly [string];
  readonly actor: string;
  readonly latitude: Latitude;
  /** The gravest first. Only the first three are raised. */
  readonly findings: readonly DocumentFinding[];
  /** The quotations that are not in the documents. Their objections were refused. */
  readonly refused: readonly string[];
}

/** The clerk's reading of the documents against themselves. */
export interface DocumentsCompared {
  readonly type: "compared";
  readonly audience: readonly [string];
  /** The contradictions and the wrong sums. */
  readonly findings: readonly DocumentFinding[];
  /** The quotations that are not in the documents. */
  readonly refused: readonly string[];
  /** More than one means that the window did not hold them all. */
  readonly portions: number;
}

/** A perspective. Its text is empty when the model gave nothing usable, as is that of a challenge or a synthesis. */
export interface PerspectiveGiven {
  readonly type: "answered";
  readonly audience: readonly string[];
  readonly actor: string;
  readonly text: string;
  /** The side that it says it is on, if it was dealt none. */
  readonly side?: StartingPosition;
}

/** What the roles said, unnamed and shuffled. */
export interface Gathered {
  readonly type: "gathered";
  readonly audience: readonly string[];
  readonly perspectives: readonly string[];
  readonly objections: readonly Objection[];
}

export interface Challenged {
  readonly type: "challenged";
  readonly audience: readonly string[];
  readonly round: number;
  readonly text: string;
  /** It still repeated an earlier objection when asked again. */
  readonly repeats: boolean;
  /** A first attempt that was empty or a repeat. */
  readonly rejected?: string;
}

/** The numbers of the objections that make one point, for each point. The gravest is first, and numbers start afresh. */
export interface Sorted {
  readonly type: "sorted";
  readonly audience: readonly string[];
  readonly groups: readonly (readonly number[])[];
}

export interface Synthesised {
  readonly type: "synthesised";
  readonly audience: readonly string[];
  readonly recommendation: string;
  readonly responses: readonly ObjectionResponse[];
  readonly reversal: string;
  /** The probability that a guided model gave to yes. */
  readonly lean?: number;
}

/** The clerk's reading of the synthesis. */
export interface Audited {
  readonly type: "audited";
  readonly audience?: never;
  /** The objections whose response really addresses them. */
  readonly addressed: readonly number[];
  /** The gathered perspectives, by index, that the recommendation follows. */
  readonly followed: readonly number[];
  /** What the recommendation says to a question whose answer is known. */
  readonly decision?: "yes" | "no";
}

/** Something that went wrong, in words for the memo. */
export interface DeliberationNoted {
  readonly type: "noted";
  readonly audience?: never;
  readonly problem: string;
}

export type DeliberationEvent =
  | DeliberationOpened
  | Framed
  | RoleBriefed
  | DocumentReviewed
  | DocumentsCompared
  | PerspectiveGiven
  | Gathered
  | Challenged
  | Sorted
  | Synthesised
  | Audited
  | DeliberationNoted;

/** A note of the problem if it happened, and otherwise nothing. */
export function noteIf(happened: boolean, problem: string): DeliberationNoted[] {
  return happened ? [{ type: "noted", problem }] : [];
}
