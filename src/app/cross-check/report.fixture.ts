// The annual report of an invented retailer, as filing software writes one: on a single line, with inline XBRL.
// Its years end in February and are named for their start. It has a loss, a minority and a business that it sold.

const YEARS = [
  ["2024-02-04", "2025-02-01"],
  ["2023-01-29", "2024-02-03"],
  ["2022-01-30", "2023-01-28"],
] as const;
const MEMBERS = ["Outlets", "Parent", "Investee", "Capital", "Retained"];

function context(id: string, period: string, member?: string): string {
  const part = member ? `<xbrldi:explicitMember dimension="a:Axis">a:${member}</xbrldi:explicitMember>` : "";
  return `<xbrli:context id="${id}${member ?? ""}"><xbrli:entity><xbrli:segment>${part}</xbrli:segment></xbrli:entity><xbrli:period>${period}</xbrli:period></xbrli:context>`;
}

const CONTEXTS = [undefined, ...MEMBERS].flatMap((member) =>
  YEARS.flatMap(([start, end], at) => [
    context(`y${at}`, `<xbrli:startDate>${start}</xbrli:startDate><xbrli:endDate>${end}</xbrli:endDate>`, member),
    context(`d${at}`, `<xbrli:instant>${end}</xbrli:instant>`, member),
  ]),
);
const UNITS =
  '<xbrli:unit id="usd"><xbrli:measure>iso4217:USD</xbrli:measure></xbrli:unit><xbrli:unit id="shares"><xbrli:measure>xbrli:shares</xbrli:measure></xbrli:unit>';

export function tag(concept: string, context: string, printed: string, more = ""): string {
  const [unit, scale] = /PerShare/.test(concept) ? ["each", 0] : [/Shares/.test(concept) ? "shares" : "usd", 6];
  const format = printed === "—" ? "fixed-zero" : "num-dot-decimal";
  const sign = printed.startsWith("(") && !concept.startsWith("-") ? 'sign="-"' : "";
  return `<ix:nonFraction ${more} name="us-gaap:${concept.replace("-", "")}" contextRef="${context}" unitRef="${unit}" scale="${scale}" format="ixt:${format}" ${sign}>${printed.replace(/[()]/g, "")}</ix:nonFraction>`;
}

function cell(printed: string, content: string): string {
  const isNegative = printed.startsWith("(");
  return `<td>$</td><td>${isNegative ? "(" : ""}${content}</td><td>${isNegative ? ")" : "&#160;"}</td><td/>`;
}

/** Each row is "caption | concept | amounts". A concept that begins with a minus is printed with its sign reversed. */
function table(header: string, rows: string, contexts?: readonly string[]): string {
  const body = rows.split("\n").map((row) => {
    const [caption, concept = "", ...amounts] = row.split("|").map((each) => each.trim());
    const cells = amounts.map((each, at) =>
      cell(each, contexts ? tag(concept, contexts[at] ?? "", each) : each.replace(/[()]/g, "")),
    );
    return `<tr><td><p>${caption}</p></td>${cells.join("")}</tr>`;
  });
  return `<table><tr><td>${header.replaceAll("|", "</td><td>")}</td></tr>${body.join("")}</table>`;
}

const FISCAL = "(Dollars in millions, except per share data)|Fiscal 2024|Fiscal 2023|Fiscal 2022";
const DAYS = "(Dollars in millions)|February 1, 2025|February 3, 2024";
const years = (member = ""): string[] => YEARS.map((_, at) => `y${at}${member}`);
const FOOTER = "<p>See accompanying notes.</p>";

const INCOME = `Merchandise | RevenueFromContractWithCustomerExcludingAssessedTax | 40,115 | 42,730 | 41,206
Membership | OtherIncome | 1,342 | 1,265 | 1,173
Total revenues | Revenues | 41,457 | 43,995 | 42,379
Cost of sales | CostOfRevenue | 31,208 | 31,877 | 30,514
Stores and offices | SellingGeneralAndAdministrativeExpense | 11,463 | 9,351 | 9,027
Operating (loss)/income | OperatingIncomeLoss | (1,214) | 2,767 | 2,838
Interest | -InterestExpense | (388) | (341) | (296)
(Loss)/earnings before income taxes | IncomeLossBeforeTax | (1,602) | 2,426 | 2,542
Income taxes | IncomeTaxExpenseBenefit | (371) | 569 | 611
Share of the results of affiliates | IncomeLossFromEquityMethodInvestments | 47 | 58 | 33
(Loss)/earnings from continuing operations | IncomeLossFromContinuingOperations | (1,184) | 1,915 | 1,964
Discontinued operations | IncomeLossFromDiscontinuedOperationsNetOfTax | (215) | — | —
Net (loss)/earnings | ProfitLoss | (1,399) | 1,915 | 1,964
Less: noncontrolling interests | NetIncomeLossAttributableToNoncontrollingInterest | 26 | 31 | 29
Owners' share of the result | NetIncomeLoss | (1,425) | 1,884 | 1,935
Preferred dividends | PreferredStockDividends | 160 | 160 | 160
Net (loss)/earnings attributable to common shareholders | NetIncomeLossAvailableToCommon | (1,585) | 1,724 | 1,775
Diluted (loss)/earnings per share | EarningsPerShareDiluted | (3.17) | 3.41 | 3.47
Diluted average shares | WeightedAverageNumberOfDilutedSharesOutstanding | 500.2 | 505.6 | 511.5`;

const ASSETS = `Cash | Cash | 2,417 | 3,655
Inventories | InventoryNet | 6,892 | 7,140
Total current assets | AssetsCurrent | 9,309 | 10,795
Property | PropertyPlantAndEquipmentGross | 19,764 | 18,921
Less accumulated depreciation | AccumulatedDepreciation | 7,233 | 6,518
Property, net | PropertyPlantAndEquipmentNet | 12,531 | 12,403
Total assets | Assets | 21,840 | 23,198`;

const CLAIMS = `Payables | AccountsPayableCurrent | 7,726 | 8,034
Debt | LongTermDebt | 6,519 | 5,377
Total liabilities | Liabilities | 14,245 | 13,411
Common stock, $1 par value per share; 500 shares outstanding | CommonStockValue | 1,530 | 1,512
Retained earnings | RetainedEarnings | 5,853 | 8,089
Total Larder shareholders' equity | StockholdersEquity | 7,383 | 9,601
Noncontrolling interests | MinorityInterest | 212 | 186
Total equity | StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest | 7,595 | 9,787
Total liabilities and equity | LiabilitiesAndStockholdersEquity | 21,840 | 23,198`;

const CASH = `Net (loss)/earnings | ProfitLoss | (1,399) | 1,915 | 1,964
Depreciation | Depreciation | 715 | 688 | 651
Working capital | -IncreaseDecreaseInOperatingCapital | (524) | (137) | (402)
Net cash (used)/provided by operating activities | NetCashProvidedByUsedInOperatingActivities | (1,208) | 2,466 | 2,213
Net cash used by investing activities | NetCashProvidedByUsedInInvestingActivities | (843) | (1,104) | (987)
Net cash provided/(used) by financing activities | NetCashProvidedByUsedInFinancingActivities | 796 | (925) | (1,318)
Effect of exchange rates | EffectOfExchangeRate | 17 | (12) | (41)
Net (decrease)/increase in cash and restricted cash | CashPeriodIncreaseDecrease | (1,238) | 425 | (133)`;

const EQUITY = `Result | NetIncomeLoss | — | (1,425) | (1,425)
Shares issued | StockIssued | 18 | — | 18
Dividends | -Dividends | — | (811) | (811)
Awards | Awards | 44 | (9) | 35
Repurchases | -Repurchases | (44) | (123) | (167)`;

/** Figures under a statement's captions that are not the company's. */
const extract = (by: number): string => `Revenues | Revenues | ${by},310 | ${by},120 | ${by},050
Operating income | OperatingIncomeLoss | ${by}40 | ${by}31 | ${by}22
Income before income taxes | IncomeLossBeforeTax | ${by}20 | ${by}11 | ${by}02
Net income | NetIncomeLoss | ${by}5 | ${by}4 | ${by}3`;

const note = (content: string): string => `<ix:nonNumeric name="us-gaap:NoteTextBlock">${content}</ix:nonNumeric>`;

const PAGES = [
  `<p>Contents</p><table><tr><td>Consolidated Statements of Operations</td><td>F-3</td></tr></table><p>Notes to Consolidated Financial Statements</p>`,
  `<p>Results for fiscal 2024</p><p>Total revenues were $41.5 billion. Operating cash flow was cash used of $1.2 billion. Net cash used by investing activities was $0.8 billion.</p>
<p>Outlets</p><p>Revenues were $9.3 billion.</p><p>Statements of Operations</p>${table(FISCAL, extract(9))}`,
  `<p>Larder Inc.</p><p>Consolidated Statements of Operations</p>${table(FISCAL, INCOME, years())}${FOOTER}`,
  `<p>Consolidated Balance Sheets</p>${table(DAYS, ASSETS, ["d0", "d1"])}${FOOTER}`,
  `<p>Consolidated Balance Sheets (continued)</p>${table(DAYS, CLAIMS, ["d0", "d1"])}${FOOTER}`,
  `<p>Consolidated Statements of Cash Flows</p>${table(FISCAL, CASH, years())}${FOOTER}`,
  `<p>Consolidated Statements of Equity</p>${table("|Capital|Retained|Total", EQUITY, ["y0Capital", "y0Retained", "y0"])}`,
  `<p>Notes to Consolidated Financial Statements</p>${note(
    `<p>Outlets</p>${table(FISCAL, extract(9), years("Outlets"))}<p>Our affiliate reported:</p><p>Consolidated Statements of Income</p>${table(FISCAL, extract(3), years("Investee"))}
${table(FISCAL, "Diluted result for each share | EarningsPerShareDiluted | (3.17) | 3.41 | 3.47", years())}
<p>Debt was $<ix:nonFraction name="us-gaap:LongTermDebt" contextRef="d0" unitRef="usd" scale="9" decimals="-8">6.5</ix:nonFraction> billion.</p>
${table("(In millions)|Q1 2024|Q2 2024|Q3 2024", extract(8))}`,
  )}`,
  note(
    `<p>Schedule I</p><p>Condensed Statements of Operations</p>${table(FISCAL, extract(2), years("Parent"))}${FOOTER}`,
  ),
];

const HIDDEN = `${tag("Assets", "d1", "23,198")}<ix:nonFraction name="us-gaap:Assets" contextRef="d0" unitRef="usd" xsi:nil="true"/>`;

export const REPORT =
  `<html><body><div style="display:none"><ix:header><ix:hidden>${HIDDEN}</ix:hidden><ix:resources>${CONTEXTS.join("")}${UNITS}</ix:resources></ix:header></div>${PAGES.map(
    (page, at) => `${page}<p>F-${at + 1}</p><hr style="page-break-after:always"/>`,
  ).join("")}</body></html>`.replaceAll("\n", "");

export const stripTags = (html: string): string => html.replace(/<ix:header>.*<\/ix:header>|<\/?ix:[^>]*>/g, "");
