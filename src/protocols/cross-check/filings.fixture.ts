import { playInMemory, type Setup } from "../../engine/play.fixture.js";
import type { Company, CrossCheckFinding, CrossCheckOutcome } from "./accounts/schema.js";
import { crossCheck } from "./protocol.js";
import { readFacts } from "./scenario/facts.js";

// The filings of an invented maker of kettles.

export const INCOME = `Statement of income (in thousands, except per share data)
Year ended December 31,
2024 | 2023
Sales:
Kettles | $61,250 | $58,400
Repairs | 20,150 | 17,900
Total sales | 81,400 | 76,300
Cost of sales | 48,100 | 45,950
Gross profit | 33,300 | 30,350
Selling expenses | 21,730 | 20,410
Operating income | 11,570 | 9,940
Interest expense | (1,120) | (1,240)
Income before income taxes | 10,450 | 8,700
Provision for income taxes | (2,450) | (2,100)
Net income | $8,000 | $6,600
Earnings per share:
Basic | $4.10 | $3.38
Diluted | $4.00 | $3.30
Weighted average shares:
Diluted | 2,000 | 2,000
`;

export const BALANCE = `Balance sheet (in thousands)
December 31, 2024 | December 31, 2023
Cash | 9,300 | 7,100
Plant | 52,200 | 50,700
Total assets | 61,500 | 57,800
Total liabilities | 24,900 | 26,200
Total shareholders' equity | 36,600 | 31,600
Total liabilities and shareholders' equity | 61,500 | 57,800
`;

export const CASH = `Statement of cash flows (in thousands)
2023 | 2024
Net cash from operating activities | 9,150 | 10,900
Net cash used in investing activities | (4,300) | (5,200)
Net cash used in financing activities | (3,800) | (3,560)
Effect of exchange rates | (20) | 60
Net increase in cash | 1,030 | 2,200
`;

/** Each concept's values for the years from `last` backwards. */
export function xbrlOf(values: Readonly<Record<string, readonly number[]>>, last = 2024, more = {}): string {
  const facts = Object.entries(values).flatMap(([concept, years]) =>
    years.map((val, back) => ({
      ...{ concept: `us-gaap:${concept}`, end: `${last - back}-12-31`, val, ...more },
      ...(concept !== "Assets" && { start: `${last - back}-01-01` }),
    })),
  );
  return JSON.stringify(facts);
}

export const TAGGED = {
  Revenues: [81_400_000, 76_300_000],
  SellingExpense: [21_730_000, 20_410_000],
  OperatingIncomeLoss: [11_570_000, 9_940_000],
  IncomeTaxExpenseBenefit: [2_450_000, 2_100_000],
  NetIncomeLoss: [8_000_000, 6_600_000],
  EarningsPerShareDiluted: [4, 3.3],
  Assets: [61_500_000, 57_800_000],
};

export function companyWith(files: Readonly<Record<string, string>>, name = "Kettle"): Company {
  const all = Object.entries(files).map(([file, text]) => ({ file, text }));
  const facts = all.flatMap(({ file, text }) => (file.endsWith(".json") ? (readFacts(file, text) ?? []) : []));
  return { name, papers: all.filter(({ file }) => !file.endsWith(".json")), facts };
}

export async function outcomeOf(companies: readonly Company[], setup?: Setup): Promise<CrossCheckOutcome> {
  const { run } = await playInMemory(crossCheck, { title: "Test", companies, unread: [] }, setup);
  if (!run.outcome) throw new Error(run.failure?.reason);
  return run.outcome;
}

/** With `alarms`: every finding but the risks. */
export async function checked(
  files: Readonly<Record<string, string>>,
  setup?: Setup,
): Promise<CrossCheckOutcome & { alarms: CrossCheckFinding[]; values: (measure: string) => number[] }> {
  const outcome = await outcomeOf([companyWith(files)], setup);
  return {
    ...outcome,
    alarms: outcome.findings.filter(({ status }) => status !== "risk"),
    values: (measure) => outcome.figures.filter((each) => each.measure === measure).map(({ value }) => value),
  };
}
