import type { Complain, Path } from "../../../core/format.js";
import type { Topic } from "../../../mind/topic.js";
import { tidy } from "../rules/briefs.js";

const MOST_STEPS = 1000;
const FIGURES = new Intl.NumberFormat("en-GB", { useGrouping: "min2", maximumFractionDigits: 9 });

/** Every value of a range, both ends included. A `label` tells its words from those of another range. */
export function buildOptions(
  { from, to, step, unit }: NonNullable<Topic["range"]>,
  label: string | undefined,
  path: Path,
  complain: Complain,
): Record<string, string> {
  const steps = Math.ceil(tidy((to - from) / step));
  if (from >= to) {
    complain(path, `This range runs from ${from} to ${to}.`, 'Make "from" the lower number, and "to" the higher.');
  } else if (steps > MOST_STEPS) {
    complain(path, `This range has ${steps} steps.`, `Keep at most ${MOST_STEPS}, with a larger "step".`);
  }
  const inner = Array.from({ length: steps > MOST_STEPS ? 1 : Math.max(steps, 1) }, (_, at) => tidy(from + at * step));
  return Object.fromEntries(
    [...inner, to].map((value) => [value, formatAmount(value, unit) + (label ? ` (${label})` : "")]),
  );
}

function formatAmount(value: number, unit = ""): string {
  if (/^\p{Sc}$/u.test(unit)) return `${value < 0 ? "-" : ""}${unit}${FIGURES.format(Math.abs(value))}`;
  return `${FIGURES.format(value)}${unit.startsWith("%") ? "" : " "}${unit}`.trimEnd();
}

/** The number that a text is, with or without commas between its thousands. */
export function readNumber(typed: string): number | undefined {
  const digits = typed.trim().replace(/(?<=\d),(?=\d{3}\b)/g, "");
  return digits !== "" && Number.isFinite(Number(digits)) ? Number(digits) : undefined;
}
