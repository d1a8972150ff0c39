import { extname } from "node:path";
import { parseCsv } from "./csv.js";
import { decodeText } from "./encoding.js";
import { readBlocks } from "./formats.js";
import { resolveMarks } from "./marks.js";
import { listScans, type TextBlock } from "./passages.js";

/** A file's text with each row of a table on one line, its cells parted by bars. */
export interface TextLines {
  readonly text: string;
  /** Where a reader finds each line, if not at that line of the file. */
  readonly places?: readonly string[];
  readonly unreadPages?: readonly number[];
}

type PlacedLine = readonly [text: string, place: string];

function joinLines(lines: readonly PlacedLine[]): TextLines {
  return {
    text: lines.map(([text]) => text.replace(/\s+/g, " ").trim()).join("\n"),
    places: lines.map(([, place]) => place),
  };
}

function splitCsv(name: string, text: string): PlacedLine[] {
  // Amounts hold commas, so the parser's own guess would take them for separators.
  const numbered = text.split("\n").filter((line) => /\d/.test(line));
  const delimiter = ["\t", ";"].find(
    (each) => numbered.filter((line) => line.includes(each)).length > numbered.length / 2,
  );
  const data = parseCsv(name, text, delimiter ?? ",");
  return data.map((cells, at) => [cells.filter((cell) => cell.trim() !== "").join(" | "), `row ${at + 1}`]);
}

/** The body alone, without its headers, comments and footnotes. A blank line ends each paragraph. */
function splitBlocks(blocks: readonly TextBlock[]): TextLines {
  const filled = blocks
    .map((block) => ({ ...block, text: resolveMarks(block.text).texts[0] ?? "" }))
    .filter(({ text, part }) => text.trim() !== "" && part === undefined);
  const lines = filled.flatMap(({ text, page, isRow }, at) => {
    const own = page ? text.split("\n") : [text];
    const place = page ? `page ${page}` : `paragraph ${at + 1}`;
    return [...own, ...(isRow && filled[at + 1]?.isRow ? [] : [""])].map((line): PlacedLine => [line, place]);
  });
  return { ...joinLines(lines), unreadPages: listScans(blocks) };
}

/** Reads text, CSV, PDF or Word, keeping the rows of its tables. */
export async function readLines(name: string, bytes: Uint8Array): Promise<TextLines> {
  const extension = extname(name).toLowerCase();
  if (extension === ".pdf" || extension === ".docx") return splitBlocks(await readBlocks(name, bytes));
  const text = decodeText(name, bytes).replace(/\r\n?/g, "\n");
  if (extension.endsWith("sv")) return joinLines(splitCsv(name, text));
  return { text: text.replace(/[^\S\n\t]/g, " ").replace(/[\u200B-\u200D\u2060\u00AD\uFEFF]/g, "") };
}
