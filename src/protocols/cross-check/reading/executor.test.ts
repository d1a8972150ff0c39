import { expect, test } from "vitest";
import type { Question } from "../../../core/model.js";
import { playInMemory } from "../../../engine/play.fixture.js";
import { scriptedModel } from "../../../models/scripted.fixture.js";
import { readAmount } from "../accounts/amounts.js";
import { BALANCE, CASH, checked, companyWith, INCOME, TAGGED, xbrlOf } from "../filings.fixture.js";
import { crossCheck } from "../protocol.js";
import { findCompany } from "../scenario/companies.js";

const believing = (beliefs: Record<string, string>) =>
  scriptedModel({
    weigh: ({ lead = "", choices }: Question) => {
      const choice = beliefs[JSON.parse(lead.slice(0, -2))] ?? choices.at(-1);
      return choices.map((each) => Number(each === choice));
    },
  });

test("each figure has its unit, its period and its line, and conventional captions need no model", async () => {
  const model = scriptedModel();
  const { figures, values, alarms } = await checked({ "a.txt": INCOME, "b.txt": BALANCE, "c.txt": CASH }, { model });
  expect(figures[0]).toMatchObject({ measure: "revenue", value: 81_400_000, place: "line 7", printed: "81,400" });
  expect(figures[0]?.period).toEqual({ year: 2024, end: "2024-12-31", months: 12 });
  expect(values("eps_diluted")).toEqual([4, 3.3]);
  expect(values("diluted_shares")).toEqual([2_000_000, 2_000_000]);
  expect(figures.find(({ measure }) => measure === "operating_cash_flow")).toMatchObject({
    period: { year: 2023 },
    value: 9_150_000,
  });
  expect([alarms, model.weighed]).toEqual([[], []]);
});

test.each([
  ["tabs", INCOME.replaceAll(" | ", "\t")],
  ["wide gaps", INCOME.replaceAll(" | ", "     ")],
  ["single spaces", INCOME.replaceAll(" | ", " ").replaceAll("$", "$ ")],
  ["Markdown", INCOME.replace(/^.* \| .*$/gm, "| $& |").replace("2023 |", "2023 |\n|---|--:|")],
  ["minus signs", INCOME.replace(/\(([\d,]+)\)/g, "−$1")],
  ["decimal commas", INCOME.replace(/(?<=\d)[.,](?=\d)/g, (mark) => (mark === "." ? "," : "."))],
  ["a column of notes", INCOME.replace("2024 |", "Note | 2024 |").replace("Total sales |", "Total sales | 3 |")],
  ["a column of changes", INCOME.replace("| 2023", "| 2023 | Change").replace("76,300", "76,300 | 7%")],
  ["one file for all", `${BALANCE}\n${INCOME}\n${CASH}`],
])("a statement with %s reads the same", async (_, text) => {
  const { values, alarms } = await checked({ "a.txt": text });
  expect(["revenue", "income_tax", "eps_diluted"].flatMap(values)).toEqual([81.4e6, 76.3e6, 2.45e6, 2.1e6, 4, 3.3]);
  expect(alarms).toEqual([]);
});

test.each([
  ["(1,234)", -1234],
  ["$ (0.27)", -0.27],
  ["1 234", 1234],
  ["12,34,567", 1_234_567],
  ["—", 0],
  ["1,23", undefined],
  ["(12", undefined],
])("%s is %s", (cell, value) => expect(readAmount(cell, ".")?.value).toBe(value));

test("brackets round a tax are a benefit where the arithmetic says so", async () => {
  const text = INCOME.replace("$8,000 | $6,600", "12,900 | 10,800");
  expect((await checked({ "a.txt": text })).values("income_tax")).toEqual([-2_450_000, -2_100_000]);
});

test("net income is the parent's part, and the minority's share breaks no identity", async () => {
  const parts =
    "Net income | 8,000 | 6,600\nLess: net income attributable to noncontrolling interests | 150 | 120\nNet income attributable to Kettle | 7,850 | 6,480";
  const { values, alarms } = await checked({ "a.txt": INCOME.replace(/Net income.*/, parts) });
  expect([values("net_income"), alarms]).toEqual([[7_850_000, 6_480_000], []]);
});

test("quarters and years under one header are kept apart", async () => {
  const text =
    "Income statement, in millions\nThree months ended June 30, | Year ended June 30,\n2024 | 2023 | 2024 | 2023\nRevenue | 11 | 10 | 44 | 40";
  const { figures } = await checked({ "a.txt": text });
  expect(figures.map(({ period }) => `${period.months} ${period.end}`)).toEqual([
    "3 2024-06-30",
    "3 2023-06-30",
    "12 2024-06-30",
    "12 2023-06-30",
  ]);
});

test.each([
  "2024/12/31 | 2023/12/31",
  "12/31/24 | 12/31/23",
  "31-Dec-24 | 31-Dec-23",
  "Item | 31.12.2024 | 31.12.2023 | Comment",
])("%s is a header", async (header) => {
  const { figures } = await checked({ "a.txt": BALANCE.replace(/December.*/, header) });
  expect(figures.slice(0, 2).map(({ period }) => period.end)).toEqual(["2024-12-31", "2023-12-31"]);
});

test("a loss for each share may be in pence, and its count of shares stays positive", async () => {
  const text =
    "Income statement, £000\n2024 | 2023\nLoss for the year | (480) | (390)\nDiluted loss per share | (48.0)p | (39.0)p\nShares used in loss per share, diluted | 1,000 | 1,000";
  const { values } = await checked({ "a.txt": text });
  expect(["eps_diluted", "diluted_shares"].flatMap(values)).toEqual([-0.48, -0.39, 1e6, 1e6]);
});

test.each([
  "Repairs segment\n2024 | 2023\nRevenue | 9 | 8\nGross profit | 5 | 4\nOperating income | 2 | 1",
  "Statement of comprehensive income\n2024 | 2023\nNet income | 8,000 | 6,600",
])("%j is not the income statement", async (table) => {
  const { alarms, values } = await checked({ "a.txt": `${INCOME}\n${table}` });
  expect([alarms, values("revenue")]).toEqual([[], [81_400_000, 76_300_000]]);
});

test("a line with a cell missing, and a table with no unit, are named as gaps", async () => {
  const { alarms, values } = await checked({
    "a.txt": BALANCE.replace(" (in thousands)", "").replace("assets | 61,500", "assets"),
  });
  expect(values("total_assets")).toEqual([]);
  expect(alarms.map(({ text }) => text)).toEqual([
    expect.stringContaining("states no unit"),
    expect.stringContaining("a.txt, line 5, was not read"),
  ]);
});

test("the model names an unusual caption, and is shown no number and no XBRL", async () => {
  const model = believing({ "Trading result": "operating" });
  const company = companyWith({
    "a.txt": INCOME.replace("Operating income", "Trading result"),
    "x.json": xbrlOf(TAGGED),
  });
  const { run, log } = await playInMemory(crossCheck, { title: "", companies: [company], unread: [] }, { model });
  expect(run.outcome?.figures.find(({ measure }) => measure === "operating_income")).toMatchObject({
    value: 11_570_000,
    by: "model",
    check: "confirmed",
  });
  expect(JSON.stringify(model.weighed)).not.toMatch(/\d/);
  expect(JSON.stringify(log.filter(({ audience }) => audience))).not.toContain("OperatingIncomeLoss");
});

test("a wrong choice by the model is mended from the XBRL, or else is never called a discrepancy", async () => {
  const text = INCOME.replace("Net income", "Surplus").replace(
    "Earnings per",
    "Retained | 5,000 | 4,000\nEarnings per",
  );
  const setup = { model: believing({ Retained: "net" }) };
  const mended = await checked({ "a.txt": text, "x.json": xbrlOf(TAGGED) }, setup);
  expect(mended.figures.find(({ measure }) => measure === "net_income")).toMatchObject({
    label: "Surplus",
    by: "reviewer",
  });
  expect(mended.alarms).toEqual([]);
  const alone = await checked({ "a.txt": text }, setup);
  expect(new Set(alone.alarms.map(({ status }) => status))).toEqual(new Set(["open"]));
});

test("a run that pauses on its budget goes on to the same outcome", async () => {
  const companies = ["Trading result", "Trading surplus"].map((caption) =>
    companyWith({ "a.txt": INCOME.replace("Operating income", caption) }, caption),
  );
  const model = believing({ "Trading result": "operating", "Trading surplus": "operating" });
  const scenario = { title: "", companies, unread: [] };
  const paused = await playInMemory(crossCheck, scenario, { model, budget: { maxRequests: 1 } });
  expect(paused.run.status).toBe("paused");
  const [resumed, whole] = [
    await paused.resume({ maxRequests: 9 }),
    await playInMemory(crossCheck, scenario, { model }),
  ];
  expect(resumed.run).toMatchObject({ status: "finished", outcome: whole.run.outcome });
});

test.each([
  ["kettle-2024/income.txt", "kettle"],
  ["filings/Kettle Works/FY2023/balance sheet.pdf", "Kettle Works"],
  ["companyfacts/kettle.json", "kettle"],
  ["2024_kettle_income_final.csv", "kettle"],
  ["7 Seas 2024 annual report/a.txt", "7 Seas"],
  ["statements/cash-flow-2024.txt", undefined],
])("%s belongs to %s", (file, company) => expect(findCompany(file)).toBe(company));
