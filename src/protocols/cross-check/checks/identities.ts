import { sum } from "../../../core/groups.js";
import { type FinancialMeasure, MEASURES } from "../accounts/measures.js";
import { type Citation, type CrossCheckFinding, type Figure, toCitation } from "../accounts/schema.js";
import { describeAmount, describeSubject, describeWhen } from "../accounts/words.js";
import { citeCell, findRow, type ReadTable, readFigures } from "../reading/figures.js";
import type { StatementRow } from "../reading/tables.js";
import { canCloseGap } from "./sums.js";

interface Identity {
  readonly total: FinancialMeasure;
  readonly plus: readonly FinancialMeasure[];
  readonly minus?: FinancialMeasure;
  /** The lines between these two may account for a difference, as minority interests and discontinued operations do. */
  readonly between?: readonly [FinancialMeasure, FinancialMeasure];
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

/** Preferred dividends and convertible debt set earnings per share a little apart from net income. */
const PER_SHARE_SLACK = 0.05;

function listBridgingRows(table: ReadTable, { between, total, plus, minus }: Identity): StatementRow[] {
  if (!between) return [];
  const [from = 0, to = 0] = between.map((measure) => findRow(table, measure)?.line ?? 0);
  const used = [total, ...plus, ...(minus ? [minus] : [])].map((measure) => findRow(table, measure));
  // The minority's share and the effect of exchange rates may stand on either side of the total.
  const isApart = ({ label }: StatementRow): boolean =>
    /non-?controlling|minority|exchange|currency|discontinued|held.for.sale/i.test(label);
  return table.rows
    .filter(
      (row) => row.shape === "money" && !used.includes(row) && ((row.line > from && row.line < to) || isApart(row)),
    )
    .slice(-20);
}

/**
 * The sums that must hold within one statement. `isDoubtful` marks a figure that may come from the wrong line, and
 * `isSound` one that the statement's own subtotals bear out, however many lines stand between it and the total.
 */
export function checkIdentities(
  company: string,
  table: ReadTable,
  isDoubtful: (figure: Figure) => boolean,
  isSound: (cell: Citation) => boolean,
): CrossCheckFinding[] {
  return table.periods.flatMap((_, column) =>
    IDENTITIES.flatMap((identity): CrossCheckFinding[] => {
      const at = (measure: FinancialMeasure): Figure[] =>
        readFigures(company, table, measure).slice(column, column + 1);
      const measures = [...identity.plus, ...(identity.minus ? [identity.minus] : [])];
      const [[total], terms] = [at(identity.total), measures.flatMap(at)];
      if (!total || terms.length < measures.length) return [];
      const figures = [total, ...terms];
      if (identity.between && figures.every(isSound)) return [];
      const added = terms.reduce((all, { measure, value }) => all + (measure === identity.minus ? -value : value), 0);
      const others = listBridgingRows(table, identity)
        .flatMap(({ amounts, unplaced = [] }) => amounts[column] ?? unplaced)
        .map(({ value }) => value * (table.scale ?? 1));
      const slack = terms.length === 1 ? total.step / 2 : ((terms.length + 1) * total.step) / 2;
      if (canCloseGap(total.value - added, others, slack)) return [];
      const formula = measures.map(
        (each, place) => `${place === 0 ? "" : each === identity.minus ? "less " : "plus "}${MEASURES[each].words}`,
      );
      const text = `${describeSubject(total)} is ${describeAmount(total.value)}, but ${formula.join(" ")} is ${describeAmount(added)}.`;
      const status = figures.some(isDoubtful) ? "open" : "discrepancy";
      return [{ company, kind: "identity", status, text, citations: figures.map(toCitation) }];
    }),
  );
}

/** Earnings over shares in each column, and how many times further than rounding allows the printed figure lies. */
function divide(
  each: StatementRow,
  earnings: StatementRow,
  shares: StatementRow,
): { implied: number; off: number; share: number }[] {
  const ratios = earnings.amounts.map(({ value }, column) => Math.abs(value / (shares.amounts[column]?.value ?? NaN)));
  // Shares may be in another unit than money, and earnings per share in cents.
  const powers = ratios.map((ratio, column) => Math.log10(Math.abs(each.amounts[column]?.value ?? NaN) / ratio));
  const unit = 10 ** Math.round(powers.filter(Number.isFinite).sort((a, b) => a - b)[powers.length >> 1] ?? 0);
  return each.amounts.map(({ value, step }, column) => {
    const implied = (ratios[column] ?? NaN) * unit;
    const blur = sum(
      [earnings, shares].map(
        ({ amounts }) => Math.abs((amounts[column]?.step ?? 0) / (amounts[column]?.value ?? 0)) / 2,
      ),
    );
    const gap = Math.abs(implied - Math.abs(value));
    const rounding = step / 2 + implied * blur;
    return { implied: implied * Math.sign(value), off: gap / rounding, share: (gap - rounding) / implied };
  });
}

/**
 * Each figure per share against the earnings and shares that fit it best, since preferred dividends or discontinued
 * operations may come between it and net income. It is questioned where it alone of the columns does not follow from
 * them, or where the diluted figure is far from every quotient.
 */
export function checkPerShare(company: string, table: ReadTable): CrossCheckFinding[] {
  const read = table.rows.filter(({ amounts }) => amounts.length > 0);
  const from =
    (findRow(table, "income_tax") ?? findRow(table, "pretax_income"))?.line ??
    (findRow(table, "net_income")?.line ?? Infinity) - 1;
  const numerators = read.filter(
    ({ shape, line, label }) => shape === "money" && line > from && /income|earnings|loss|profit/i.test(label),
  );
  const isDiluted = ({ label }: StatementRow): boolean => /dilut/i.test(label);
  const findings = read.flatMap((each): CrossCheckFinding[] => {
    if (each.shape !== "per-share" || /dividend|continu/i.test(each.label)) return [];
    const counts = read.filter((row) => row.shape === "shares" && isDiluted(row) === isDiluted(each));
    const [best] = numerators
      .flatMap((earnings) => counts.map((shares) => ({ earnings, shares, columns: divide(each, earnings, shares) })))
      .map((fit) => ({
        ...fit,
        misses: fit.columns.filter(({ off }) => !(off <= 1)).length,
        distance: sum(fit.columns.map(({ share }) => Math.max(0, share))),
      }))
      .sort((a, b) => a.misses - b.misses || a.distance - b.distance);
    if (!best) return [];
    const isAlone = best.misses === 1 && table.periods.length > 2;
    const column = best.columns.findIndex(
      ({ off, share }) => (isAlone && off > 2) || (each === findRow(table, "eps_diluted") && share > PER_SHARE_SLACK),
    );
    const [period, quotient] = [table.periods[column], best.columns[column]];
    if (!period || !quotient) return [];
    const name = each === findRow(table, "eps_diluted") ? "Diluted earnings per share" : `“${each.label}”`;
    const text = `${name} ${describeWhen(period)} is ${each.amounts[column]?.printed}, but “${best.earnings.label}” over the shares is ${quotient.implied.toFixed(2)}. Preferred dividends, convertible debt or several classes of share could account for it.`;
    const citations = [each, best.earnings, best.shares].map((row) => citeCell(table, row, column));
    return [{ company, kind: "identity", status: "open", text, citations }];
  });
  // One cause sets the basic and the diluted figure apart alike.
  return findings.slice(-1);
}
