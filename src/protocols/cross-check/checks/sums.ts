import { sum } from "../../../core/groups.js";
import { multiply } from "../accounts/amounts.js";
import type { Citation, CrossCheckFinding } from "../accounts/schema.js";
import { describeAmount, describeWhen } from "../accounts/words.js";
import { citeCell, type ReadTable } from "../reading/figures.js";
import type { StatementRow } from "../reading/tables.js";

/** A row that is the sum of the rows above it, in every column or in all but one. */
interface Sum {
  readonly total: StatementRow;
  readonly terms: readonly StatementRow[];
  /** The total less its terms, in each column. */
  readonly gaps: readonly number[];
  /** The columns whose gap is more than rounding. */
  readonly misses: readonly number[];
  /** The odds against the other columns adding up by chance. */
  readonly odds: number;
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

const getValue = (row: StatementRow, column: number): number => row.amounts[column]?.value ?? NaN;
const getStep = (row: StatementRow, column: number): number => row.amounts[column]?.step ?? 1;

/** Whether a few of the values, each with either sign, close a gap. */
export function canCloseGap(gap: number, values: readonly number[], slack: number, most = 3): boolean {
  if (Math.abs(gap) <= slack) return true;
  return (
    most > 0 &&
    values.some((value, at) =>
      [value, -value].some((each) => canCloseGap(gap - each, values.slice(at + 1), slack, most - 1)),
    )
  );
}

/** The likeliest first: all added, deductions that say so, all taken from the first, and then the rest. */
function listSigns(terms: readonly StatementRow[], isFree: boolean): number[][] {
  const added = terms.map(() => 1);
  const worded = terms.map(({ label }) => (/^less\b|treasury|accumulated dep|allowance/i.test(label) ? -1 : 1));
  if (!isFree) return [added, worded];
  const choices = terms.length <= MOST_FREELY_SIGNED ? 2 ** (terms.length - 1) : 0;
  const free = Array.from({ length: choices }, (_, bits) => terms.map((_, at) => (((2 * bits) >> at) & 1 ? -1 : 1)));
  return [added, worded, terms.map((_, at) => (at === 0 ? 1 : -1)), ...free];
}

/** How far rounding each term and the total could set them apart. */
const computeSlack = ({ total, terms }: Pick<Sum, "total" | "terms">, column: number): number =>
  ((terms.length + 1) / 2) * getStep(total, column);

function addUp(total: StatementRow, terms: readonly StatementRow[], signs: readonly number[]): Sum {
  const gaps = total.amounts.map(({ value }, column) =>
    Number((value - sum(terms.map((row, at) => (signs[at] ?? 1) * getValue(row, column)))).toFixed(6)),
  );
  const misses = [...gaps.keys()].filter(
    (column) => Math.abs(gaps[column] ?? 0) > computeSlack({ total, terms }, column),
  );
  const odds = total.amounts.reduce((all, { value, step }, column) => {
    const window = step + 4 * Math.abs(gaps[column] ?? 0);
    return misses.includes(column) ? all : all * Math.max(1, Math.abs(value) / window);
  }, 1);
  return { total, terms, gaps, misses, odds };
}

function findSum(total: StatementRow, open: readonly StatementRow[], table: ReadTable): Sum | undefined {
  const isTotal = TOTAL.test(total.label) || Object.values(table.chosen).some(({ row }) => table.rows[row] === total);
  const isFree = isTotal && table.statement !== "balance" && table.statement !== "cashflow";
  const sums = open
    .slice(-MOST_TERMS)
    .map((_, at) => open.slice(-1 - at))
    .filter((terms) => terms.every(({ amounts }) => amounts.length > 0))
    .flatMap((terms) => listSigns(terms, isFree).map((signs) => addUp(total, terms, signs)))
    .sort((a, b) => b.odds - a.odds);
  // A line that begins "Total" is known to be a sum, so less is asked of its figures.
  const isCertain = /^total\b/i.test(total.label);
  const needed = (isCertain ? ODDS / 10 : ODDS) * sums.length;
  const whole = sums.find(
    ({ misses, odds }) => misses.length === 0 && odds > (isCertain ? 1 : isTotal ? sums.length : needed),
  );
  if (whole || !isTotal) return whole;
  const near = sums.find(({ misses, terms, odds }) => misses.length === 1 && terms.length > 1 && odds >= needed);
  return near && !isExcused(near, open, table) ? near : undefined;
}

/** Whether a miss may be our own error: a row that is tiny in the other columns, or unread, may belong to the sum. */
function isExcused(near: Sum, open: readonly StatementRow[], { rows }: ReadTable): boolean {
  const { total, terms, gaps } = near;
  const [column = 0] = near.misses;
  if (open.at(-terms.length - 1)?.amounts.length === 0) return true;
  const isSlight = (row: StatementRow): boolean =>
    gaps.every((gap, at) => at === column || Math.abs(getValue(row, at)) <= 2 * Math.abs(gap));
  const changes = rows
    .filter((row) => row !== total && isSlight(row))
    .map((row) => getValue(row, column) * (terms.includes(row) ? 2 : 1));
  return canCloseGap(gaps[column] ?? 0, changes.slice(0, 20), computeSlack(near, column), 2);
}

/** Learns a statement's sums from its own figures. Once a total is found, it stands for its terms in the totals below. */
function findSums(table: ReadTable): Sum[] {
  const open: StatementRow[] = [];
  return table.rows.flatMap((row) => {
    if (row.shape !== "money") return [];
    const found = row.amounts.length > 0 ? findSum(row, open, table) : undefined;
    open.splice(open.length - (found?.terms.length ?? 0), Infinity, row);
    return found ?? [];
  });
}

/** The sums that fail in one column, and the cells of those that hold. */
export function checkSums(
  company: string,
  tables: readonly ReadTable[],
): { findings: CrossCheckFinding[]; sound: Citation[] } {
  const all = tables.flatMap((table) =>
    findSums(table).flatMap(({ total, terms, gaps, misses }) =>
      table.periods.map((period, column) => ({
        ...{ table, period, column, total, gap: gaps[column] ?? 0, isMiss: misses.includes(column) },
        cells: [total, ...terms].map((row) => citeCell(table, row, column)),
      })),
    ),
  );
  const isLoneSlip = ({ table, column }: (typeof all)[number]): boolean => {
    const others = all.filter((each) => each.table !== table || each.column !== column);
    return others.length >= FEWEST_EXACT && others.every(({ gap }) => gap === 0);
  };
  const failing = all.filter((each) => each.isMiss || (each.gap !== 0 && isLoneSlip(each)));
  const findings = failing.map(({ table, period, column, total, gap, isMiss, cells }): CrossCheckFinding => {
    const [stated, added] = [0, gap].map((less) =>
      describeAmount(multiply(getValue(total, column) - less, table.scale ?? 1)),
    );
    const isSlight = !isMiss && Math.abs(gap) <= getStep(total, column);
    const why = isSlight
      ? "That could be rounding, but the other sums are exact."
      : "They add up in the other columns.";
    const text = `“${total.label}” ${describeWhen(period)} is ${stated}, but the lines above it come to ${added}. ${why}`;
    return { company, kind: "identity", status: isSlight ? "open" : "discrepancy", text, citations: cells };
  });
  return { findings, sound: all.flatMap((each) => (failing.includes(each) ? [] : each.cells)) };
}
