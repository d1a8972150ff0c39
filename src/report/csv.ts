import { stringify } from "csv-stringify/sync";

export type CsvCell = string | number | boolean | null | readonly string[];

/** Without it, Excel reads UTF-8 in the machine's legacy encoding. */
const BYTE_ORDER_MARK = "\uFEFF";

const NEGATIVE_NUMBER = /^-\d+(\.\d+)?$/;
/**
 * Wherever a formula could begin. Where the list separator is a semicolon, a spreadsheet starts a cell after each one,
 * and a row after each line break, whatever the quotation marks say.
 */
const FORMULA = /(^|[;\t\r\n])([^\S\t\r\n]*"*[=+\-@＝＋－＠])/gu;

function defuseFormulas(text: string): string {
  return NEGATIVE_NUMBER.test(text) ? text : text.replace(FORMULA, "$1'$2");
}

function toField(cell: CsvCell): string {
  if (typeof cell === "string") return defuseFormulas(cell);
  if (Array.isArray(cell)) return defuseFormulas(cell.join("; "));
  return cell === null ? "" : String(cell);
}

export function csvRows(rows: readonly (readonly CsvCell[])[]): string {
  return stringify(
    rows.map((row) => row.map(toField)),
    { record_delimiter: "windows", quoted_match: /[;\t\r\n]/ },
  );
}

export function csvHeader(columns: readonly string[]): string {
  return BYTE_ORDER_MARK + csvRows([columns]);
}
