import { expect, test } from "vitest";
import { checked, INCOME } from "../filings.fixture.js";

const TITLE = "Kettle reports results for 2024\n\nLeeds, February 3, 2025. ";

async function claims(text: string): Promise<string[]> {
  const { figures } = await checked({ "news.txt": TITLE + text });
  return figures.map(
    ({ measure, period, value }) => `${measure} ${period.end ?? period.year}/${period.months} ${value}`,
  );
}

test.each([
  ["Revenue was $81.4 million, up from $76.3 million in 2023.", ["revenue 2024/12 81400000"]],
  ["Sales rose 6.7% to £81.4m and net profit came to £8m.", ["revenue 2024/12 81400000", "net_income 2024/12 8000000"]],
  ["Kettle Inc. posted a net loss of $1.2 million.", ["net_income 2024/12 -1200000"]],
  ["Diluted EPS was $4.00, compared with diluted EPS of $3.30.", ["eps_diluted 2024/12 4"]],
  ["Net income for 2023 was $6.6 million.", ["net_income 2023/12 6600000"]],
  ["For the quarter ended December 31, 2024, revenue was $22 million.", ["revenue 2024-12-31/3 22000000"]],
  [
    "Fourth quarter revenue was $22 million. Full-year revenue was $81 million.",
    ["revenue 2024/3 22000000", "revenue 2024/12 81000000"],
  ],
  ["Net cash used in operating activities was $1.2 million.", ["operating_cash_flow 2024/12 -1200000"]],
  ["Operating cash flow was cash used of $1.2 million.", ["operating_cash_flow 2024/12 -1200000"]],
  ["Investing cash flow was an outflow of $5 million.", ["investing_cash_flow 2024/12 -5000000"]],
  ["Cash provided by (used in) operating activities was $9 million.", ["operating_cash_flow 2024/12 9000000"]],
  ["Cash provided by (used in) financing activities was $(3) million.", ["financing_cash_flow 2024/12 -3000000"]],
  ["Net income (loss) was $8 million.", ["net_income 2024/12 8000000"]],
  ["\n\nYear ended December 31,\n2023 | 2024\n\nRevenue was $81 million.", []],
  ["Revenue was $3.9 trillion.", ["revenue 2024/12 3900000000000"]],
  ["Revenue was $39 thousand.", ["revenue 2024/12 39000"]],
  ["Repairs revenue was $20.2 million.", []],
  ["Revenue in Asia was $9 million.", []],
  ["In Asia, revenue was $9 million.", []],
  ["Research and licensing revenue was $9 million.", []],
  ["Revenue was $9 million in Asia.", []],
  ["Revenue was $81 million for the year.", ["revenue 2024/12 81000000"]],
  ["The firm was founded in 1998. Net income was $8 million.", ["net_income 2024/12 8000000"]],
  ["Revenue for the fourth quarter of fiscal year 2024 was $22 million.", ["revenue 2024/3 22000000"]],
  ["Net income was $4.00 per share.", []],
  ["Revenue rose by $5.1 million.", []],
  ["Adjusted net income was $9 million.", []],
  ["We expect revenue of $90 million.", []],
  ["\n\nOutlook for 2025\n\nRevenue of $90 million.", []],
  ["\n\nRepairs segment\n\nRevenue was $20.2 million.", []],
])("%j claims %j", async (text, expected) => expect(await claims(text)).toEqual(expected));

test("a rounded claim is confirmed, and a wrong one is cited at its own line", async () => {
  const text = `${TITLE}Revenue was $81 million. We sold more kettles than\never, and net income was $8.4 million.`;
  const { alarms, figures } = await checked({ "income.txt": INCOME, "news.txt": text });
  expect(figures.find(({ file }) => file === "news.txt")?.check).toBe("confirmed");
  expect(alarms).toMatchObject([
    {
      status: "discrepancy",
      citations: [
        { file: "news.txt", place: "line 4" },
        { file: "income.txt", place: "line 15" },
      ],
    },
  ]);
});
