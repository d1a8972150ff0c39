import { sum } from "../../core/groups.js";
import { times } from "./amounts.js";
import { citeCell, type ReadTable } from "./figures.js";
import type { Citation, Finding } from "./schema.js";
import type { Row } from "./tables.js";
import { amountWords, whenWords } from "./words.js";

/** A row that is the sum of the rows above it, in every column or in all but one. */
interface Sum {
  readonly total: Row;
  readonly terms: readonly Row[];
  /** The total less its terms, in each column. */
  readonly gaps: readonly number[];
  /** The columns whose gap is more than rounding. */
  readonly misses: readonly number[];
}

const TOTAL =
  /^(?:total|net|gross)\b|\b(?:income|loss|earnings|profit|margin|activities|end(?:ing)?|in cash|total)\b|, net$/i;
const MOST_TERMS = 40;
/** Only in a short sum is every choice of signs tried: a long one could be made to give anything. */
const MOST_FREELY_SIGNED = 6;
/** How many times likelier than chance the columns that add up must be, before the one that does not is reported. */
const ODDS = 100;
/** With this many sums exact, a report is taken to be one whose rounded lines add up. */
const FEWEST_EXACT = 20;

const valueAt = (row: Row, column: number): number => row.amounts[column]?.value ?? NaN;
const stepAt = (row: Row, column: number): number => row.amounts[column]?.step ?? 1;

/** Whether a few of the values, each with either sign, close a gap. */
export function bridges(gap: number, values: readonly number[], slack: number, most = 3): boolean {
  if (Math.abs(gap) <= slack) return true;
  return (
    most > 0 &&
    values.some((value, at) =>
      [value, -value].some((each) => bridges(gap - each, values.slice(at + 1), slack, most - 1)),
    )
  );
}

/** The likeliest first: all added, deductions that say so, all taken from the first, and then the rest. */
function listSigns(terms: readonly Row[], isFree: boolean): number[][] {
  const added = terms.map(() => 1);
  const worded = terms.map(({ label }) => (/^less\b|treasury|accumulated dep|allowance/i.test(label) ? -1 : 1));
  if (!isFree) return [added, worded];
  const choices = terms.length <= MOST_FREELY_SIGNED ? 2 ** (terms.length - 1) : 0;
  const free = Array.from({ length: choices }, (_, bits) => terms.map((_, at) => (((2 * bits) >> at) & 1 ? -1 : 1)));
  return [added, worded, terms.map((_, at) => (at === 0 ? 1 : -1)), ...free];
}

function findSum(total: Row, open: readonly Row[], table: ReadTable): Sum | undefined {
  const columns = [...table.periods.keys()];
  const isTotal = TOTAL.test(total.label) || Object.values(table.chosen).some(({ row }) => table.rows[row] === total);
  const sums = open.slice(-MOST_TERMS).flatMap((_, at) => {
    const terms = open.slice(-1 - at);
    if (terms.some(({ amounts }) => amounts.length === 0)) return [];
    return listSigns(terms, isTotal && table.statement !== "balance" && table.statement !== "cashflow").map(
      (signs): Sum => {
        const gaps = columns.map((column) => {
          const gap = valueAt(total, column) - sum(terms.map((row, at) => (signs[at] ?? 1) * valueAt(row, column)));
          return Number(gap.toFixed(6));
        });
        const slack = (column: number): number => Math.min(2, terms.length / 2) * stepAt(total, column);
        return { total, terms, gaps, misses: columns.filter((column) => Math.abs(gaps[column] ?? 0) > slack(column)) };
      },
    );
  });
  const odds = ({ gaps, misses }: Sum): number =>
    columns
      .filter((column) => !misses.includes(column))
      .map(
        (column) =>
          Math.abs(valueAt(total, column)) /
          stepAt(total, column) /
          (1 + (4 * Math.abs(gaps[column] ?? 0)) / stepAt(total, column)),
      )
      .reduce((all, each) => all * Math.max(1, each), 1);
  const closest = (some: Sum[]): Sum | undefined => some.sort((a, b) => odds(b) - odds(a))[0];
  const whole = closest(
    sums.filter((each) => each.misses.length === 0 && (isTotal || odds(each) >= ODDS * sums.length)),
  );
  if (whole || !isTotal) return whole && odds(whole) > 1 ? whole : undefined;
  // A line that begins "Total" is known to be a sum, so less is asked of the other columns.
  const needed = /^total\b/i.test(total.label) ? (ODDS * sums.length) / 10 : ODDS * sums.length;
  const near = closest(
    sums.filter((each) => each.misses.length === 1 && each.terms.length > 1 && odds(each) >= needed),
  );
  return near && !isExcused(near, open, table) ? near : undefined;
}

/** The other columns cannot show whether a row belongs to a sum, or its sign, if it is empty in them or was not read. */
function isExcused(
  { total, terms, gaps, misses: [column = 0] }: Sum,
  open: readonly Row[],
  { rows }: ReadTable,
): boolean {
  if (open.at(-terms.length - 1)?.amounts.length === 0) return true;
  const lone = rows.filter(
    (row) =>
      row !== total &&
      row.amounts.length > 0 &&
      row.amounts.every(({ value }, at) => (value === 0) !== (at === column)),
  );
  const changes = lone.map((row) => valueAt(row, column) * (terms.includes(row) ? 2 : 1));
  return bridges(gaps[column] ?? 0, changes.slice(0, 20), stepAt(total, column) / 2, 2);
}

/** Learns a statement's sums from its own figures. Once a total is found, it stands for its terms in the totals below. */
function findSums(table: ReadTable): Sum[] {
  const open: Row[] = [];
  return table.rows.flatMap((row) => {
    if (row.shape !== "money") return [];
    const found = row.amounts.length > 0 ? findSum(row, open, table) : undefined;
    open.splice(open.length - (found?.terms.length ?? 0), Infinity, row);
    return found ?? [];
  });
}

/** The sums that fail in one column, and the cells of those that hold. */
export function checkSums(company: string, tables: readonly ReadTable[]): { findings: Finding[]; sound: Citation[] } {
  const all = tables.flatMap((table) =>
    findSums(table).flatMap(({ total, terms, gaps, misses }) =>
      table.periods.map((period, column) => ({
        ...{ table, period, column, total, gap: gaps[column] ?? 0, isMiss: misses.includes(column) },
        cells: [total, ...terms].map((row) => citeCell(table, row, column)),
      })),
    ),
  );
  const isLoneSlip = ({ table, column }: (typeof all)[number]): boolean => {
    const others = all.filter(
      (each) => each.table.file === table.file && (each.table !== table || each.column !== column),
    );
    return others.length >= FEWEST_EXACT && others.every(({ gap }) => gap === 0);
  };
  const failing = all.filter((each) => each.isMiss || (each.gap !== 0 && isLoneSlip(each)));
  const findings = failing.map(({ table, period, column, total, gap, isMiss, cells }): Finding => {
    const [stated, added] = [0, gap].map((less) => amountWords(times(valueAt(total, column) - less, table.scale ?? 1)));
    const why = isMiss
      ? "They add up in the other columns."
      : "That could be rounding, but the file's other sums are exact.";
    const text = `“${total.label}” ${whenWords(period)} is ${stated}, but the lines above it come to ${added}. ${why}`;
    return { company, kind: "identity", status: isMiss ? "discrepancy" : "open", text, citations: cells };
  });
  return { findings, sound: all.flatMap((each) => (failing.includes(each) ? [] : each.cells)) };
}
