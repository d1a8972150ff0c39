import { toRowBlock } from "../grid.js";
import type { TextBlock } from "../passages.js";
import { containsPoint, type PdfBox } from "./engine.js";
import type { Span } from "./page.js";

export interface TextLine {
  /** From left to right, with wide gaps between them. */
  readonly cells: readonly Span[];
  readonly y: number;
  readonly size: number;
}

interface PdfColumn {
  left: number;
  right: number;
  readonly lines: Set<TextLine>;
}

const UNSPACED = /^[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\u3000-\u303f\uff00-\uffef]{2}$/u;
/** Rows that are further apart than this many lines are of two tables. */
const ROW_GAP = 3.5;
const HEADER_ROWS = 2;
const MAX_COLUMNS = 100;

/** Adds a wrapped line to its text. No space follows a hyphen, or parts Chinese and Japanese. */
export function wrapLine(text: string, next: string, space = " "): string {
  const isTight = text === "" || /\p{L}-$/u.test(text.slice(-2)) || UNSPACED.test(text.slice(-1) + next.charAt(0));
  return text + (isTight ? "" : space) + next;
}

/** The index after the last line of the table that starts here. A line that runs across its columns ends it. */
export function findTableEnd(lines: readonly TextLine[], start: number): number {
  let row = lines[start] as TextLine;
  let end = start + 1;
  for (let at = end; at < lines.length; at++) {
    const [above, line] = [lines[at - 1] as TextLine, lines[at] as TextLine];
    const [cell, second] = line.cells as [Span, Span?];
    if (above.y - line.y > ROW_GAP * Math.max(line.size, above.size)) break;
    const crossed = row.cells.filter(({ left, right }) => left < cell.right && cell.left < right);
    if (!second && crossed.length > 1) break;
    if (second) row = line;
    // A lone line at the left is a row only if the table goes on after it, or it ends a wrapped cell.
    const isInside = cell.left > (row.cells[0]?.right ?? 0) || /^\p{Ll}/u.test(cell.plain);
    if (second || (end === at && isInside && above.y - line.y < 2 * line.size)) end = at + 1;
  }
  return end;
}

/** `painted` gives the span that was painted before each, which is how a wrapped cell is told from the next row's. */
export function readTable(
  lines: readonly TextLine[],
  painted: ReadonlyMap<Span, Span | undefined>,
  rules: readonly PdfBox[],
): TextBlock[] {
  const columns = findColumns(lines);
  if (columns.length > MAX_COLUMNS) return lines.map(({ cells }) => toRowBlock(cells.map(({ text }) => text)));
  const rows: Span[][][] = [];
  for (const [at, line] of lines.entries()) {
    const placed = line.cells.map((span) => ({ span, column: findOverlapped(columns, span)[0] ?? 0 }));
    const last = rows.at(-1) ?? [];
    const wraps = placed.filter(({ span, column }) => isWrapped(last[column]?.at(-1), span, painted, rules));
    const fills = placed.filter(({ column }) => last[column]?.length === 0);
    // Cells of different heights that are centred in their row lie half a line apart.
    const goesOn =
      (lines[at - 1]?.y ?? Infinity) - line.y < 0.8 * line.size || wraps.some(({ span }) => startsInLowerCase(span));
    const joins = wraps.length === placed.length || (goesOn && wraps.length + fills.length === placed.length);
    const row = joins ? last : columns.map((): Span[] => []);
    if (!joins) rows.push(row);
    for (const { span, column } of placed) row[column]?.push(span);
  }

  const join = (spans: readonly Span[]): string => spans.reduce((text, span) => wrapLine(text, span.text), "");
  const byColumn = columns.map((_, at) => rows.flatMap((row) => row[at] ?? []));
  if (byColumn.every(isRunningText) && rows.length !== 2) return byColumn.map((spans) => ({ text: join(spans) }));
  return fillMerged(rows, rules).map((row, index) => {
    const texts = row.map(join);
    // A heading over several columns holds for each.
    for (const [span] of index < HEADER_ROWS ? row.slice(1) : [])
      for (const at of span ? findOverlapped(columns, span) : []) texts[at] ||= span?.text ?? "";
    return toRowBlock(texts.slice(1).every((text) => text === "") ? texts.slice(0, 1) : texts);
  });
}

/** In a ruled grid, a cell whose frame takes in several rows holds for each of them. */
function fillMerged(rows: readonly Span[][][], rules: readonly PdfBox[]): Span[][][] {
  const filled = rows.map((row) => [...row]);
  const spent = new Set<number>();
  const middles = rows.map((row) => row.flat().map(({ y, size }) => y + size / 3)[0] ?? 0);
  for (const [at, row] of rows.entries()) {
    for (const [column, cell] of row.entries()) {
      const [span] = cell;
      if (!span || !rules.some((rule) => rule.left >= span.right - 1 && containsPoint(rule, rule.left, span.y, 1)))
        continue;
      const heights = rules
        .filter(({ left, right }) => left < span.left + 1 && span.left + 1 < right)
        .map(({ top }) => top);
      const [top, bottom] = [
        Math.min(...heights.filter((y) => y > span.y + span.size / 2)),
        Math.max(...heights.filter((y) => y < span.y)),
      ];
      const covered = middles.flatMap((y, index) => (bottom < y && y < top && index !== at ? index : []));
      const isParted = rules.some(
        (rule) =>
          rule.right - rule.left > 10 &&
          bottom + 4 < rule.bottom &&
          rule.top < top - 4 &&
          !(rule.left < span.right && span.left < rule.right),
      );
      if (!Number.isFinite(top - bottom) || !isParted || covered.some((index) => rows[index]?.[column]?.length))
        continue;
      for (const index of covered) (filled[index] as Span[][])[column] = cell;
      if (covered.length > 0 && row.every((other) => other === cell || other.length === 0)) spent.add(at);
    }
  }
  return filled.filter((_, at) => !spent.has(at));
}

function startsInLowerCase({ plain }: Span): boolean {
  return /^\p{Ll}/u.test(plain);
}

/** Some programs paint columns of running text line by line across the page. */
function isRunningText(spans: readonly Span[]): boolean {
  const long = spans.filter(({ plain }) => plain.length >= 20);
  return long.length >= Math.max(2, 0.6 * spans.length) && spans.filter(startsInLowerCase).length >= 0.4 * spans.length;
}

function isWrapped(
  above: Span | undefined,
  span: Span,
  painted: ReadonlyMap<Span, Span | undefined>,
  rules: readonly PdfBox[],
): boolean {
  if (!above || painted.get(span) !== above || span.isField || above.y - span.y > 1.6 * span.size) return false;
  const middle = (above.y + span.y + 0.6 * span.size) / 2;
  if (rules.some((rule) => rule.top - rule.bottom < 4 && containsPoint(rule, span.left + 1, middle, 0.35 * span.size)))
    return false;
  return startsInLowerCase(span) || (above.right - above.left > 6 * above.size && /\p{L}/u.test(above.plain));
}

function findOverlapped(columns: readonly PdfColumn[], { left, right }: Span): number[] {
  return columns.flatMap((column, at) => (column.left < right && left < column.right ? at : []));
}

/** The fullest lines come first, so that a heading over two columns does not make them one. */
function findColumns(lines: readonly TextLine[]): PdfColumn[] {
  const columns: PdfColumn[] = [];
  for (const line of [...lines].sort((a, b) => b.cells.length - a.cells.length)) {
    for (const span of line.cells) {
      if (columns.length > MAX_COLUMNS) return columns;
      const [column, another] = findOverlapped(columns, span).map((at) => columns[at]);
      if (!column) columns.push({ left: span.left, right: span.right, lines: new Set([line]) });
      else if (!another) widen(column, { ...span, lines: new Set([line]) });
    }
  }
  columns.sort((a, b) => a.left - b.left);
  // A heading that is set to the left may not touch the numbers under it, which are set to the right.
  const header = lines[0] as TextLine;
  for (let at = columns.length - 2; at >= 0; at--) {
    const [column, next] = [columns[at] as PdfColumn, columns[at + 1] as PdfColumn];
    if (column.lines.size > 1 || !column.lines.has(header) || next.lines.has(header)) continue;
    widen(column, next);
    columns.splice(at + 1, 1);
  }
  return columns;
}

function widen(column: PdfColumn, { left, right, lines }: PdfColumn): void {
  [column.left, column.right] = [Math.min(column.left, left), Math.max(column.right, right)];
  for (const line of lines) column.lines.add(line);
}
