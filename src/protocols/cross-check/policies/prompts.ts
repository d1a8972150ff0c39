import type { Question } from "../../../core/model.js";
import type { Profile } from "../../../core/profile.js";
import type { Statement } from "../accounts/measures.js";

interface CaptionChoices {
  readonly of: string;
  /** What each choice stands for. */
  readonly choices: Readonly<Record<string, string>>;
  readonly examples: readonly (readonly [caption: string, choice: string])[];
}

const CHOICES: Readonly<Record<Statement, CaptionChoices>> = {
  income: {
    of: "an income statement",
    choices: {
      ...{ revenue: "total revenue", cost: "total cost of sales", gross: "gross profit" },
      ...{ operating: "operating profit", pretax: "profit before tax", tax: "income tax" },
      ...{
        net: "net profit of the parent's owners",
        diluted: "diluted, per share or in shares",
        other: "anything else",
      },
    },
    examples: [
      ["Advertising expenses", "other"],
      ["Total sales", "revenue"],
      ["Profit before taxes", "pretax"],
      ["Cost of goods sold", "cost"],
      ["Interest income", "other"],
      ["Net earnings", "net"],
      ["Licences", "other"],
      ["Operating profit", "operating"],
      ["Earnings per share, diluted", "diluted"],
      ["Total expenses", "other"],
      ["Income tax expense", "tax"],
      ["Gross profit", "gross"],
      ["Earnings per share, basic", "other"],
    ],
  },
  balance: {
    of: "a balance sheet",
    choices: {
      ...{ assets: "the total of all assets", liabilities: "the total of all liabilities", equity: "total equity" },
      ...{ both: "liabilities and equity together", part: "any item or subtotal" },
    },
    examples: [
      ["Goodwill", "part"],
      ["Total liabilities", "liabilities"],
      ["Total current assets", "part"],
      ["Total assets", "assets"],
      ["Bank loans", "part"],
      ["Total equity and liabilities", "both"],
      ["Retained earnings", "part"],
      ["Total equity", "equity"],
      ["Other liabilities", "part"],
    ],
  },
  cashflow: {
    of: "a cash flow statement",
    choices: {
      ...{ operating: "the net total of operating activities", investing: "the net total of investing activities" },
      ...{ financing: "the net total of financing activities", detail: "any other line" },
    },
    examples: [
      ["Depreciation", "detail"],
      ["Net cash from investing activities", "investing"],
      ["Dividends paid", "detail"],
      ["Net cash from operating activities", "operating"],
      ["Purchases of investments", "detail"],
      ["Net increase in cash", "detail"],
      ["Net cash from financing activities", "financing"],
      ["Proceeds from loans", "detail"],
    ],
  },
};

export function listChoices(statement: Statement): string[] {
  return Object.keys(CHOICES[statement].choices);
}

/** What one caption stands for. It holds no figure and no company, so its answer serves every filing. */
export function buildCaptionQuestion(statement: Statement, caption: string, { weighing }: Profile): Question {
  const { of, choices, examples } = CHOICES[statement];
  const meanings = Object.entries(choices).map(([choice, meaning]) => `${choice} (${meaning})`);
  const entry = (text: string): string => `${JSON.stringify(text)} =`;
  const system = { role: "system", content: `Sort the captions of ${of} into: ${meanings.join(", ")}.` } as const;
  if (weighing === "stated") return { context: [system], text: entry(caption), choices: listChoices(statement) };
  // A small model continues a list far better than it answers a question.
  const list = examples.map(([text, choice]) => `${entry(text)} ${choice}`).join("\n");
  return {
    context: [system, { role: "user", content: "Give me examples." }, { role: "assistant", content: list }],
    ...{ text: "One more.", lead: entry(caption), choices: listChoices(statement) },
  };
}
