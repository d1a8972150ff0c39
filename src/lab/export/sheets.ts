import { csvHeader, csvRows } from "../../report/csv.js";
import type { ExportSource } from "./source.js";
import { TABLES } from "./tables.js";
import { buildExample, type Omission } from "./training.js";

export const FORMATS = ["csv", "jsonl", "chat"] as const;
export type ExportFormat = (typeof FORMATS)[number];

/** One file of an export: its header, and then what each run adds. */
export interface ExportSheet {
  readonly name: string;
  readonly header: string;
  /** What it holds that some actor did not know, in words; null for nothing. */
  readonly private: string | null;
  add(source: ExportSource): { readonly text: string; readonly rows: number; readonly omitted?: Omission };
}

function writeJsonLines(records: readonly object[]): ReturnType<ExportSheet["add"]> {
  // JSON allows these separators raw, but some readers end a line at them.
  const escaped = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const text = records.map((record) => `${JSON.stringify(record)}\n`).join("");
  return { text: text.replace(/[\u0085\u2028\u2029]/gu, escaped), rows: records.length };
}

export const SHEETS: Readonly<Record<ExportFormat, readonly ExportSheet[]>> = {
  csv: TABLES.map((table) => ({
    name: `${table.name}.csv`,
    header: csvHeader(table.columns),
    private: table.private.csv,
    add(source) {
      const rows = table.rows(source).map(({ cells }) => Object.values(cells));
      return { text: csvRows(rows), rows: rows.length };
    },
  })),
  jsonl: TABLES.map((table) => ({
    name: `${table.name}.jsonl`,
    header: "",
    private: table.private.jsonl,
    add: (source) => writeJsonLines(table.rows(source).map(({ cells, nested }) => ({ ...cells, ...nested }))),
  })),
  chat: [
    {
      name: "training.jsonl",
      header: "",
      private: null,
      add(source) {
        const example = buildExample(source);
        return typeof example === "string" ? { text: "", rows: 0, omitted: example } : writeJsonLines([example]);
      },
    },
  ],
};

/** Lies beside the tables. It covers every format, since a folder may hold several exports of the same runs. */
export const SHARING_NOTE = {
  name: "PRIVATE-TABLES.txt",
  text: [
    "Do not hand this folder to the other side. These files hold what some actor did not know:",
    "",
    ...Object.values(SHEETS)
      .flat()
      .flatMap((sheet) => (sheet.private ? `${sheet.name}: ${sheet.private}` : [])),
    "",
    "Read the other tables before you share them: a speech may give a secret away in other words.",
    "",
  ].join("\n"),
};
