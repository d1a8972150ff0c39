import { figuresOf, type ReadTable, rowOf } from "./figures.js";
import { MEASURES, type Measure } from "./measures.js";
import { citationOf, type Figure, type Finding } from "./schema.js";
import type { Row } from "./tables.js";
import { amountWords, subjectOf } from "./words.js";

interface Identity {
  readonly total: Measure;
  readonly plus: readonly Measure[];
  readonly minus?: Measure;
  /** The lines between these two may account for a difference, as minority interests and discontinued operations do. */
  readonly between?: readonly [Measure, Measure];
}

const IDENTITIES: readonly Identity[] = [
  { total: "gross_profit", plus: ["revenue"], minus: "cost_of_sales", between: ["revenue", "gross_profit"] },
  { total: "net_income", plus: ["pretax_income"], minus: "income_tax", between: ["pretax_income", "net_income"] },
  { total: "total_assets", plus: ["liabilities_and_equity"] },
  {
    total: "liabilities_and_equity",
    plus: ["total_liabilities", "equity"],
    between: ["total_liabilities", "liabilities_and_equity"],
  },
  {
    ...{ total: "cash_change", plus: ["operating_cash_flow", "investing_cash_flow", "financing_cash_flow"] },
    between: ["financing_cash_flow", "cash_change"],
  },
];

/** More lines than this, each with either sign, could be made to add up to anything. */
const MOST_BRIDGING = 3;
/** Preferred dividends and convertible debt set earnings per share a little apart from net income. */
const PER_SHARE_SLACK = 0.05;

function bridges(gap: number, values: readonly number[], slack: number, most = MOST_BRIDGING): boolean {
  if (Math.abs(gap) <= slack) return true;
  return (
    most > 0 &&
    values.some((value, at) =>
      [value, -value].some((each) => bridges(gap - each, values.slice(at + 1), slack, most - 1)),
    )
  );
}

function otherRows(table: ReadTable, { between, total, plus, minus }: Identity): Row[] {
  if (!between) return [];
  const [from = 0, to = 0] = between.map((measure) => rowOf(table, measure)?.line ?? 0);
  const used = [total, ...plus, ...(minus ? [minus] : [])].map((measure) => rowOf(table, measure));
  // The minority's share and the effect of exchange rates may stand on either side of the total.
  const isApart = ({ label }: Row): boolean => /non-?controlling|minority|exchange|currency/i.test(label);
  return table.rows
    .filter(
      (row) => row.shape === "money" && !used.includes(row) && ((row.line > from && row.line < to) || isApart(row)),
    )
    .slice(-20);
}

/** The sums that must hold within one statement. `isDoubtful` marks a figure that may come from the wrong line. */
export function brokenIdentities(
  company: string,
  table: ReadTable,
  isDoubtful: (figure: Figure) => boolean,
): Finding[] {
  const found = (status: Finding["status"], text: string, figures: readonly Figure[]): Finding[] => [
    {
      company,
      kind: "identity",
      status: figures.some(isDoubtful) ? "open" : status,
      text,
      citations: figures.map(citationOf),
    },
  ];
  return table.periods.flatMap((_, column) => {
    const at = (measure: Measure): Figure[] => figuresOf(company, table, measure).slice(column, column + 1);
    const sums = IDENTITIES.flatMap((identity) => {
      const measures = [...identity.plus, ...(identity.minus ? [identity.minus] : [])];
      const [[total], terms] = [at(identity.total), measures.flatMap(at)];
      if (!total || terms.length < measures.length) return [];
      const sum = terms.reduce((all, { measure, value }) => all + (measure === identity.minus ? -value : value), 0);
      const others = otherRows(table, identity).map(
        ({ amounts }) => (amounts[column]?.value ?? 0) * (table.scale ?? 1),
      );
      const slack = terms.length === 1 ? total.step / 2 : ((terms.length + 1) * total.step) / 2;
      if (bridges(total.value - sum, others, slack)) return [];
      const formula = measures.map(
        (each, place) => `${place === 0 ? "" : each === identity.minus ? "less " : "plus "}${MEASURES[each].words}`,
      );
      const text = `${subjectOf(total)} is ${amountWords(total.value)}, but ${formula.join(" ")} is ${amountWords(sum)}.`;
      return found("discrepancy", text, [total, ...terms]);
    });
    const [[each], [net], [shares]] = [at("eps_diluted"), at("net_income"), at("diluted_shares")];
    if (!each || !net || !shares || shares.value === 0) return sums;
    const implied = net.value / shares.value;
    const slack = each.step / 2 + Math.abs(implied) * (PER_SHARE_SLACK + shares.step / shares.value);
    if (Math.abs(implied - each.value) <= slack) return sums;
    const text = `${subjectOf(each)} is ${amountWords(each.value)}, but net income over diluted shares is ${implied.toFixed(2)}. Preferred dividends or several classes of share could account for it.`;
    return [...sums, ...found("open", text, [each, net, shares])];
  });
}
