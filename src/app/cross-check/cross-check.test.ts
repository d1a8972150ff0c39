import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { beforeEach, expect, test, vi } from "vitest";
import { pdfOf, wordOf, workbookFile } from "../../documents/files.fixture.js";
import { readAmount } from "../../protocols/cross-check/accounts/amounts.js";
import { BALANCE, INCOME, TAGGED, xbrlOf } from "../../protocols/cross-check/filings.fixture.js";
import { folderWith } from "../../sandbox/workshop.fixture.js";
import { crossCheck } from "./cross-check.js";

const XBRL = xbrlOf(TAGGED);
const ROWS = INCOME.trim()
  .split("\n")
  .map((line) => line.split(" | "));
const cellsOf = (row: string[]): string =>
  row.map((cell) => `<td>${cell.replace("$", "$</td><td>").replace(/\)$/, "</td><td>)")}</td>`).join("<td></td>");

beforeEach(() => {
  vi.stubEnv("DISSENSUS_HOME", folderWith());
  return () => vi.unstubAllEnvs();
});

test.each([
  ["a.txt", "line 7", async () => `\uFEFF${INCOME.replaceAll("\n", "\r\n").replaceAll(" ", "\u00A0")}`],
  ["a.csv", "row 7", async () => ROWS.map((row) => row.map((cell) => `"${cell}"`).join()).join("\n")],
  ["b.csv", "row 7", async () => ROWS.map((row) => row.join(";")).join("\r")],
  [
    "a.html",
    "line 8",
    async () =>
      `<style>td{}</style><table>\n${ROWS.map((row) => `<tr>${cellsOf(row)}</tr>`)
        .join("\n")
        .replace("81,400", "81,400<sup>1</sup>")}</table>`,
  ],
  ["a.pdf", "page 2", () => pdfOf([["Annual report"], [ROWS.map((row) => row.join("    ")).join("\n")]])],
  ["a.docx", "paragraph 7", () => wordOf(ROWS)],
  [
    "a.xlsx",
    expect.stringMatching(/^sheet “.+”, row 7$/),
    async () => workbookFile(ROWS.map((row) => row.map((cell) => readAmount(cell, ".")?.value ?? cell))),
  ],
  [
    "a.html.gz",
    "Statement of income, table 1, row 7",
    async () => gzipSync(`<table>${ROWS.map((row) => `<tr>${cellsOf(row)}</tr>`).join("")}</table>`),
  ],
])("%s is read, and cited by its place", async (name, place, contents) => {
  const folder = folderWith({ "kettle/x.json": XBRL });
  writeFileSync(join(folder, "kettle", name), await contents());
  const { outcome } = await crossCheck(folder, { model: "none" });
  expect(outcome?.figures[0]).toMatchObject({ company: "kettle", value: 81_400_000, check: "confirmed", place });
  expect(outcome?.figures).toHaveLength(18);
  expect(outcome?.findings).toEqual([]);
});

test("the report cites both sides, names what it did not use, keeps text as text, and is not read as input", async () => {
  const folder = folderWith({
    "=<b>pot/balance.txt": BALANCE,
    "kettle-2024/income.txt": INCOME.replace("11,570", "11,750"),
    "xbrl/kettle.json": XBRL,
    "xbrl/urn.json": XBRL,
    "kettle-2024/plan.xls": "",
    "kettle-2024/.DS_Store": "",
    "kettle-2024/notes.txt": "Ring the auditor.",
  });
  const first = await crossCheck(folder, { model: "none", out: folder });
  const [report, sheet] = first.files.map((file) => readFileSync(file, "utf8"));
  expect(report?.replace(/^.*\n/, "")).toMatchSnapshot();
  expect(sheet).toContain("'=<b>pot,total_assets,2024,2024-12-31,0,61500000,unchecked");
  expect((await crossCheck(folder, { model: "none" })).outcome).toEqual(first.outcome);
});

test.each([
  [{}, /holds no statement/],
  [{ "a/notes.txt": "Ring the auditor." }, /No file .* has a statement/],
  [{ "a/a.txt": INCOME, "a/x.json": XBRL.slice(0, 99) }, /a\/x.json is not valid JSON/],
  [{ "a/a.txt": INCOME, "a/x.json": XBRL.replace("2023-12-31", "31/12/2023") }, /a\/x.json, fact 2: "end"/],
  [{ "a/b.txt": BALANCE.replace(/(?<=\d),(?=\d)/g, ".") }, /a\/b.txt, line 3: the point in 9.300/],
  [{ "a/a.txt": "x".repeat(5_000_001) }, /more than 5,000,000 characters/],
])("bad input is refused with its cause (%#)", async (files, message) => {
  const refused = crossCheck(folderWith(files), { model: "none" });
  await expect(refused).rejects.toMatchObject({
    code: expect.stringMatching(/^input\./),
    message: expect.stringMatching(message),
  });
});
