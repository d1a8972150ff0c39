// Ways of printing a statement that companies use, and that the filings of the benches happen not to.
import { expect, test } from "vitest";
import { findScale } from "../accounts/amounts.js";
import { readPeriods } from "../accounts/periods.js";
import { CASH, checked, INCOME } from "../filings.fixture.js";
import { readHtml } from "../scenario/html.js";
import { isTitle } from "./titles.js";

test.each([
  ["a caption that wraps", "Income before income taxes", "Income before\nincome taxes"],
  ["a title that is continued on the next page", "Interest expense", "Statement of income (continued)\n$&"],
  ["footnote marks beside its amounts", /81,400|11,570/g, "$&*"],
  ["bold totals in Markdown", /81,400|Total sales/g, "**$&**"],
  ["the losses of affiliates in a caption", "before income taxes", "$& and equity in loss of affiliates"],
  ["dividends per share", "Weighted", "Dividends per share, diluted | 0.50 | 0.45\n$&"],
  [
    "each line's share of sales",
    /2024 \| 2023|(?<=[^d] \| )(\S+) \| (\S+)$/gm,
    (_: string, a?: string, b?: string) => (a ? `${a} | 10.0 | ${b} | 10.0` : "2024 | % of sales | 2023 | % of sales"),
  ],
])("a statement with %s gives the same figures", async (_, from, to) => {
  const text = INCOME.replace(from, to as string);
  const [plain, printed] = [await checked({ "a.txt": INCOME }), await checked({ "a.txt": text })];
  expect(text).not.toBe(INCOME);
  expect(printed.alarms).toEqual([]);
  expect(printed.figures.map(({ value }) => value)).toEqual(plain.figures.map(({ value }) => value));
});

test("earnings per share in cents are given in whole units", async () => {
  const text = INCOME.replace("Earnings per share", "$& (cents)").replace(/\$(\d)\.(\d\d)/g, "$1$2.0");
  expect((await checked({ "a.txt": text })).values("eps_diluted")).toEqual([4, 3.3]);
});

test("a discontinued business's cash may stand apart from the totals", async () => {
  const [title, , ...rows] = CASH.replace(/ \| \S+$/gm, "")
    .replace(/Effect.*\n/, "")
    .split("\n");
  const { alarms, values } = await checked({
    "a.txt": [title, "2023", "Cash used by discontinued operations | (20)", ...rows].join("\n"),
  });
  expect([alarms, values("cash_change")]).toEqual([[], [1_030_000]]);
});

test.each([
  ["(in billions)", 1e9],
  ["(shares in thousands, dollars in millions)", 1e6],
])("money under %s counts in %d", (heading, scale) => expect(findScale(heading)).toBe(scale));

test("a quarter and a year may stand side by side", () => {
  expect(readPeriods("Q4 2024 | FY 2024", []).map(({ months }) => months)).toEqual([3, 12]);
});

test("changes in equity are a statement, and changes in a statement are not", () => {
  expect(["Statements of Changes in Equity", "Changes in balance sheet accounts"].map(isTitle)).toEqual([true, false]);
});

test("invisible characters in a filing do not part a number", () => {
  expect(readHtml("a.htm", "<p>81,\u200B400</p>").paper.text.trim()).toBe("81,400");
});
