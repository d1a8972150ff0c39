import { extname } from "node:path";
import { gunzipSync } from "node:zlib";
import { DissensusError } from "../../../core/errors.js";
import { decodeText } from "../../../documents/encoding.js";
import { readLines } from "../../../documents/lines.js";
import type { Fact, Paper } from "../accounts/schema.js";
import { readHtml } from "./html.js";

interface Contents {
  readonly paper: Paper;
  readonly facts?: readonly Fact[];
  /** Why each part of the file that was left out could not be used. */
  readonly omitted?: readonly string[];
}

const HTML = [".html", ".htm", ".xhtml"];
const MOST_UNPACKED_BYTES = 50_000_000;

export const FORMATS = [".txt", ".md", ".markdown", ".csv", ".tsv", ...HTML, ".pdf", ".docx", ".xlsx"];

export function findFormat(file: string): string {
  return extname(file.toLowerCase().replace(/(?<=html?)\.gz$/, ""));
}

function unpack(file: string, bytes: Uint8Array): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: MOST_UNPACKED_BYTES });
  } catch (cause) {
    const message = `${file} is damaged, or holds more than ${MOST_UNPACKED_BYTES / 1e6} MB.`;
    throw new DissensusError("input.document-damaged", message, "Download it again, or unpack it.", { cause });
  }
}

/** The figures are taken as the sheet shows them, since those are what the unit in its heading applies to. */
async function readSheets(file: string, bytes: Uint8Array): Promise<Contents> {
  const sheets = (await import("../../../documents/workbook.js")).readWorkbook(file, bytes);
  const shown = sheets.filter(({ isHidden }) => !isHidden);
  const lines = shown.flatMap(({ name, rows }) => [
    { text: name, place: `sheet “${name}”` },
    ...rows.map(({ number, cells }) => ({
      text: cells.flatMap(({ text, isCopy, isFormula }) => (isCopy || isFormula ? [] : text || [])).join(" | "),
      place: `sheet “${name}”, row ${number}`,
    })),
  ]);
  const omitted = sheets.flatMap(({ name, isHidden, rows }) => {
    if (isHidden) return `the sheet “${name}” is hidden`;
    const row = rows.find(({ cells }) => cells.some(({ isFormula }) => isFormula));
    return row
      ? `the sheet “${name}” has formulas with no result, first in row ${row.number}; open it and save it again`
      : [];
  });
  const text = lines.map((line) => line.text.replace(/\s+/g, " ")).join("\n");
  return { paper: { file, text, places: lines.map(({ place }) => place) }, omitted };
}

/** Reads a file of one of `FORMATS`, with each row of a table on one line. */
export async function readPaper(file: string, bytes: Uint8Array): Promise<Contents> {
  const format = findFormat(file);
  if (HTML.includes(format)) return readHtml(file, decodeText(file, /\.gz$/i.test(file) ? unpack(file, bytes) : bytes));
  if (format === ".xlsx") return readSheets(file, bytes);
  const { unreadPages = [], ...lines } = await readLines(file, bytes);
  const omitted = unreadPages.length > 0 ? [`these pages are pictures: ${unreadPages.join(", ")}`] : [];
  return { paper: { file, ...lines }, omitted };
}
