import { format, isDateFormat } from "numfmt";
import { type ArchivePart, openMainPart, readArchive } from "./archive.js";
import { refuseSize } from "./limits.js";
import { child, children, type Element, findAll, innerText, isEnabled, isTrue } from "./xml.js";

export interface WorkbookCell {
  /** As the spreadsheet shows it: "£12,000.00", "9%", "(1,235)". A date in the reader's own format is 2027-03-01. */
  readonly text: string;
  /** The number behind the text, unrounded. A date has none. */
  readonly value?: number;
  /** The cell is covered by a merged one, and repeats it. */
  readonly isCopy?: boolean;
  /** The text is a formula, since the file was saved without its result. */
  readonly isFormula?: boolean;
  /** The text in stretches, if any of it is struck out. */
  readonly runs?: readonly { readonly text: string; readonly isStruck: boolean }[];
  readonly comment?: string;
}

export interface WorkbookRow {
  /** The number that the spreadsheet shows beside the row. */
  readonly number: number;
  readonly isHidden: boolean;
  /** From column A to the last that holds anything. An empty cell's text is "". */
  readonly cells: readonly WorkbookCell[];
}

export interface WorkbookSheet {
  readonly name: string;
  readonly isHidden: boolean;
  /** Counted from 0. */
  readonly hiddenColumns: readonly number[];
  /** Only those that hold anything. */
  readonly rows: readonly WorkbookRow[];
  /** The pictures, charts and text boxes that lie over the cells. */
  readonly drawings: readonly { readonly row: number; readonly element: Element }[];
}

const MAX_CELLS = 1_000_000;
const EMPTY: WorkbookCell = { text: "" };
const DAYS_FROM_1900_TO_1904 = 1462;

/** The formats that a file names by number alone (ECMA-376, 18.8.30). Dates follow the reader's locale, so here ISO. */
const BUILT_IN: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    [14, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58].map((id) => [id, "yyyy-mm-dd"] as const),
  ),
  ...{ 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?" },
  ...{ 13: "# ??/??", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm" },
  ...{ 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm", 37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)" },
  ...{ 40: "#,##0.00;(#,##0.00)", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0" },
};

/** Reads an .xlsx file as sheets of rows of cells. */
export function readWorkbook(name: string, bytes: Uint8Array): WorkbookSheet[] {
  return readArchive(name, bytes, (open) => {
    const book = openMainPart(open, "workbook");
    const readCell = createCellReader(book);
    let cells = 0;
    function spend(more: number): void {
      cells += more;
      if (cells > MAX_CELLS) throw refuseSize(name, MAX_CELLS, "cells");
    }
    return children(child(book.root, "sheets")).map(({ attributes: { name = "", state = "visible", id } }) => {
      const [part] = book.linked(id);
      if (!part?.root) throw new Error(`The sheet ${name} is missing.`);
      return { name, isHidden: state !== "visible", ...readSheet(part, readCell, spend) };
    });
  });
}

function readSheet(
  part: ArchivePart,
  readCell: (cell: Element) => WorkbookCell,
  spend: (cells: number) => void,
): Omit<WorkbookSheet, "name" | "isHidden"> {
  const grid = new Map<number, WorkbookCell[]>();
  const hiddenRows = new Set<number>();
  let [width, height] = [0, 0];
  function put(row: number, column: number, cell: WorkbookCell): void {
    const cells = grid.get(row) ?? [];
    spend(Math.max(1, column + 1 - cells.length));
    while (cells.length < column) cells.push(EMPTY);
    cells[column] = cell;
    grid.set(row, cells);
    [width, height] = [Math.max(width, column + 1), Math.max(height, row)];
  }

  let row = 0;
  for (const element of children(child(part.root, "sheetData"))) {
    row = Number(element.attributes.r ?? row + 1);
    if (isTrue(element.attributes.hidden)) hiddenRows.add(row);
    let column = -1;
    for (const each of children(element, "c")) {
      column = each.attributes.r ? parseAddress(each.attributes.r).column : column + 1;
      const cell = readCell(each);
      if (cell.text !== "") put(row, column, cell);
    }
  }
  for (const { attributes } of children(child(part.root, "mergeCells"))) {
    const [from, to] = (attributes.ref ?? "").split(":").map(parseAddress);
    const cell = from && grid.get(from.row)?.[from.column];
    if (!from || !to || !cell?.text) continue;
    const copy = { ...cell, isCopy: true };
    // A merge may run to the sheet's very edge, far past anything that is written.
    for (let row = from.row; row <= Math.min(to.row, height); row++)
      for (let column = from.column; column <= Math.min(to.column, width - 1); column++)
        if (row !== from.row || column !== from.column) put(row, column, copy);
  }
  for (const comment of part.linked("comments").flatMap(({ root }) => findAll(root, "comment"))) {
    const { row, column } = parseAddress(comment.attributes.ref ?? "A1");
    // Excel keeps a thread of comments here too, after a notice for its older versions.
    const text = innerText(child(comment, "text")).replace(/^\s*\[Threaded comment\].*?\nComment:/s, "");
    put(row, column, { ...(grid.get(row)?.[column] ?? EMPTY), comment: text.trim() });
  }

  const hidden = children(child(part.root, "cols")).filter(({ attributes }) => isTrue(attributes.hidden));
  return {
    hiddenColumns: [...Array(width).keys()].filter((column) =>
      hidden.some(({ attributes: { min, max } }) => Number(min) <= column + 1 && column < Number(max)),
    ),
    rows: [...grid]
      .sort(([a], [b]) => a - b)
      .map(([number, cells]) => ({ number, isHidden: hiddenRows.has(number), cells })),
    drawings: part
      .linked("drawing")
      .flatMap(({ root }) => children(root))
      .map((element) => ({ row: Number(innerText(child(element, "from", "row"))) + 1, element })),
  };
}

function parseAddress(address: string): { row: number; column: number } {
  const letters = address.replace(/[^A-Z]/g, "");
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  return { row: Number(address.replace(/\D/g, "")), column };
}

function createCellReader(book: ArchivePart): (cell: Element) => WorkbookCell {
  const strings = children(book.linked("sharedStrings")[0]?.root, "si");
  const styles = book.linked("styles")[0]?.root;
  const fonts = children(child(styles, "fonts"));
  const codes = new Map(children(child(styles, "numFmts")).map(({ attributes: a }) => [a.numFmtId, a.formatCode]));
  const looks = children(child(styles, "cellXfs")).map(({ attributes: { numFmtId = "0", fontId } }) => ({
    code: codes.get(numFmtId) ?? BUILT_IN[numFmtId] ?? findAccountingFormat(Number(numFmtId)),
    isStruck: isEnabled(child(fonts[Number(fontId)], "strike")),
  }));
  const epoch = isTrue(child(book.root, "workbookPr")?.attributes.date1904) ? DAYS_FROM_1900_TO_1904 : 0;

  return (cell) => {
    const { t: type = "n", s: style = "0" } = cell.attributes;
    const { code = "General", isStruck = false } = looks[Number(style)] ?? {};
    const stored = innerText(child(cell, "v"));
    const rich = type === "s" && stored !== "" ? strings[Number(stored)] : child(cell, "is");
    if (rich) return readRichText(rich, isStruck);
    const formula = child(cell, "f");
    if (formula && stored === "" && type !== "str") return { text: `=${innerText(formula)}`, isFormula: true };
    if (stored === "") return EMPTY;
    const other = type === "b" ? (isTrue(stored) ? "TRUE" : "FALSE") : stored;
    const shown = type === "n" ? showNumber(Number(stored), code, epoch) : { text: other };
    return isStruck ? { ...shown, runs: [{ text: shown.text, isStruck }] } : shown;
  };
}

/** The built-in formats of money, whose currency is the reader's own. */
function findAccountingFormat(id: number): string | undefined {
  if ([5, 6, 41, 42].includes(id)) return BUILT_IN[37];
  return [7, 8, 43, 44].includes(id) ? BUILT_IN[39] : undefined;
}

function showNumber(value: number, code: string, epoch: number): WorkbookCell {
  // The general format rounds to the column's width; 15 digits are what a spreadsheet holds.
  if (/^(?:general|@)$/i.test(code)) return { text: String(Number(value.toPrecision(15))), value };
  const isDate = isDateFormat(code);
  const options = { throws: false, invalid: String(value), nbsp: false };
  const text = format(code, isDate && /[dy]/i.test(code) ? value + epoch : value, options);
  return { text: text.replace(/\s+/g, " ").trim(), ...(isDate ? {} : { value }) };
}

function readRichText(rich: Element, isStruck: boolean): WorkbookCell {
  const runs = [rich, ...children(rich, "r")].map((run) => ({
    text: innerText(child(run, "t")).replace(/_x([\dA-F]{4})_/g, (_, hex) =>
      String.fromCharCode(Number.parseInt(hex, 16)),
    ),
    isStruck: child(run, "rPr") ? isEnabled(child(run, "rPr", "strike")) : isStruck,
  }));
  const text = runs.map((run) => run.text).join("");
  return { text: text.trim(), ...(runs.some((run) => run.isStruck) ? { runs } : {}) };
}
