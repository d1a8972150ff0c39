import { expect, test } from "vitest";
import { BALANCE, CASH, checked, companyWith, INCOME, outcomeOf, TAGGED, xbrlOf } from "../filings.fixture.js";

const XBRL = xbrlOf(TAGGED);
/** The next year's report, after a 5-for-1 split. */
const AFTER_SPLIT = `Statement of income (in thousands)
December 31, 2025 | December 31, 2024
Revenue | 85,000 | 81,400
Operating income | 12,000 | 11,570
Income before taxes | 11,000 | 10,450
Income taxes | 2,500 | 2,450
Net income | 8,500 | 8,000
Diluted earnings per share | 0.85 | 0.80
Diluted shares | 10,000 | 10,000
`;

test("sound filings raise no alarm, and only what has a second source is confirmed", async () => {
  const { alarms, figures } = await checked({ "a.txt": INCOME, "a.md": INCOME, "b.txt": BALANCE, "x.json": XBRL });
  expect(alarms).toEqual([]);
  const checks = Object.fromEntries(figures.map(({ measure, check }) => [measure, check]));
  expect(checks).toMatchObject({ revenue: "confirmed", total_assets: "confirmed", gross_profit: "unchecked" });
});

test.each([
  ["11,571", "The difference is 1 thousand."],
  ["(11,570)", "Only the sign differs."],
  ["11,570,000", "The digits agree, and the unit does not."],
])("operating income misprinted as %s is a discrepancy", async (printed, lead) => {
  const { alarms, figures } = await checked({ "a.txt": INCOME.replace("11,570", printed), "x.json": XBRL });
  expect(alarms).toMatchObject([
    {
      status: "discrepancy",
      citations: [
        { place: "line 11", printed },
        { file: "x.json", printed: "11,570,000" },
      ],
    },
  ]);
  expect(alarms[0]?.text).toContain(lead);
  expect(figures.filter(({ check }) => check === "disputed")).toHaveLength(1);
});

test("a line that is no measure is known by its other column", async () => {
  const { alarms } = await checked({ "a.txt": INCOME.replace("20,410", "20,140"), "x.json": XBRL });
  expect(alarms).toMatchObject([
    { citations: [{ label: "Selling expenses" }, { label: "SellingExpense", printed: "20,410,000" }] },
  ]);
});

test("a wrong unit is a discrepancy, and a missing one is supplied", async () => {
  const wrong = await checked({ "b.txt": BALANCE.replace("thousands", "millions"), "x.json": XBRL });
  expect(wrong.alarms.map(({ status }) => status)).toEqual(["discrepancy", "discrepancy"]);
  const missing = await checked({ "b.txt": BALANCE.replace("(in thousands)", ""), "x.json": XBRL });
  expect([missing.alarms, missing.values("equity")]).toEqual([[], [36_600_000, 31_600_000]]);
});

test("captions that were exchanged are not put right in silence", async () => {
  const text = INCOME.replace(/Selling expenses|Operating income/g, (found) =>
    found.startsWith("S") ? "Operating income" : "Selling expenses",
  );
  const { alarms } = await checked({ "a.txt": text, "x.json": XBRL });
  expect(alarms).toMatchObject([{ status: "open", citations: [{ place: "line 10" }, { place: "line 11" }] }]);
});

test("a rounded copy in the XBRL hides no error", async () => {
  const facts = [
    ...JSON.parse(xbrlOf(TAGGED, 2024, { decimals: -3 })),
    ...JSON.parse(xbrlOf({ OperatingIncomeLoss: [11_600_000] }, 2024, { decimals: "-5" })),
  ];
  expect(
    (await checked({ "a.txt": INCOME.replace("11,570", "11,590"), "x.json": JSON.stringify(facts) })).alarms,
  ).toHaveLength(1);
});

test.each([
  ["Gross profit for 2024", INCOME.replace("48,100", "41,800")],
  ["Net income for 2023", INCOME.replace("(2,100)", "(2,010)")],
  ["Diluted earnings per share for 2024", INCOME.replace("$4.00", "$4.60")],
  ["Total assets at 2023-12-31", BALANCE.replace("57,800", "58,700")],
  ["Liabilities and equity at 2024-12-31", BALANCE.replace("24,900", "29,400")],
  ["Change in cash for 2024", CASH.replace("10,900", "10,090")],
])("with no second source, an identity finds the error in: %s", async (subject, text) => {
  const { alarms } = await checked({ "a.txt": text });
  expect(alarms).toMatchObject([{ kind: "identity", text: expect.stringMatching(`^${subject} is`) }]);
});

test("a split is explained by the counts of shares, and both values are kept", async () => {
  const { alarms, values } = await checked({ "2024/a.txt": INCOME, "2024/x.json": XBRL, "2025/a.txt": AFTER_SPLIT });
  expect(alarms.map(({ status, text }) => [status, text.includes("5-for-1")])).toEqual([
    ["explained", true],
    ["explained", true],
  ]);
  expect(values("eps_diluted")).toEqual([4, 3.3, 0.85, 0.8]);
});

test("without counts of shares, what looks like a split is left open", async () => {
  const later = AFTER_SPLIT.replace(/Diluted shares.*/, "");
  for (const own of [{ "2024/x.json": XBRL }, {}]) {
    const { alarms } = await checked({ "2024/a.txt": INCOME, "2025/a.txt": later, ...own });
    expect(alarms).toMatchObject([{ status: "open", text: expect.stringContaining("5-for-1 share split would fit") }]);
  }
});

test("a split does not excuse a statement that differs from its own XBRL", async () => {
  const { alarms } = await checked({
    "2024/a.txt": INCOME.replace("$3.30", "$0.66"),
    "2024/x.json": XBRL,
    "2025/a.txt": AFTER_SPLIT,
  });
  expect(alarms.filter(({ status }) => status === "discrepancy")).toMatchObject([
    { text: expect.stringContaining("2023 is 0.66") },
  ]);
});

test("a restatement is left open, and company facts are dated by their periods", async () => {
  const fact = (val: number, filed: string) => ({ start: "2023-01-01", end: "2023-12-31", val, fy: 2024, filed });
  const USD = [fact(77_000_000, "2024-02-01"), fact(76_300_000, "2025-02-01")];
  const { alarms } = await checked({
    "a.txt": INCOME,
    "x.json": JSON.stringify({ facts: { "us-gaap": { Revenues: { units: { USD } } } } }),
  });
  expect(alarms).toMatchObject([
    {
      kind: "revision",
      status: "open",
      text: expect.stringContaining("2023 is 76.3 million in a.txt, and 77 million"),
    },
  ]);
});

test("a year that is named for its start is matched to the facts that end in the next", async () => {
  const facts = XBRL.replace(/(\d{4})-12-31/g, (_, year) => `${Number(year) + 1}-01-31`).replaceAll("-01-01", "-02-01");
  const { alarms, figures } = await checked({
    "a.txt": INCOME.replace("Year ended December 31,", "Fiscal year"),
    "x.json": facts,
  });
  expect([alarms, figures[0]?.check]).toEqual([[], "confirmed"]);
});

test("a balance that gives only its year is not compared with a quarter's", async () => {
  const quarter = JSON.stringify([{ concept: "Assets", end: "2024-06-30", val: 59_000_000 }]);
  const { alarms } = await checked({
    "b.txt": BALANCE.replaceAll("December 31, ", ""),
    "x.json": XBRL,
    "q.json": quarter,
  });
  expect(alarms).toEqual([]);
});

test("swings and outliers among peers are risks, and a disputed figure makes none", async () => {
  const peer = (name: string, text: string, more = {}) => companyWith({ "a.txt": text, ...more }, name);
  const grown = INCOME.replace("76,300", "50,000").replace("45,950", "19,650");
  const misprinted = peer("Urn", INCOME.replace("76,300", "7,630"), { "x.json": XBRL });
  const { findings } = await outcomeOf([
    peer("Kettle", INCOME),
    peer("Pot", INCOME),
    peer("Samovar", grown),
    misprinted,
  ]);
  expect(findings.filter(({ status }) => status === "risk").map(({ company, text }) => `${company}: ${text}`)).toEqual([
    "Samovar: Revenue for 2024 rose 63%, from 50 million to 81.4 million.",
    "Samovar: Revenue growth for 2024 is 63%, against a median of 7% among 2 other companies.",
  ]);
});
