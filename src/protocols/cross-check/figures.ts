import { sum } from "../../core/groups.js";
import { times } from "./amounts.js";
import { MEASURES, type Measure, measuresOn, plain } from "./measures.js";
import type { Chooser, Citation, Figure } from "./schema.js";
import type { Row, Table } from "./tables.js";

interface Choice {
  readonly row: number;
  readonly by: Chooser;
  /** -1 where the row's tags show that it prints its amounts negated. */
  readonly sign?: number;
}

/** A table, with the row that was chosen for each measure. */
export interface ReadTable extends Table {
  readonly chosen: Readonly<Partial<Record<Measure, Choice>>>;
}

export function rowOf(table: ReadTable, measure: Measure): Row | undefined {
  return table.rows[table.chosen[measure]?.row ?? -1];
}

const valuesOf = (row: Row | undefined): number[] => row?.amounts.map(({ value }) => value) ?? [];

/** Brackets round a tax mean a benefit in some statements and an expense in others. The arithmetic tells which. */
function taxSign(table: ReadTable, tax: Row): number {
  const pretax = valuesOf(rowOf(table, "pretax_income"));
  const below = table.rows.filter(({ line, shape }) => line > tax.line && shape === "money");
  const fits = (sign: number): number =>
    tax.amounts.filter(({ value, step }, column) =>
      below.some(
        (row) => Math.abs((pretax[column] ?? NaN) - sign * value - (row.amounts[column]?.value ?? NaN)) <= step,
      ),
    ).length;
  const worded =
    /(?:benefit|credit)[^(]*\((?:provision|expense|charge)|\((?:provision|expense|charge)[^)]*\)\W*(?:benefit|credit)/i;
  const profits = pretax.length > 0 ? pretax : valuesOf(rowOf(table, "net_income"));
  const follows = sum(tax.amounts.map(({ value }, column) => ((profits[column] ?? 0) > 0 ? Math.sign(value) : 0)));
  return Math.sign(fits(1) - fits(-1)) || (worded.test(tax.label) || follows < 0 ? -1 : 1);
}

function signOf(table: ReadTable, measure: Measure, row: Row): number {
  if (measure === "diluted_shares") return 1;
  if (measure === "income_tax") return taxSign(table, row);
  const signs = valuesOf(row).map(Math.sign);
  if (measure === "cost_of_sales") return sum(signs) < 0 ? -1 : 1;
  const isLoss = /\bloss\b/.test(plain(row.label)) && !/\b(?:profit|gain|earnings|income(?! tax))\b/i.test(row.label);
  return isLoss && signs.every((sign) => sign >= 0) ? -1 : 1;
}

/** Earnings per share may be in pence or cents. */
function coinOf(row: Row | undefined): number {
  return /\b(?:pence|cents)\b/i.test(row?.label ?? "") || /[pc]\)?$/.test(row?.amounts[0]?.printed ?? "") ? 0.01 : 1;
}

/** Headings say too many things of shares to be trusted, so the unit is the one that fits earnings per share. */
function sharesScale(table: ReadTable, shares: Row): number | undefined {
  const [net, each] = [valuesOf(rowOf(table, "net_income")), valuesOf(rowOf(table, "eps_diluted"))];
  const unit = (table.scale ?? 1) / coinOf(rowOf(table, "eps_diluted"));
  const powers = valuesOf(shares)
    .map((count, column) => ((net[column] ?? NaN) * unit) / (each[column] ?? NaN) / count)
    .map((ratio) => Math.round(Math.log10(Math.abs(ratio)) / 3))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const middle = powers[powers.length >> 1];
  return middle === undefined || middle < 0 ? undefined : 1000 ** middle;
}

/** One figure for each period, in the order of the columns. None if the table has no such line. */
export function figuresOf(company: string, table: ReadTable, measure: Measure): Figure[] {
  const [row, chosen] = [rowOf(table, measure), table.chosen[measure]];
  if (!row || !chosen) return [];
  const { shape } = MEASURES[measure];
  const scale = shape === "shares" ? sharesScale(table, row) : shape === "money" ? (table.scale ?? 1) : coinOf(row);
  if (scale === undefined) return [];
  const sign = chosen.sign ?? signOf(table, measure, row);
  return table.periods.flatMap((period, column) => {
    const amount = row.amounts[column];
    if (!amount) return [];
    const [value, step] = [times(sign * amount.value, scale) + 0, times(amount.step, scale)];
    return [{ company, measure, period, value, step, by: chosen.by, ...citeCell(table, row, column) }];
  });
}

export function allFiguresOf(company: string, table: ReadTable): Figure[] {
  return measuresOn(table.statement).flatMap((measure) => figuresOf(company, table, measure));
}

export function citeCell({ file }: Table, { place, label, amounts }: Row, column: number): Citation {
  return { file, place, label, printed: amounts[column]?.printed ?? "" };
}
