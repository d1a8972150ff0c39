import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { csvHeader, csvRows } from "./csv.js";

const FORMULAS = [
  "=1+1",
  "+A1",
  "-2+3",
  "@SUM(A1)",
  " =1",
  "\t=1",
  "\r=1",
  "＝1",
  '"=1"',
  "a;=1",
  "a\n=1",
  "a; -b",
  "-1e1+A1",
];

test.each([",", ";", "\t"])("no cell starts a formula where the separator is %j", (separator) => {
  const text = csvRows([...FORMULAS.map((formula) => ["run", formula, formula]), ["run", FORMULAS, ["a", "=1"]]]);
  // With another separator, a spreadsheet meets the quotation marks in mid-cell and splits regardless of them.
  const cells: string[] =
    separator === ","
      ? parse(text).flat()
      : text.split(new RegExp(`[${separator}\\r\\n]`)).filter((cell) => cell !== "");
  expect(cells.length).toBeGreaterThan(FORMULAS.length);
  expect(cells.filter((cell) => /^[\s"]*[=+\-@＝]/u.test(cell))).toEqual([]);
});

test("other text and numbers come back as they were", () => {
  const texts = ['He said "no", twice', "two\nlines", "港湾 – وزارة", "a-b = c", "-5", "-0.25"];
  const text = csvHeader(["a"]) + csvRows([[...texts, -3, 0, false, null, ["x", "y"]]]);
  expect(text.startsWith("\uFEFFa\r\n")).toBe(true);
  expect(parse(text, { bom: true, relax_column_count: true })[1]).toEqual([...texts, "-3", "0", "false", "", "x; y"]);
});
