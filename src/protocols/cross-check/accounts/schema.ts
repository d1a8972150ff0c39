import type { FinancialMeasure } from "./measures.js";
import type { Period } from "./periods.js";

/** A statement or an announcement. */
export interface Paper {
  /** Its path under the user's folder, with forward slashes. */
  readonly file: string;
  readonly text: string;
  /** Where a reader finds each line of the text, if not at that line of the file. */
  readonly places?: readonly string[];
  /** The lines, counted from 1, whose figures inline XBRL tags as the whole company's, outside the notes. */
  readonly tagged?: readonly number[];
}

/** What inline XBRL says of a fact besides its value. */
export interface Tag {
  /** Its concept, period, unit and dimensions: tags with one scope state one fact. */
  readonly scope: string;
  readonly isMoney: boolean;
  /** It has a dimension, such as a segment or a class of shares. */
  readonly isPart: boolean;
  readonly isInNote: boolean;
  readonly place: string;
  /** Its line of the paper's text, if it stands in a column of a table. */
  readonly line?: number;
}

/** One value of an XBRL file, or of a paper's inline XBRL. */
export interface Fact {
  readonly file: string;
  /** Without its taxonomy's prefix. */
  readonly concept: string;
  readonly period: Period;
  readonly value: number;
  /** The value of one unit in its last reliable digit; 0 if the file does not say. */
  readonly step: number;
  /** The day of its filing, in a file that gathers several. */
  readonly filed?: string;
  /** Of inline XBRL. */
  readonly tag?: Tag;
  /** The measure on whose row the tag stands, whatever its concept. */
  readonly measure?: FinancialMeasure;
}

export interface Company {
  readonly name: string;
  readonly papers: readonly Paper[];
  readonly facts: readonly Fact[];
}

/** A file from which nothing was taken. */
export interface Unread {
  readonly file: string;
  readonly reason: string;
}

export interface CrossCheckScenario {
  readonly title: string;
  readonly companies: readonly Company[];
  readonly unread: readonly Unread[];
}

/** A number, and where a reader finds it. */
export interface Citation {
  readonly file: string;
  /** Such as "line 12" or "page 3"; for a fact, its period and filing. */
  readonly place: string;
  /** The line's caption, or the fact's concept. */
  readonly label: string;
  readonly printed: string;
}

/** Who chose a line: the list of conventional captions, the model, or the reviewer by its XBRL values. */
export type Chooser = "caption" | "model" | "reviewer";

export interface Figure extends Citation {
  readonly company: string;
  readonly measure: FinancialMeasure;
  readonly period: Period;
  /** In whole units of money or shares. Costs and a tax expense are positive. */
  readonly value: number;
  /** The value of one unit in its last printed digit. */
  readonly step: number;
  readonly by: Chooser;
}

export interface CheckedFigure extends Figure {
  /** Whether the best second source agrees. `unchecked` means that there is none. */
  readonly check: "confirmed" | "disputed" | "unchecked";
  /** Nothing confirms it but the tag around it, which vouches for its unit and sign and shares its digits. */
  readonly onlyByTag?: boolean;
}

export interface CrossCheckFinding {
  readonly company: string;
  readonly kind: "mismatch" | "identity" | "revision" | "split" | "swing" | "peer" | "gap";
  readonly status: "discrepancy" | "open" | "explained" | "risk";
  readonly text: string;
  readonly citations: readonly Citation[];
}

export interface CrossCheckOutcome {
  readonly figures: readonly CheckedFigure[];
  readonly findings: readonly CrossCheckFinding[];
  readonly unread: readonly Unread[];
}

export function toCitation({ file, place, label, printed }: Citation): Citation {
  return { file, place, label, printed };
}

/** `line` counts from 1. */
export function describeCitedPlace({ places }: Paper, line: number): string {
  return places?.[line - 1] ?? `line ${line}`;
}
