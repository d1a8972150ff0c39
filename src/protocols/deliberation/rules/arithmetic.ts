import { sum } from "../../../core/groups.js";
import { findFigures } from "../../../mind/figures.js";

/** Products to be added up, and what the document says that they come to. */
export interface Sum {
  readonly terms: readonly (readonly number[])[];
  readonly stated: number;
}

/** Factors that a document need not state: the units of the calendar. */
const CALENDAR = [1, 4, 7, 12, 24, 52, 60, 365];

/** However round a figure is, it is not a rounding of one that is further away than this. */
const MOST_ROUNDING = 0.05;

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 4 });

function isClose(one: number, other: number): boolean {
  return Math.abs(one - other) <= 1e-9 * Math.abs(other);
}

/** A figure may be used in thousands or millions, or as a percentage, a rise or a cut. */
function listReadings(figure: number): number[] {
  return [figure, figure / 1e3, figure / 1e6, figure * 1e3, figure / 100, 1 + figure / 100, 1 - figure / 100];
}

/** Half of the last place that the figure gives: 50 for 1,200, and 0.05 for 3.4. */
function measureRounding(stated: number): number {
  const [digits = "", exponent] = Math.abs(stated).toExponential().split("e");
  const place = Number(exponent) - (digits.split(".")[1]?.length ?? 0);
  return Math.min(10 ** place / 2, Math.abs(stated) * MOST_ROUNDING);
}

/** The working of a sum that is wrong. Null if it holds, or if it uses a figure that the quoted text lacks. */
export function findWrongSum({ terms, stated }: Sum, quoted: string): string | null {
  const readings = findFigures(quoted).flatMap(({ value }) => listReadings(value));
  const isQuoted = (figure: number): boolean => readings.some((reading) => isClose(Math.abs(figure), reading));
  const isGrounded = (factors: readonly number[]): boolean =>
    factors.some(isQuoted) && factors.every((factor) => isQuoted(factor) || CALENDAR.includes(Math.abs(factor)));
  if (terms.flat().length < 2 || !isQuoted(stated) || !terms.every(isGrounded)) return null;

  const result = sum(terms.map((factors) => factors.reduce((product, factor) => product * factor, 1)));
  if (isClose(result, stated) || Math.abs(result - stated) <= measureRounding(stated)) return null;
  const working = terms.map((factors) => factors.map(NUMBERS.format).join(" × ")).join(" + ");
  return `${working.replaceAll("+ -", "− ")} = ${NUMBERS.format(result)} ≠ ${NUMBERS.format(stated)}`;
}
