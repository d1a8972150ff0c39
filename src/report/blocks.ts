import type { Sharing } from "../core/sharing.js";
import type { Heat } from "../drawings/heat.js";
import type { Intervals } from "../drawings/intervals.js";
import type { LineChart } from "../drawings/lines.js";
import type { Panels } from "../drawings/panels.js";
import { count } from "./prose.js";

export type Tone = "passed" | "failed" | "unknown";

/** Words that the page colours and signs. */
export interface Marked {
  readonly tone: Tone;
  readonly text: string;
}

export type Cell = string | Marked | { readonly text: string; readonly note: string };

export interface Table {
  readonly kind: "table";
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
  /** All but the first column hold short figures. */
  readonly figures?: boolean;
}

/** The report as plain data, from which both the page and the Markdown are written. All text is unescaped. */
export type Block =
  | { readonly kind: "text" | "aside" | "heading"; readonly text: string }
  | { readonly kind: "list"; readonly items: readonly string[] }
  | { readonly kind: "commands"; readonly lines: readonly string[] }
  | Table
  | { readonly kind: "intervals"; readonly column: string; readonly plot: Intervals }
  | { readonly kind: "panels"; readonly plot: Panels; readonly file: string }
  | { readonly kind: "heat"; readonly plot: Heat }
  | { readonly kind: "lines"; readonly plots: readonly (LineChart & { readonly title: string })[] }
  | { readonly kind: "folded"; readonly summary: string; readonly blocks: readonly Block[] };

export interface Section {
  readonly id: string;
  /** Names the subject, so that the heading can state the finding. */
  readonly kicker: string;
  readonly heading: string;
  readonly blocks: readonly Block[];
}

export interface Opening {
  readonly kicker: string;
  readonly title: string;
  readonly headline: string;
  readonly detail: string;
  readonly trust: Marked;
  readonly situation: string;
}

/** One line of the first screen, and the id of the section that backs it. */
export interface Note {
  readonly section: string;
  readonly label: string;
  readonly text: string;
}

export interface StudyReport {
  /** Absent where no actor keeps anything from another. */
  readonly sharing?: Sharing;
  readonly opening: Opening;
  readonly brief: readonly Note[];
  readonly sections: readonly Section[];
}

export const text = (words: string): Block => ({ kind: "text", text: words });
export const aside = (words: string): Block => ({ kind: "aside", text: words });
export const heading = (words: string): Block => ({ kind: "heading", text: words });

const OPEN_ROWS = 6;

/** A table whose rows after the first few are folded away. */
export function shortened(columns: Table["columns"], rows: Table["rows"], noun: string): Block[] {
  if (rows.length <= OPEN_ROWS + 1) return [{ kind: "table", columns, rows }];
  const rest = rows.slice(OPEN_ROWS);
  return [
    { kind: "table", columns, rows: rows.slice(0, OPEN_ROWS) },
    { kind: "folded", summary: count(rest.length, `more ${noun}`), blocks: [{ kind: "table", columns, rows: rest }] },
  ];
}

/** Leaves out a list or a table that would be empty, and whatever a condition ruled out. */
export function present(...blocks: readonly (Block | false | null | undefined)[]): Block[] {
  return blocks.filter((block): block is Block => {
    if (!block) return false;
    if (block.kind === "list") return block.items.length > 0;
    return block.kind !== "table" || block.rows.length > 0;
  });
}
