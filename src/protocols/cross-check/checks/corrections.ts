import { listStatementMeasures, MEASURES } from "../accounts/measures.js";
import type { Fact, Figure } from "../accounts/schema.js";
import { type ReadTable, readAllFigures, readFigures } from "../reading/figures.js";
import { confirms, listXbrlSources, pickDecidingSources } from "./sources.js";

/** How many of the figures the XBRL confirms. Zeros are left out, since they would fit any unit. */
function countConfirmed(figures: readonly Figure[], facts: readonly Fact[]): number {
  return figures.filter(
    (figure) =>
      figure.value !== 0 &&
      pickDecidingSources(listXbrlSources(facts, figure.measure, figure.period), figure.file).some((each) =>
        confirms(each, figure),
      ),
  ).length;
}

/** The first of the readings that the XBRL confirms most. */
function pickBest<T>(readings: readonly [T, ...T[]], score: (reading: T) => number): T {
  const scores = readings.map(score);
  return readings[scores.indexOf(Math.max(...scores))] ?? readings[0];
}

/** Some companies name a year for its start: their "2023" ends in February 2024. The facts are then named likewise. */
export function alignFiscalYears(facts: readonly Fact[], figures: readonly Figure[]): readonly Fact[] {
  const undated = figures.filter(({ period }) => !period.end);
  const earlier = facts.map((fact) => ({ ...fact, period: { ...fact.period, year: fact.period.year - 1 } }));
  const endsEarly = facts.some(({ period }) => period.months === 12 && /-0[1-3]-/.test(period.end ?? ""));
  return endsEarly ? pickBest([facts, earlier], (each) => countConfirmed(undated, each)) : facts;
}

/** Gives a table that states no unit the one that the XBRL confirms. */
export function supplyUnit(company: string, read: ReadTable, facts: readonly Fact[]): ReadTable {
  const inUnit = (scale: number): ReadTable => ({ ...read, scale });
  const fit = (each: ReadTable): number =>
    countConfirmed(
      readAllFigures(company, each).filter(({ measure }) => each.scale && MEASURES[measure].shape === "money"),
      facts,
    );
  return read.scale ? read : pickBest([read, ...[1, 1e3, 1e6, 1e9].map(inUnit)], fit);
}

/**
 * Moves a measure that fits the XBRL in no period to a line that fits it in every one. This corrects an executor's
 * wrong choice of line, and cannot hide a misprint.
 */
export function moveMeasures(company: string, read: ReadTable, facts: readonly Fact[]): ReadTable {
  let table = read;
  for (const measure of listStatementMeasures(table.statement)) {
    if (table.periods.some((period) => listXbrlSources(facts, measure, period).length === 0)) continue;
    if (countConfirmed(readFigures(company, table, measure), facts) > 0) continue;
    const moved = table.rows.flatMap(({ shape }, row): ReadTable[] =>
      shape === MEASURES[measure].shape
        ? [{ ...table, chosen: { ...table.chosen, [measure]: { row, by: "reviewer" } } }]
        : [],
    );
    // With one column, a misprinted total would be exchanged for any other line that holds the right number.
    if (table.periods.length < 2 && table.chosen[measure]?.by === "caption") continue;
    table =
      moved.find((each) => countConfirmed(readFigures(company, each, measure), facts) === table.periods.length) ??
      table;
  }
  return table;
}
