import type { Sharing } from "../core/sharing.js";
import type { Heat } from "../drawings/heat.js";
import type { Intervals } from "../drawings/intervals.js";
import type { LineChart } from "../drawings/lines.js";
import type { Markup } from "../drawings/markup.js";
import type { Panels } from "../drawings/panels.js";
import type { Strips } from "../drawings/strips.js";
import { count } from "./prose.js";

export type Tone = "passed" | "failed" | "unknown";

/** Words that the page colours and gives a tick, a cross or a question mark. */
export interface Marked {
  readonly tone: Tone;
  readonly text: string;
}

/** A link's address is always ours: a file of the same run, or a `#place`. */
export type TextSpan =
  | string
  | Marked
  | { readonly strong: string }
  | { readonly emphasis: string }
  | { readonly code: string }
  | { readonly small: RichText }
  | { readonly link: string; readonly href: string };

/** One paragraph. Spans are joined as they are, so they bring their own spaces. */
export type RichText = string | readonly TextSpan[];

/** An item of a list, with the blocks that are nested under it. */
export type ListItem = RichText | { readonly text: RichText; readonly blocks: readonly Block[] };

export type Cell = string | Marked | { readonly text: string; readonly note: string };

export interface Table {
  readonly kind: "table";
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
  /** All but the first column hold short figures. */
  readonly figures?: boolean;
  /** A last row that sums up the others. */
  readonly total?: readonly Cell[];
}

export interface SpeechBlock {
  readonly kind: "speech";
  readonly speaker: string;
  /** Line breaks are kept. */
  readonly text: string;
  /** Gives the speech the anchor `speech-N`. A speech without one, such as a chair's, is shown fainter. */
  readonly number?: number | undefined;
  /** What the anchor says in place of `speech`. */
  readonly anchor?: "source";
  /** What the speaker is doing, or to whom it speaks. */
  readonly direction: string;
  /** A caution about the words, such as that a template wrote them. */
  readonly warning?: string | undefined;
  readonly footnote?: string | undefined;
}

/** A part of a report, as plain data. No text is escaped here: each renderer does that. */
export type Block =
  /** An aside is small print. Background is faded, at full size. */
  | { readonly kind: "text" | "aside" | "background"; readonly text: RichText }
  /** The level is 3 unless given, since a section's own heading is 2. */
  | { readonly kind: "heading"; readonly text: string; readonly level?: 2 | 3 | 4; readonly id?: string }
  | { readonly kind: "list"; readonly items: readonly ListItem[]; readonly numbered?: boolean }
  /** Labelled values. */
  | {
      readonly kind: "facts";
      readonly facts: readonly { readonly label: string; readonly items: readonly ListItem[] }[];
    }
  | { readonly kind: "quote"; readonly text: string; readonly source: RichText }
  /** Short items side by side. Strong words are the tile's figure. */
  | { readonly kind: "tiles"; readonly tiles: readonly RichText[]; readonly boxed?: boolean }
  | { readonly kind: "check"; readonly result: Marked; readonly claim: string; readonly evidence: readonly ListItem[] }
  | SpeechBlock
  /** Something that happened between speeches. */
  | { readonly kind: "note"; readonly text: RichText; readonly items?: readonly string[]; readonly private?: boolean }
  | { readonly kind: "commands"; readonly lines: readonly string[] }
  /** Ids and commands, which a file has and the web UI leaves out. */
  | { readonly kind: "for-terminal"; readonly blocks: readonly Block[] }
  | { readonly kind: "picture"; readonly svg: Markup; readonly description: string; readonly file: string }
  | Table
  | { readonly kind: "intervals"; readonly column: string; readonly plot: Intervals }
  | { readonly kind: "panels"; readonly plot: Panels; readonly file: string }
  | { readonly kind: "strips"; readonly plot: Strips }
  | { readonly kind: "heat"; readonly plot: Heat }
  | { readonly kind: "lines"; readonly plots: readonly (LineChart & { readonly title: string })[] }
  | { readonly kind: "folded"; readonly summary: string; readonly blocks: readonly Block[] };

export interface Section {
  readonly id: string;
  /** A small line above the heading that names the subject, so that the heading can state the finding. */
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
  /** Gives the answer the colour of a warning, as a failed `trust` does. */
  readonly doubted?: boolean;
  readonly situation?: string;
  /** What follows the answer on the first screen. */
  readonly blocks?: readonly Block[];
}

/** One line of the first screen, and the id of the section that backs it. */
export interface Note {
  readonly section: string;
  readonly label: string;
  readonly text: string;
}

/** A report that opens with its answer, and is written both as a page and as Markdown. */
export interface Report {
  /** Absent where nothing is secret between the actors. */
  readonly sharing?: Sharing;
  readonly opening: Opening;
  readonly brief: readonly Note[];
  readonly sections: readonly Section[];
}

/** A title and a run of blocks: a transcript, a memo or a resolution. */
export interface PlainReport {
  readonly title: string;
  readonly sharing?: Sharing;
  readonly blocks: readonly Block[];
}

export const text = (words: RichText): Block => ({ kind: "text", text: words });
export const aside = (words: RichText): Block => ({ kind: "aside", text: words });
export const heading = (words: string): Block => ({ kind: "heading", text: words });
/** The heading of a section of a `PlainReport`. */
export const mainHeading = (words: string): Block => ({ kind: "heading", text: words, level: 2 });
export const bullets = (items: readonly ListItem[]): Block => ({ kind: "list", items });

export function toSpans(words: RichText): readonly TextSpan[] {
  return typeof words === "string" ? [words] : words;
}

export function splitItem(item: ListItem): { readonly text: RichText; readonly blocks: readonly Block[] } {
  return typeof item !== "string" && "blocks" in item ? item : { text: item, blocks: [] };
}

const OPEN_ROWS = 6;

/** A table whose rows after the first few are folded away. */
export function foldLongTable(columns: Table["columns"], rows: Table["rows"], noun: string): Block[] {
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

export function forTerminal(...blocks: readonly (Block | false)[]): Block {
  return { kind: "for-terminal", blocks: present(...blocks) };
}
