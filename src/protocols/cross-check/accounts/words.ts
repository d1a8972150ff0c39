import { capitalised } from "../../../core/language.js";
import { MEASURES } from "./measures.js";
import { describePeriod } from "./periods.js";
import type { Figure } from "./schema.js";

const UNITS = [
  [1e6, " million"],
  [1e3, " thousand"],
] as const;

/** In the largest unit that loses no digit: "1,204.5 million", "6.08". */
export function describeAmount(value: number): string {
  const [unit, name] = UNITS.find(
    ([size]) => Math.abs(value) >= size && value % (size / 1000) === 0 && value % 100 === 0,
  ) ?? [1, ""];
  const minimumFractionDigits = Number.isInteger(value) ? 0 : 2;
  return `${(value / unit).toLocaleString("en", { minimumFractionDigits, maximumFractionDigits: 4 })}${name}`;
}

export function describePercent(share: number): string {
  return `${Math.round(100 * share) + 0}%`;
}

/** "Revenue for 2024", "Total assets at 2024-12-31". */
export function describeSubject({ measure, period }: Pick<Figure, "measure" | "period">): string {
  return `${capitalised(MEASURES[measure].words)} ${describeWhen(period)}`;
}

export function describeWhen(period: Figure["period"]): string {
  return `${period.months === 0 ? "at" : "for"} ${describePeriod(period)}`;
}
