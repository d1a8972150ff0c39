import { groupBy, splitIntoGroups, sum } from "../../../core/groups.js";
import { type FinancialMeasure, listStatementMeasures, MEASURES } from "../accounts/measures.js";
import { isSamePeriod, type Period } from "../accounts/periods.js";
import type { Fact } from "../accounts/schema.js";
import { findRow, type ReadTable } from "../reading/figures.js";
import type { StatementRow } from "../reading/tables.js";

/** The inline XBRL of one file. */
export interface Tags {
  /** Those in the columns of a row, from left to right. */
  on(row: StatementRow): Fact[];
  /** Every tag of the same concept, period, unit and dimensions, itself included. */
  alike(fact: Fact): Fact[];
}

export function indexTags(facts: readonly Fact[], file: string): Tags {
  const own = facts.filter((fact) => fact.tag && fact.file === file);
  const [byLine, byScope] = [groupBy(own, ({ tag }) => tag?.line), groupBy(own, ({ tag }) => tag?.scope)];
  return { on: ({ line }) => byLine.get(line) ?? [], alike: ({ tag }) => byScope.get(tag?.scope) ?? [] };
}

export function isTagged({ rows }: ReadTable, tags: Tags): boolean {
  return rows.some((row) => tags.on(row).length > 0);
}

/** A heading may say only "2024" of a year that ends in February 2025. The tags of most rows give the days. */
function datePeriods({ rows, periods, statement }: ReadTable, tags: Tags): readonly Period[] {
  const sequences = rows
    .map((row) => tags.on(row).map(({ period }) => period))
    .filter(
      (each) =>
        each.length === periods.length && each.every(({ months }) => (months === 0) === (statement === "balance")),
    );
  const [[commonest] = []] = splitIntoGroups(sequences, (each) => JSON.stringify(each)).sort(
    (a, b) => b.length - a.length,
  );
  return periods.map((period, column) => {
    const tagged = commonest?.[column];
    return tagged && Math.abs(tagged.year - period.year) <= 1
      ? { ...period, end: tagged.end, months: tagged.months }
      : period;
  });
}

/** Blank cells give a row too few numbers, and a note's number before them too many. Tags say where each belongs. */
function placeAmounts(row: StatementRow, periods: readonly Period[], tags: Tags): StatementRow {
  const columns = tags.on(row).map(({ period }) => periods.findIndex((each) => isSamePeriod(each, period)));
  const unplaced = row.unplaced?.slice(columns.length === periods.length ? -columns.length : 0) ?? [];
  const isPlaced = columns.length === unplaced.length && new Set([-1, ...columns]).size === unplaced.length + 1;
  if (row.shape !== "money" || !unplaced[0] || !isPlaced) return row;
  const blank = { printed: "blank", value: 0, step: unplaced[0].step };
  return { ...row, unplaced: [], amounts: periods.map((_, column) => unplaced[columns.indexOf(column)] ?? blank) };
}

/** Whether a row prints its tags' signs or their opposites, where two columns or more agree on it. */
function findSign(row: StatementRow, tags: Tags): number | undefined {
  const votes = sum(tags.on(row).map(({ value }, column) => Math.sign(value * (row.amounts[column]?.value ?? 0))));
  return Math.abs(votes) > 1 ? Math.sign(votes) : undefined;
}

function chooseRow(table: ReadTable, measure: FinancialMeasure, tags: Tags): ReadTable["chosen"][FinancialMeasure] {
  const chosen = table.chosen[measure];
  const size = (row: StatementRow): number => (row.shape === "money" ? Math.abs(row.amounts[0]?.value ?? 0) : 0);
  const captioned = chosen?.by === "caption" ? chosen : undefined;
  const groups = MEASURES[measure].concepts.map((group) =>
    [...table.rows.entries()].filter(
      ([, row]) =>
        row.amounts.length > 0 && tags.on(row).some(({ concept, tag }) => !tag?.isPart && group.includes(concept)),
    ),
  );
  const fitting = captioned ? groups[0] : groups.find((rows) => rows.length > 0);
  if (fitting?.some(([row]) => row === chosen?.row)) return chosen;
  // A part of revenue or of its cost may bear the concept of the whole, as a bank's fees do.
  const isOfPart = [findRow(table, measure) ?? []]
    .flat()
    .flatMap(tags.on)
    .some(({ tag }) => tag?.isPart);
  if (captioned && !isOfPart && (measure === "revenue" || measure === "cost_of_sales")) return captioned;
  const [at, row] = fitting?.sort(([, a], [, b]) => size(b) - size(a))[0] ?? [];
  if (at === undefined || !row) return captioned;
  // A young company's only revenue heads its statement, and may be less than its expenses.
  const isOnly = at === 0 && fitting?.length === 1;
  const isWhole =
    measure !== "revenue" ||
    isOnly ||
    /^total (?:net )?revenue/i.test(row.label) ||
    table.rows.every((other) => size(other) <= size(row));
  return isWhole ? { row: at, by: "reviewer" } : captioned;
}

/** Takes from a table's tags the days of its columns, and the row of each measure. */
export function followTags(read: ReadTable, tags: Tags): ReadTable {
  const periods = datePeriods(read, tags);
  const table = { ...read, periods, rows: read.rows.map((row) => placeAmounts(row, periods, tags)) };
  const chosen = (table.statement ? listStatementMeasures(table.statement) : []).flatMap((measure) => {
    const choice = chooseRow(table, measure, tags);
    const row = measure === "income_tax" && table.rows[choice?.row ?? -1];
    return choice ? [[measure, { ...choice, ...(row && { sign: findSign(row, tags) }) }]] : [];
  });
  return { ...table, chosen: Object.fromEntries(chosen) };
}

/** What the XBRL says of each measure: the tag on its row. The same concept in a note may mean a part of it. */
export function listMeasured(table: ReadTable, tags: Tags): Fact[] {
  return listStatementMeasures(table.statement).flatMap((measure) => {
    const row = findRow(table, measure);
    return row ? tags.on(row).map((fact) => ({ ...fact, measure })) : [];
  });
}
