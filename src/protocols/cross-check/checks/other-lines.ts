import { splitIntoGroups } from "../../../core/groups.js";
import { agree, multiply } from "../accounts/amounts.js";
import { isSamePeriod } from "../accounts/periods.js";
import { type CrossCheckFinding, type Fact, toCitation } from "../accounts/schema.js";
import { describeAmount, describeWhen } from "../accounts/words.js";
import type { ReadTable } from "../reading/figures.js";
import { isOwnXbrl, toStatedNumber } from "./sources.js";

/** The odds against a line's other columns matching a concept by chance must be at least this. */
const LEAST_ODDS = 1000;

/**
 * Checks the lines that are no measure against the filing's own XBRL. A line is known by its values: if a concept has
 * them in all columns but one, and none has them all, that column differs. Signs are not compared, since a statement
 * prints as negative many amounts that XBRL holds as positive.
 */
export function checkOtherLines(company: string, table: ReadTable, facts: readonly Fact[]): CrossCheckFinding[] {
  const { file, periods, rows, scale, chosen } = table;
  const own = facts.filter((fact) => !fact.tag && isOwnXbrl(fact, file));
  const concepts = splitIntoGroups(own, ({ concept }) => concept)
    .map((all) => periods.map((period) => all.filter((fact) => isSamePeriod(fact.period, period))))
    .filter((columns) => columns.some((column) => column.length > 0));
  const taken = Object.values(chosen).map(({ row }) => row);
  return rows.flatMap(({ amounts, shape, place, label }, row): CrossCheckFinding[] => {
    const unit = shape === "per-share" ? 1 : scale;
    if (taken.includes(row) || shape === "shares" || !unit) return [];
    const cells = amounts.map(({ value, step }) => ({
      value: multiply(Math.abs(value), unit),
      step: multiply(step, unit),
    }));
    const misses = concepts.map((columns) =>
      cells.flatMap((cell, column) => {
        const given = columns[column] ?? [];
        const fits =
          given.length === 0
            ? cell.value === 0
            : given.some((fact) => agree({ value: Math.abs(fact.value), step: fact.step }, cell));
        return fits ? [] : [{ column, fact: given[0] }];
      }),
    );
    if (misses.some((each) => each.length === 0)) return [];
    const isBeyondChance = (column: number): boolean =>
      cells.reduce((odds, { value, step }, at) => (at === column ? odds : odds * Math.max(1, value / step)), 1) >=
      LEAST_ODDS;
    const { column = -1, fact } =
      misses.find(([first, second]) => first?.fact && !second && isBeyondChance(first.column))?.[0] ?? {};
    const [period, cell, amount] = [periods[column], cells[column], amounts[column]];
    if (!fact || !period || !cell || !amount) return [];
    const text = `“${label}” ${describeWhen(period)} is ${describeAmount(cell.value)} in ${file}, and ${describeAmount(Math.abs(fact.value))} in ${fact.file}. The line's other columns agree.`;
    const citations = [{ file, place, label, printed: amount.printed }, toCitation(toStatedNumber(fact))];
    return [{ company, kind: "mismatch", status: "discrepancy", text, citations }];
  });
}
