import { Parser } from "htmlparser2";
import type { Fact, Paper } from "../accounts/schema.js";
import { readTag, removePrefix, type TaggedNumber, type XbrlResource } from "./inline-xbrl.js";

interface FilingLine {
  readonly text: string;
  /** Counted from 0 by the page breaks before it. */
  readonly page: number;
  readonly source: number;
  readonly table?: number;
  readonly row?: number;
}

interface PlacedTag extends TaggedNumber {
  /** Its index among the lines; absent if it is hidden. */
  readonly line?: number;
  readonly cell: number;
  readonly isInNote: boolean;
}

const BLOCK = /^(?:p|div|li|tr|table|caption|br|hr|h[1-6])$/;
/** Raised text in a statement is a footnote's mark, which would run into the number beside it. */
const UNSEEN = /^(?:script|style|title|sup|ix:header)$/;
const UNSEEN_STYLE = /display:\s*none|visibility:\s*hidden/i;
const RAISED_STYLE = /vertical-align:\s*super|relative;\s*top:\s*-[2-9]/i;
const PAGE_BREAK = /break-(before|after):\s*(?:always|page)/i;
const PAGE_NUMBER = /^(?:page |[-–] ?)?((?:[A-Z]{1,2}-)?\d{1,3})(?: |\.?$)| ((?:[A-Z]{1,2}-)?\d{1,3})$/i;
/** Filing software writes a whole report on a few lines, whose numbers would help nobody. */
const LONGEST_USEFUL_LINE = 5000;

function parse(html: string): { lines: FilingLine[]; tags: PlacedTag[]; resources: Map<string, XbrlResource> } {
  const lines: FilingLine[] = [];
  const tags: PlacedTag[] = [];
  const resources = new Map<string, XbrlResource>();
  /** What to do when each open element closes. */
  const closings: (() => void)[][] = [];
  const collecting = new Set<{ text: string }>();
  let resource: XbrlResource | undefined;
  let cells = [""];
  let [rowDepth, unseen, notes, page, table, row, source, counted] = [0, 0, 0, 0, 0, 0, 1, 0];

  const filled = (): string[] => cells.map((cell) => cell.replace(/[\s|]+/g, " ").trim()).filter(Boolean);
  function markBoundary(name: string): void {
    if (rowDepth > 0 && (name === "td" || name === "th")) cells.push("");
    if (!BLOCK.test(name)) return;
    if (rowDepth > 0) {
      cells.push(`${cells.pop()} `);
      return;
    }
    const text = filled().join(" | ");
    if (text) lines.push({ text, page, source, ...(name === "tr" && { table, row: ++row }) });
    if (text && name !== "tr" && name !== "br") lines.push({ text: "", page, source });
    cells = [""];
  }

  const parser = new Parser(
    {
      onopentag(prefixed, attributes) {
        const [name, style] = [removePrefix(prefixed), attributes.style ?? ""];
        const closing: (() => void)[] = [];
        closings.push(closing);
        function collect<T extends { text: string }>(item: T): T {
          collecting.add(item);
          closing.push(() => collecting.delete(item));
          return item;
        }
        markBoundary(name);
        if (name === "table" && rowDepth === 0) [table, row] = [table + 1, 0];
        if (name === "tr") {
          rowDepth++;
          closing.push(() => rowDepth--);
        }
        closing.push(() => markBoundary(name));
        if (
          UNSEEN.test(prefixed) ||
          UNSEEN_STYLE.test(style) ||
          (/^(?:span|font)$/.test(name) && RAISED_STYLE.test(style))
        ) {
          unseen++;
          closing.push(() => unseen--);
        }
        // Each note is tagged as a block of text, which continuations carry over its pages.
        if (
          name === "continuation" ||
          (name === "nonnumeric" && /TextBlock$|Explanatory$/.test(attributes.name ?? ""))
        ) {
          notes++;
          closing.push(() => notes--);
        }
        const side = PAGE_BREAK.exec(style)?.[1]?.toLowerCase();
        if (side === "before") page++;
        if (side === "after") closing.push(() => page++);
        resource?.push(collect({ name, dimension: attributes.dimension, text: "" }));
        if (name === "context" || name === "unit") {
          resource = [];
          resources.set(attributes.id ?? "", resource);
          closing.push(() => (resource = undefined));
        }
        if (name !== "nonfraction") return;
        const cell = filled().length - (cells.at(-1)?.trim() ? 1 : 0);
        tags.push(
          collect({ attributes, text: "", cell, isInNote: notes > 0, ...(unseen === 0 && { line: lines.length }) }),
        );
      },
      ontext(raw) {
        const text = raw.replace(/[\u200B-\u200D\u2060\u00AD\uFEFF]/g, "");
        for (const each of collecting) each.text += resource ? text.trim() : text;
        if (unseen > 0 || resource) return;
        if (cells.every((cell) => cell.trim() === "")) {
          source += html.slice(counted, parser.startIndex).split("\n").length - 1;
          counted = Math.max(counted, parser.startIndex);
        }
        cells.push(cells.pop() + text);
      },
      onclosetag() {
        for (const close of closings.pop() ?? []) close();
      },
    },
    { recognizeSelfClosing: true },
  );
  parser.end(html);
  markBoundary("p");
  return { lines, tags, resources };
}

/** The number printed at the foot of each page, where a neighbouring page bears it out. */
function findPageNumbers(lines: readonly FilingLine[]): Map<number, string> {
  const feet = new Map<number, string[]>();
  for (const { text, page } of lines) if (text) feet.set(page, [text, ...(feet.get(page) ?? [])].slice(0, 3));
  const printed = (page: number): string[] =>
    (feet.get(page) ?? []).flatMap(
      (text) => (text.length < 100 && PAGE_NUMBER.exec(text)?.slice(1).find(Boolean)) || [],
    );
  const isBorneOut = (page: number, number: string): boolean =>
    [-1, 1].some((by) => printed(page + by).includes(number.replace(/\d+/, (digits) => String(Number(digits) + by))));
  return new Map(
    [...feet.keys()].flatMap((page) => {
      const number = printed(page).find((each) => isBorneOut(page, each));
      return number ? [[page, number] as const] : [];
    }),
  );
}

/** A web page or a filed report, with each row of a table on one line, and the facts of its inline XBRL. */
export function readHtml(file: string, html: string): { paper: Paper; facts: Fact[] } {
  const { lines, tags, resources } = parse(html.replace(/\r\n?/g, "\n"));
  const pages = findPageNumbers(lines);
  const hasUsefulLines = html.split(/[\r\n]/).every(({ length }) => length < LONGEST_USEFUL_LINE);
  const sources = new Set(lines.map(({ source }) => source));
  let paragraph = 0;
  const places = lines.map(({ text, page, source, table, row }) => {
    if (text && !row) paragraph++;
    if (pages.has(page)) return `page ${pages.get(page)}${row ? `, row ${row}` : ""}`;
    if (hasUsefulLines && sources.size > lines.length / 4) return `line ${source}`;
    return row ? `table ${table}, row ${row}` : `paragraph ${paragraph}`;
  });
  const tagged = new Set<number>();
  const facts = tags.flatMap(({ line = -1, cell, isInNote, ...element }): Fact[] => {
    const read = readTag(element, resources);
    // The cover page's facts are about the filing, and not of its accounts.
    if (!read || element.attributes.name?.startsWith("dei:")) return [];
    const { scope, isMoney, isPart, ...fact } = read;
    const cells = lines[line]?.text.split(" | ") ?? [];
    const isInColumn = lines[line]?.row !== undefined && !/\p{L}{4}/u.test(cells[cell] ?? "");
    if (isInColumn && !isInNote && !isPart) tagged.add(line + 1);
    const caption = isInColumn && cell > 0 ? ` (${cells[0]?.slice(0, 60)})` : "";
    const place = line < 0 ? "hidden XBRL" : `XBRL on ${places[line]}${caption}`;
    return [{ file, ...fact, tag: { scope, isMoney, isPart, isInNote, place, ...(isInColumn && { line: line + 1 }) } }];
  });
  const text = lines.map((line) => line.text).join("\n");
  return { paper: { file, text, places, ...(tagged.size > 0 && { tagged: [...tagged] }) }, facts };
}
