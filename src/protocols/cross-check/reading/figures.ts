import { sum } from "../../../core/groups.js";
import { multiply } from "../accounts/amounts.js";
import { type FinancialMeasure, listStatementMeasures, MEASURES, normalizeCaption } from "../accounts/measures.js";
import type { Chooser, Citation, Figure } from "../accounts/schema.js";
import type { StatementRow, StatementTable } from "./tables.js";

interface RowChoice {
  readonly row: number;
  readonly by: Chooser;
  /** -1 where the row's tags show that it prints its amounts negated. */
  readonly sign?: number;
}

/** A table, with the row that was chosen for each measure. */
export interface ReadTable extends StatementTable {
  readonly chosen: Readonly<Partial<Record<FinancialMeasure, RowChoice>>>;
}

export function findRow(table: ReadTable, measure: FinancialMeasure): StatementRow | undefined {
  return table.rows[table.chosen[measure]?.row ?? -1];
}

const listValues = (row: StatementRow | undefined): number[] => row?.amounts.map(({ value }) => value) ?? [];

/** Brackets around a tax mean a benefit in some statements and an expense in others. The arithmetic tells which. */
function inferTaxSign(table: ReadTable, tax: StatementRow): number {
  const pretax = listValues(findRow(table, "pretax_income"));
  const below = table.rows.filter(({ line, shape }) => line > tax.line && shape === "money");
  const fits = (sign: number): number =>
    tax.amounts.filter(({ value, step }, column) =>
      below.some(
        (row) => Math.abs((pretax[column] ?? NaN) - sign * value - (row.amounts[column]?.value ?? NaN)) <= step,
      ),
    ).length;
  const worded =
    /(?:benefit|credit)[^(]*\((?:provision|expense|charge)|\((?:provision|expense|charge)[^)]*\)\W*(?:benefit|credit)/i;
  const profits = pretax.length > 0 ? pretax : listValues(findRow(table, "net_income"));
  const follows = sum(tax.amounts.map(({ value }, column) => ((profits[column] ?? 0) > 0 ? Math.sign(value) : 0)));
  return Math.sign(fits(1) - fits(-1)) || (worded.test(tax.label) || follows < 0 ? -1 : 1);
}

function getSign(table: ReadTable, measure: FinancialMeasure, row: StatementRow): number {
  if (measure === "diluted_shares") return 1;
  if (measure === "income_tax") return inferTaxSign(table, row);
  const signs = listValues(row).map(Math.sign);
  if (measure === "cost_of_sales") return sum(signs) < 0 ? -1 : 1;
  const isLoss =
    /\bloss\b/.test(normalizeCaption(row.label)) && !/\b(?:profit|gain|earnings|income(?! tax))\b/i.test(row.label);
  return isLoss && signs.every((sign) => sign >= 0) ? -1 : 1;
}

/** Earnings per share may be in pence or cents. */
function inferPerShareUnit(row: StatementRow | undefined): number {
  return /\b(?:pence|cents)\b/i.test(row?.label ?? "") || /[pc]\)?$/.test(row?.amounts[0]?.printed ?? "") ? 0.01 : 1;
}

/** Headings state the unit of shares in too many ways, so it is worked out from earnings per share. */
function inferSharesScale(table: ReadTable, shares: StatementRow): number | undefined {
  const [net, each] = [listValues(findRow(table, "net_income")), listValues(findRow(table, "eps_diluted"))];
  const unit = (table.scale ?? 1) / inferPerShareUnit(findRow(table, "eps_diluted"));
  const powers = listValues(shares)
    .map((count, column) => ((net[column] ?? NaN) * unit) / (each[column] ?? NaN) / count)
    .map((ratio) => Math.round(Math.log10(Math.abs(ratio)) / 3))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const middle = powers[powers.length >> 1];
  return middle === undefined || middle < 0 ? undefined : 1000 ** middle;
}

/** One figure for each period, in the order of the columns. None if the table has no such line. */
export function readFigures(company: string, table: ReadTable, measure: FinancialMeasure): Figure[] {
  const [row, chosen] = [findRow(table, measure), table.chosen[measure]];
  if (!row || !chosen) return [];
  const { shape } = MEASURES[measure];
  const scale =
    shape === "shares" ? inferSharesScale(table, row) : shape === "money" ? (table.scale ?? 1) : inferPerShareUnit(row);
  if (scale === undefined) return [];
  const sign = chosen.sign ?? getSign(table, measure, row);
  return table.periods.flatMap((period, column) => {
    const amount = row.amounts[column];
    if (!amount) return [];
    const [value, step] = [multiply(sign * amount.value, scale) + 0, multiply(amount.step, scale)];
    return [{ company, measure, period, value, step, by: chosen.by, ...citeCell(table, row, column) }];
  });
}

export function readAllFigures(company: string, table: ReadTable): Figure[] {
  return listStatementMeasures(table.statement).flatMap((measure) => readFigures(company, table, measure));
}

export function citeCell({ file }: StatementTable, { place, label, amounts }: StatementRow, column: number): Citation {
  return { file, place, label, printed: amounts[column]?.printed ?? "" };
}
