import { basename } from "node:path";
import Papa from "papaparse";
import type { DocumentTable } from "../core/document.js";
import { DissensusError } from "../core/errors.js";
import { parseCsv } from "./csv.js";
import { decodeText } from "./encoding.js";
import { readBytes } from "./read.js";
import { readWorkbook } from "./workbook.js";

const MOST_ROWS = 20_000;

/** A sheet may have a title and a note above its header. */
const HEADER_WITHIN = 10;

function refuseTable(message: string, remedy: string): DissensusError {
  return new DissensusError("input.table", message, remedy);
}

export async function readTable(path: string): Promise<DocumentTable> {
  return parseTable(basename(path), await readBytes(path, "CSV"));
}

type Rows = DocumentTable["rows"];

/** Reads CSV with commas, semicolons or tabs. */
function splitRows(name: string, bytes: Uint8Array): Rows {
  // The parser takes one kind of line ending for the whole file.
  const whole = decodeText(name, bytes).replace(/\r\n?/g, "\n");
  // Excel takes the separator from a first line such as "sep=;", which is no row.
  const [line = "", named] = /^sep=(.)\n/i.exec(whole) ?? [];
  const text = whole.slice(line.length);
  // Empty lines mislead the guess, and are needed afterwards to number the rows.
  const guessing = { delimitersToGuess: [",", ";", "\t"], skipEmptyLines: true, preview: 1 };
  const data = parseCsv(name, text, named ?? Papa.parse(text, guessing).meta.delimiter);
  return data.map((cells, at) => ({ number: at + 1, cells: cells.map((cell) => cell.trim()) }));
}

function readOnlySheet(name: string, bytes: Uint8Array): Rows {
  const [sheet, other] = readWorkbook(name, bytes).filter(({ rows, isHidden }) => rows.length > 0 && !isHidden);
  if (sheet && other)
    throw refuseTable(
      `${name} has several sheets, such as ${sheet.name} and ${other.name}.`,
      "Save the one that holds the answers as a file of its own.",
    );
  return (sheet?.rows ?? []).map(({ number, cells }) => ({ number, cells: cells.map(({ text }) => text) }));
}

/** Reads CSV, or a workbook of one sheet. Empty rows are dropped, and so is a header that comes again. */
export function parseTable(name: string, bytes: Uint8Array): DocumentTable {
  const filled = (cells: readonly string[]): number => cells.filter(Boolean).length;
  const all = (/\.xlsx$/i.test(name) ? readOnlySheet : splitRows)(name, bytes).filter(({ cells }) => filled(cells) > 0);
  const widest = Math.max(...all.slice(0, HEADER_WITHIN).map(({ cells }) => filled(cells)));
  const start = all.findIndex(({ cells }) => filled(cells) > widest / 2);
  const columns = all[start]?.cells ?? [];
  const rows = all.slice(start + 1).filter(({ cells }) => cells.join() !== columns.join());
  if (rows.length === 0)
    throw refuseTable(`${name} has no rows below a header.`, "Give one row for each person or team.");
  if (rows.length > MOST_ROWS) throw refuseTable(`${name} has ${rows.length} rows.`, `Give at most ${MOST_ROWS}.`);
  const long = rows.find(({ cells }) => filled(cells.slice(columns.length)) > 0);
  if (long) {
    const message = `${name}, row ${long.number}: it has more cells than the header has columns.`;
    throw refuseTable(message, "Put quotation marks around any cell that holds the separator.");
  }
  return { name, columns, rows };
}
