import type { Cell, Table } from "./blocks.js";

function getText(cell: Cell): string {
  if (typeof cell === "string") return cell;
  return "note" in cell && cell.note !== "" ? `${cell.text} (${cell.note})` : cell.text;
}

/** Tables as lines of plain text, in columns that they all share. */
export function tableLines(tables: readonly Pick<Table, "columns" | "rows">[]): string[] {
  const texts = tables.map(({ columns, rows }) => [columns, ...rows].map((row) => row.map(getText)));
  const widthAt = (at: number): number => Math.max(...texts.flat().map((row) => row[at]?.length ?? 0));
  const line = (row: readonly string[]): string =>
    row
      .map((text, at) => text.padEnd(widthAt(at)))
      .join("  ")
      .trimEnd();
  return texts.flatMap((rows, at) => [...(at > 0 ? [""] : []), ...rows.map(line)]);
}
