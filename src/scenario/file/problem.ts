import { DissensusError } from "../../core/errors.js";

/** Something wrong with a file: `cause` and `fix` are whole sentences. */
export interface Problem {
  readonly line: number;
  readonly cause: string;
  readonly fix: string;
}

const MOST_SHOWN = 20;
const LONGEST_QUOTE = 60;

/** Quotes the author's text on one line, with no character that a terminal would obey. */
export function quoted(text: string): string {
  const plain = text.slice(0, LONGEST_QUOTE).replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, " ");
  return `"${plain}${text.length > LONGEST_QUOTE ? "…" : ""}"`;
}

export function refusal(fileName: string, problems: readonly Problem[]): DissensusError {
  const sorted = problems.toSorted((a, b) => a.line - b.line);
  const lines = [...new Set(sorted.map(({ line, cause, fix }) => `${fileName}:${line}: ${cause} ${fix}`))];
  const more = lines.length > MOST_SHOWN ? [`… and ${lines.length - MOST_SHOWN} more.`] : [];
  return new DissensusError(
    "input.scenario",
    [...lines.slice(0, MOST_SHOWN), ...more].join("\n"),
    "Correct the file and try again. docs/scenarios.md describes every key.",
  );
}
