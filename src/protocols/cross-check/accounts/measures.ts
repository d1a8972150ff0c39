export type Statement = "income" | "balance" | "cashflow";

/** What a figure counts: money, money for each share, or shares. */
export type MeasureShape = "money" | "per-share" | "shares";

interface CaptionedRow {
  readonly label: string;
  readonly shape: MeasureShape;
}

interface MeasureDefinition {
  readonly words: string;
  readonly statement: Statement;
  readonly shape: MeasureShape;
  /** Many statements have no such line, so its absence is no gap, and the model is not asked to find one. */
  readonly optional?: boolean;
  /** The model's word for it. */
  readonly choice: string;
  /** Its conventional captions, as `normalizeCaption` writes them. An earlier one outranks a later one. */
  readonly captions: readonly RegExp[];
  /** Words that show a line to be something else, whatever the model believes. */
  readonly not: RegExp;
  /** XBRL concepts, US GAAP and IFRS. The first group that a source has is used, and any of the group may agree. */
  readonly concepts: readonly (readonly string[])[];
}

const matchWhole = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`);

const SALES =
  "(?:net |operating )*(?:revenues?|sales|turnover)(?: net(?: of interest expense)?| to customers| and other operating revenues?)?";
const PROFIT = "(?:income|earnings|profit|loss)";
const NET = `(?:consolidated )?(?:net ${PROFIT}|${PROFIT} (?:for the (?:financial )?(?:year|period)|after tax(?:ation)?))`;
const TAX = "(?:income )?tax(?:es|ation)?(?: on (?:income|earnings|profit))?";
const EQUITY = "(?:(?:stock|share)(?:holders|owners) )?(?:equity|deficit)";
const listFlowCaptions = (activity: string): RegExp[] => [
  matchWhole(`net cash (?:.+ )?${activity}(?: activities)?`),
  matchWhole(`(?:total |(?:total )?cash (?:.+ )?)${activity} activities`),
  matchWhole(`${activity} cash flows?`),
  matchWhole(`(?:net )?cash (?:.+ )?${activity} activities (?:of |from )?continuing operations`),
];

const DEFINITIONS = {
  revenue: {
    ...{ words: "revenue", statement: "income", shape: "money", choice: "revenue" },
    captions: [matchWhole(`total ${SALES}`), matchWhole(SALES)],
    not: /\b(?:costs?|marketing|(?<!net of interest )expenses?|deferred|tax)\b|^other/,
    concepts: [
      [
        ...["Revenues", "RevenueFromContractWithCustomerExcludingAssessedTax", "SalesRevenueNet"],
        ...["RevenueFromContractWithCustomerIncludingAssessedTax", "RevenuesNetOfInterestExpense"],
        ...["Revenue", "RevenueFromContractsWithCustomers"],
      ],
    ],
  },
  cost_of_sales: {
    ...{ words: "cost of sales", statement: "income", shape: "money", choice: "cost", optional: true },
    captions: [matchWhole(`total costs? of (?:${SALES}|.+ sold)`), matchWhole(`costs? of (?:${SALES}|goods sold)`)],
    not: /\b(?:expenses?|operating|financ\w+|interest|other|selling|research|restructuring|administrat\w+)\b/,
    concepts: [["CostOfRevenue", "CostOfGoodsAndServicesSold", "CostOfGoodsSold", "CostOfSales"]],
  },
  gross_profit: {
    ...{ words: "gross profit", statement: "income", shape: "money", choice: "gross", optional: true },
    captions: [matchWhole("(?:total )?gross (?:profit|margin|income|loss)")],
    not: /\b(?:costs?|expenses?|operating|other|before|net)\b/,
    concepts: [["GrossProfit"]],
  },
  operating_income: {
    ...{ words: "operating income", statement: "income", shape: "money", choice: "operating" },
    captions: [matchWhole(`(?:total )?(?:operating ${PROFIT}|${PROFIT} from operations)`)],
    not: /\b(?:costs?|expenses?|other|non ?operating|discontinued|continuing|comprehensive|adjusted)\b/,
    concepts: [["OperatingIncomeLoss", "ProfitLossFromOperatingActivities"]],
  },
  pretax_income: {
    ...{ words: "income before tax", statement: "income", shape: "money", choice: "pretax" },
    captions: [
      matchWhole(`${PROFIT} (?:from continuing operations )?before (?:\\w+ for |benefit from )*${TAX}(?: .+)?`),
    ],
    not: /\b(?:interest and|other|after|comprehensive)\b/,
    concepts: [
      [
        "IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest",
        "IncomeLossFromContinuingOperationsBeforeIncomeTaxesMinorityInterestAndIncomeLossFromEquityMethodInvestments",
        "ProfitLossBeforeTax",
      ],
    ],
  },
  income_tax: {
    ...{ words: "income tax", statement: "income", shape: "money", choice: "tax" },
    captions: [
      matchWhole(
        `(?:total )?(?:(?:provision|benefit|expense) (?:for |from )?)*(?:for )?${TAX}(?: (?:expense|provision|benefit|charge|credit))*(?: net)?`,
      ),
    ],
    not: /\b(?:before|after|net of|other than|deferred|current|excise|pre ?tax)\b/,
    concepts: [["IncomeTaxExpenseBenefit", "IncomeTaxExpenseContinuingOperations"]],
  },
  net_income: {
    ...{ words: "net income", statement: "income", shape: "money", choice: "net" },
    captions: [
      matchWhole(`(?:${NET}|${PROFIT}) attributable to .+|attributable to (?:the )?(?:owners|equity|shareholders).*`),
      matchWhole(NET),
    ],
    not: /\b(?:non ?controlling|minority|comprehensive|before|other|interest|discontinued|participating|preferred|adjusted)\b/,
    concepts: [["NetIncomeLoss", "ProfitLossAttributableToOwnersOfParent"], ["ProfitLoss"]],
  },
  eps_diluted: {
    ...{ words: "diluted earnings per share", statement: "income", shape: "per-share", choice: "diluted" },
    captions: [/^(?!.*continuing).*\bdilut/, /\bdilut/],
    not: /\b(?:dividends?|discontinued|adjusted)\b|^(?!.*dilut).*\bbasic/,
    concepts: [["EarningsPerShareDiluted", "EarningsPerShareBasicAndDiluted", "DilutedEarningsLossPerShare"]],
  },
  diluted_shares: {
    ...{ words: "diluted shares", statement: "income", shape: "shares", choice: "diluted", optional: true },
    captions: [/\bdilut(?:ed|ion)/],
    not: /\beffect\b|^(?!.*dilut).*\bbasic/,
    concepts: [["WeightedAverageNumberOfDilutedSharesOutstanding", "AdjustedWeightedAverageShares"]],
  },
  total_assets: {
    ...{ words: "total assets", statement: "balance", shape: "money", choice: "assets" },
    captions: [matchWhole("total assets")],
    not: /\b(?:(?:non)?current|other|net|fixed|(?:in)?tangible|tax|lease|liabilities)\b/,
    concepts: [["Assets"]],
  },
  total_liabilities: {
    ...{ words: "total liabilities", statement: "balance", shape: "money", choice: "liabilities", optional: true },
    captions: [matchWhole("total liabilities")],
    not: /\b(?:(?:non)?current|other|term|accrued|tax|lease|equity|deficit|payables?|deferred|debt)\b/,
    concepts: [["Liabilities"]],
  },
  equity: {
    ...{ words: "equity", statement: "balance", shape: "money", choice: "equity" },
    captions: [matchWhole(`total ${EQUITY}`), matchWhole(`total (?!liabilities).+ ${EQUITY}`)],
    not: /\b(?:liabilities|securities|investments?|other|retained|accumulated|stock|paid in|share capital)\b/,
    concepts: [
      [
        ...["StockholdersEquity", "StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest"],
        ...["Equity", "EquityAttributableToOwnersOfParent"],
      ],
    ],
  },
  liabilities_and_equity: {
    ...{ words: "liabilities and equity", statement: "balance", shape: "money", choice: "both" },
    captions: [matchWhole(`total (?:liabilities .*${EQUITY}|${EQUITY} and liabilities)`)],
    not: /\b(?:(?:non)?current|other|accrued)\b/,
    concepts: [["LiabilitiesAndStockholdersEquity", "EquityAndLiabilities"]],
  },
  operating_cash_flow: {
    ...{ words: "operating cash flow", statement: "cashflow", shape: "money", choice: "operating" },
    captions: [...listFlowCaptions("operating"), matchWhole("(?:net )?cash (?:\\w+ ){1,3}operations")],
    not: /\b(?:other|before|discontinued|adjustments?|leases?|changes?|income)\b/,
    concepts: [
      ["NetCashProvidedByUsedInOperatingActivities", "CashFlowsFromUsedInOperatingActivities"],
      ["NetCashProvidedByUsedInOperatingActivitiesContinuingOperations"],
    ],
  },
  investing_cash_flow: {
    ...{ words: "investing cash flow", statement: "cashflow", shape: "money", choice: "investing" },
    captions: listFlowCaptions("investing"),
    not: /\b(?:other|discontinued|purchases?|proceeds|payments?)\b/,
    concepts: [
      ["NetCashProvidedByUsedInInvestingActivities", "CashFlowsFromUsedInInvestingActivities"],
      ["NetCashProvidedByUsedInInvestingActivitiesContinuingOperations"],
    ],
  },
  financing_cash_flow: {
    ...{ words: "financing cash flow", statement: "cashflow", shape: "money", choice: "financing" },
    captions: listFlowCaptions("financing"),
    not: /\b(?:other|discontinued|proceeds|(?:re)?payments?)\b/,
    concepts: [
      ["NetCashProvidedByUsedInFinancingActivities", "CashFlowsFromUsedInFinancingActivities"],
      ["NetCashProvidedByUsedInFinancingActivitiesContinuingOperations"],
    ],
  },
  cash_change: {
    ...{ words: "change in cash", statement: "cashflow", shape: "money", choice: "detail", optional: true },
    captions: [matchWhole("(?:net )?(?:(?:increase|decrease|change) )+in cash(?: .+)?")],
    not: /\b(?:discontinued|held for sale|collateral|before)\b/,
    concepts: [
      [
        "CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalentsPeriodIncreaseDecreaseIncludingExchangeRateEffect",
        "CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalentsPeriodIncreaseDecreaseExcludingExchangeRateEffect",
        ...["CashAndCashEquivalentsPeriodIncreaseDecrease", "IncreaseDecreaseInCashAndCashEquivalents"],
      ],
    ],
  },
} as const satisfies Record<string, MeasureDefinition>;

export type FinancialMeasure = keyof typeof DEFINITIONS;

export const MEASURES: Readonly<Record<FinancialMeasure, MeasureDefinition>> = DEFINITIONS;

export function listStatementMeasures(statement?: Statement): FinancialMeasure[] {
  const all = Object.keys(MEASURES) as FinancialMeasure[];
  return all.filter((measure) => statement === undefined || MEASURES[measure].statement === statement);
}

/** Whether a row is of the right shape for a measure, and has no word that rules it out. */
export function mayBe(measure: FinancialMeasure, { label, shape }: CaptionedRow): boolean {
  return MEASURES[measure].shape === shape && !MEASURES[measure].not.test(normalizeCaption(label));
}

/** Which of the rows has the measure's most conventional caption. */
export function findCaptioned(measure: FinancialMeasure, rows: readonly CaptionedRow[]): number | undefined {
  const captions = rows.map((row) => (mayBe(measure, row) ? normalizeCaption(row.label) : ""));
  return MEASURES[measure].captions
    .map((pattern) => captions.findIndex((each) => pattern.test(each)))
    .find((at) => at >= 0);
}

/** A caption in lower case, without punctuation or brackets: "Net income (loss)" and "Net (loss) income" are one. */
export function normalizeCaption(caption: string): string {
  const bare = caption.toLowerCase().replace(/\((?![^)]*(?:dilut|basic))[^)]*\)/g, " ");
  return (
    bare
      .replace(/['’]/g, "")
      .replaceAll("&", " and ")
      .match(/\p{L}+/gu) ?? []
  ).join(" ");
}
