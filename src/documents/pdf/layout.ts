import type { TextBlock } from "../passages.js";
import type { PdfBox } from "./engine.js";
import type { Page, Span } from "./page.js";
import { findTableEnd, readTable, type TextLine, wrapLine } from "./tables.js";

/** A line of running text has at least this many characters, even in a narrow column. */
const PROSE_CHARACTERS = 20;
const TICK = /^[☐☒]$/;
const LIST_LABEL =
  /^(?:\(?(?:\d{1,3}|\p{L}|[ivx]+)[.)]|\d{1,2}(?:\.\d{1,2})+\.?|第.{1,4}|\p{L}+ (?:[\d.]+\.\d*|[ivx]+\.?)|[^\p{L}\p{N}])$/iu;

/** A PDF has only letters at places. This finds its columns, lines, tables and paragraphs. */
export function layOutPage({ spans, rules }: Page): TextBlock[] {
  const painted = new Map(spans.map((span, at) => [span, spans[at - 1]]));
  return splitColumns(spans).flatMap((column) => layOutLines(joinLines(column), painted, rules));
}

/** Programs paint a column of running text from top to bottom, and then go up for the next. */
function splitColumns(spans: readonly Span[]): Span[][] {
  const columns: Span[][] = [];
  const isProse = ({ plain, left, right, size }: Span): boolean =>
    (plain.length >= PROSE_CHARACTERS || right - left > 10 * size) && /\p{L}/u.test(plain);
  for (const [at, span] of spans.entries()) {
    const column = columns.at(-1);
    const goesUp = span.y - (spans[at - 1]?.y ?? span.y) > 1.5 * span.size && !spans[at - 1]?.isField;
    const beside = goesUp ? spans.slice(Math.max(0, at - 8), at).filter(({ y }) => y <= span.y + span.size) : [];
    const below = spans.slice(at, at + 4).filter(({ left }) => left > span.left - 10 * span.size);
    // A table's cell may be running text too, but then the row goes on beside it, or began beside it.
    const isInRow = new Set(beside.map(({ y }) => Math.round(y))).size < beside.length && beside.length < 8;
    if (column && (isInRow || beside.filter(isProse).length < 3 || !below.some(isProse))) column.push(span);
    else columns.push([span]);
  }
  return columns;
}

function joinLines(spans: readonly Span[]): TextLine[] {
  const lines: Span[][] = [];
  for (const span of [...spans].sort((a, b) => b.y - a.y)) {
    const [first] = lines.at(-1) ?? [];
    if (first && first.y - span.y < 0.4 * Math.min(first.size, span.size)) lines.at(-1)?.push(span);
    else lines.push([span]);
  }
  return lines.map((line) => {
    const cells: Span[] = [];
    for (const span of line.sort((a, b) => a.left - b.left)) {
      const last = cells.at(-1);
      // A whole line or page may be printed twice.
      if (last?.plain.endsWith(span.plain) && Math.abs(last.right - span.right) < 0.2 * span.size) continue;
      if (last && belongsTo(cells, span, line.length === 2)) {
        const gap = span.isField || last.isField || Math.abs(span.left - last.right) > 0.1 * span.size ? " " : "";
        const sign = /^\p{Sc}$/u.test(last.plain) ? "" : gap;
        Object.assign(last, { text: last.text + sign + span.text, plain: last.plain + sign + span.plain });
        [last.right, last.isField] = [Math.max(last.right, span.right), span.isField];
      } else cells.push(span);
    }
    const { y, size } = cells.reduce((a, b) => (b.plain.length > a.plain.length ? b : a));
    return { cells, y, size };
  });
}

/** Whether two spans of a line are one cell: a list's label and its item, a sign and its amount, a label and its field. */
function belongsTo(cells: readonly Span[], span: Span, isPair: boolean): boolean {
  const [before, last] = [cells.at(-2), cells.at(-1) as Span];
  const gap = (span.left - last.right) / span.size;
  if (span.isField) return !last.isField && (/[:：]$/.test(last.plain) || gap < (TICK.test(span.plain) ? 0 : 1));
  // A tick box between two labels belongs to the nearer.
  if (TICK.test(last.plain)) return gap < 3 && (!before || span.left - last.right < last.left - before.right);
  if (last.isField) return gap < 1;
  return (
    gap < 0.25 || /^\p{Sc}$/u.test(last.plain) || (isPair && LIST_LABEL.test(last.plain) && /\p{L}/u.test(span.plain))
  );
}

function layOutLines(
  lines: readonly TextLine[],
  painted: ReadonlyMap<Span, Span | undefined>,
  rules: readonly PdfBox[],
): TextBlock[] {
  const gaps = lines.map((line, at) => ((lines[at - 1]?.y ?? line.y) - line.y) / line.size);
  const sorted = gaps.filter((gap) => gap >= 0.9).sort((a, b) => a - b);
  const usual = Math.min(2.5, sorted[Math.floor((sorted.length - 1) / 4)] ?? 2.5);
  const blocks: TextBlock[] = [];
  for (let at = 0; at < lines.length; at++) {
    const { cells, size } = lines[at] as TextLine;
    const end = cells.length > 1 ? findTableEnd(lines, at) : at + 1;
    // A loosely justified line has gaps too, but no other line shares them.
    const hasWideGap = cells.some(({ left }, index) => left - (cells[index - 1]?.right ?? left) > 2 * size);
    if (hasWideGap || lines.slice(at + 1, end).some((line) => line.cells.length > 1)) {
      blocks.push(...readTable(lines.slice(at, end), painted, rules));
      at = end - 1;
      continue;
    }
    // A paragraph ends at a change of type size, or at a gap wider than the usual.
    const isResized = Math.abs(size - (lines[at - 1]?.size ?? size)) > 1;
    const isAfterItem = blocks.at(-1)?.isRow || lines[at - 1]?.cells[0]?.isField || /^[☐☒]/.test(cells[0]?.plain ?? "");
    const before = isResized || (gaps[at] ?? 0) > usual * 1.25 || isAfterItem ? undefined : blocks.pop();
    blocks.push({ text: wrapLine(before?.text ?? "", cells.map(({ text }) => text).join(" "), "\n") });
  }
  return blocks;
}
