import { isWritten, type ReportedSpeech } from "../record/speeches.js";

/** Words copied from the log. */
export interface TurnQuotation {
  readonly speaker: string;
  readonly text: string;
  readonly speech: number;
  readonly template: boolean;
}

/** A statement in plain text, with what it rests on. Each format escapes it and adds the links. */
export interface Finding {
  readonly text: string;
  readonly quotation?: TurnQuotation;
  /** The numbers of the speeches that show it. */
  readonly speeches?: readonly number[];
}

export function toQuotation(speech: ReportedSpeech): TurnQuotation {
  return {
    speaker: speech.actor,
    text: speech.text,
    speech: speech.number,
    template: !isWritten(speech) && speech.wording !== "person",
  };
}

/** The first few speeches: enough to check a count against. */
export function listExamples(speeches: readonly ReportedSpeech[]): number[] {
  return speeches.slice(0, 6).map((speech) => speech.number);
}

/** At most `most` findings, and a last one that counts the rest. */
export function capFindings(findings: readonly Finding[], most = 8): readonly Finding[] {
  if (findings.length <= most) return findings;
  return [...findings.slice(0, most - 1), { text: `And ${findings.length - most + 1} more.` }];
}
