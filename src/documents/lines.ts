import { extname } from "node:path";
import { Parser } from "htmlparser2";
import Papa from "papaparse";
import { DissensusError } from "../core/errors.js";
import { readBlocks } from "./formats.js";
import { resolveMarks } from "./marks.js";
import { listScans, type TextBlock } from "./passages.js";
import { decodeText } from "./text.js";

/** A file's text with each row of a table on one line, its cells parted by bars. */
export interface TextLines {
  readonly text: string;
  /** Where a reader finds each line, if not at that line of the file. */
  readonly places?: readonly string[];
  readonly unreadPages?: readonly number[];
}

type PlacedLine = readonly [text: string, place: string];

export const LINE_FORMATS = [".txt", ".md", ".markdown", ".csv", ".tsv", ".html", ".htm", ".xhtml", ".pdf", ".docx"];

const BLOCK = /^(?:p|div|li|tr|table|caption|br|h[1-6])$/;
/** Raised text in a statement is a footnote's mark, which would run into the number beside it. */
const HIDDEN = /^(?:script|style|title|sup|ix:header)$/;

function joined(lines: readonly PlacedLine[]): TextLines {
  return {
    text: lines.map(([text]) => text.replace(/\s+/g, " ").trim()).join("\n"),
    places: lines.map(([, place]) => place),
  };
}

function linesOfHtml(html: string): PlacedLine[] {
  const lines: PlacedLine[] = [];
  let [text, rows, hidden, line, counted] = ["", 0, 0, 1, 0];
  function part(name: string): void {
    if (rows > 0) text += name === "td" || name === "th" ? " | " : BLOCK.test(name) ? " " : "";
    if (rows > 0 || !BLOCK.test(name)) return;
    const cells = text.split("|").filter((cell) => cell.trim() !== "");
    if (cells.length > 0) lines.push([cells.join("|"), `line ${line}`]);
    if (cells.length > 0 && name !== "tr" && name !== "br") lines.push(["", `line ${line}`]);
    text = "";
  }
  const parser = new Parser({
    onopentag(name) {
      part(name);
      if (name === "tr") rows += 1;
      if (HIDDEN.test(name)) hidden += 1;
    },
    ontext(more) {
      if (hidden > 0) return;
      if (!/[^\s|]/.test(text)) {
        line += html.slice(counted, parser.startIndex).split("\n").length - 1;
        counted = Math.max(counted, parser.startIndex);
      }
      text += more;
    },
    onclosetag(name) {
      if (name === "tr") rows -= 1;
      if (HIDDEN.test(name)) hidden -= 1;
      part(name);
    },
  });
  parser.end(html);
  rows = 0;
  part("p");
  return lines;
}

function linesOfSheet(name: string, text: string): PlacedLine[] {
  // Amounts hold commas, so the parser's own guess would take them for separators.
  const numbered = text.split("\n").filter((line) => /\d/.test(line));
  const delimiter = ["\t", ";"].find(
    (each) => numbered.filter((line) => line.includes(each)).length > numbered.length / 2,
  );
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: delimiter ?? "," });
  const [broken] = errors;
  if (broken) {
    const message = `${name}, row ${(broken.row ?? 0) + 1}: a quotation mark is not closed where its cell ends.`;
    throw new DissensusError(
      "input.table",
      message,
      "Put the whole cell in quotation marks, and double any inside it.",
    );
  }
  return data.map((cells, at) => [cells.filter((cell) => cell.trim() !== "").join(" | "), `row ${at + 1}`]);
}

/** The body alone, without its headers, comments and footnotes. A blank line ends each paragraph. */
function linesOfBlocks(blocks: readonly TextBlock[]): TextLines {
  const filled = blocks
    .map((block) => ({ ...block, text: resolveMarks(block.text).texts[0] ?? "" }))
    .filter(({ text, part }) => text.trim() !== "" && part === undefined);
  const lines = filled.flatMap(({ text, page, isRow }, at) => {
    const own = page ? text.split("\n") : [text];
    const place = page ? `page ${page}` : `paragraph ${at + 1}`;
    return [...own, ...(isRow && filled[at + 1]?.isRow ? [] : [""])].map((line): PlacedLine => [line, place]);
  });
  return { ...joined(lines), unreadPages: listScans(blocks) };
}

/** Reads a file of one of `LINE_FORMATS`, keeping the rows of its tables. */
export async function toLines(name: string, bytes: Uint8Array): Promise<TextLines> {
  const extension = extname(name).toLowerCase();
  if (extension === ".pdf" || extension === ".docx") return linesOfBlocks(await readBlocks(name, bytes));
  const text = decodeText(name, bytes).replace(/\r\n?/g, "\n");
  if (extension.includes("htm")) return joined(linesOfHtml(text));
  if (extension.endsWith("sv")) return joined(linesOfSheet(name, text));
  return { text: text.replace(/[^\S\n\t]/g, " ").replace(/[\u200B-\u200D\u2060\u00AD\uFEFF]/g, "") };
}
