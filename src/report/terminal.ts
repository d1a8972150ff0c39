import { type Block, type Cell, type RichText, splitItem, type Table, type TextSpan, toSpans } from "./blocks.js";
import { simplifyBlock } from "./simplify.js";

function renderCell(cell: Cell): string {
  if (typeof cell === "string") return cell;
  return "note" in cell && cell.note !== "" ? `${cell.text} (${cell.note})` : cell.text;
}

/** Tables as lines of plain text, in columns that they all share. */
export function renderTables(tables: readonly Pick<Table, "columns" | "rows" | "total">[]): string[] {
  const texts = tables.map(({ columns, rows, total }) =>
    [columns, ...rows, ...(total ? [total] : [])].map((row) => row.map(renderCell)),
  );
  const measureColumn = (at: number): number => Math.max(...texts.flat().map((row) => row[at]?.length ?? 0));
  const line = (row: readonly string[]): string =>
    row
      .map((text, at) => text.padEnd(measureColumn(at)))
      .join("  ")
      .trimEnd();
  return texts.flatMap((rows, at) => [...(at > 0 ? [""] : []), ...rows.map(line)]);
}

function renderSpan(span: TextSpan): string {
  if (typeof span === "string") return span;
  if ("strong" in span) return span.strong;
  if ("emphasis" in span) return span.emphasis;
  if ("code" in span) return span.code;
  if ("small" in span) return renderText(span.small);
  return "link" in span ? span.link : span.text;
}

function renderText(text: RichText): string {
  return toSpans(text).map(renderSpan).join("");
}

const indent = (line: string): string => `  ${line}`;

function renderBlock(block: Block): string[] {
  switch (block.kind) {
    case "text":
    case "aside":
    case "background":
      return [renderText(block.text)];
    case "heading":
      return ["", block.text];
    case "list":
      return block.items
        .map(splitItem)
        .flatMap(({ text, blocks }, at) => [
          `${block.numbered ? `${at + 1}.` : "-"} ${renderText(text)}`,
          ...renderLines(blocks),
        ])
        .map(indent);
    case "quote":
      return [indent(`“${block.text}” (${renderText(block.source)})`)];
    case "speech":
      return [`${block.speaker}: ${block.text}`];
    case "note":
      return [renderText(block.text), ...(block.items ?? []).map((item) => indent(`- ${item}`))];
    case "for-terminal":
      return block.blocks.flatMap((each) => renderBlock(each));
    case "commands":
      return block.lines.map(indent);
    case "table":
      return renderTables([block]);
    case "picture":
    case "panels":
      return [`See ${block.file}.`];
    default:
      return renderLines(simplifyBlock(block));
  }
}

/** Blocks as lines of plain text. Whoever prints them removes control characters. */
export function renderLines(blocks: readonly Block[]): string[] {
  return blocks.flatMap(renderBlock);
}
