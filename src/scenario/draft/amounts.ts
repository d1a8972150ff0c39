import { findFigures } from "../../mind/figures.js";
import { NUMERAL } from "./screen.js";

const STEPS = 4;

/** The options' amounts, if each has a different one in the same unit. */
export function readAmounts(options: readonly string[]): number[] | undefined {
  const figures = options.map(findFigures).flatMap((found) => (found.length === 1 ? found : []));
  const amounts = figures.map(({ value }) => value);
  const isScale = new Set(figures.map(({ unit }) => unit)).size === 1 && new Set(amounts).size === options.length;
  return isScale ? amounts : undefined;
}

/** Even steps between the least amount and the greatest. A small model lists the user's limit as the option between. */
export function spaceEvenly(options: readonly string[]): string[] {
  const amounts = readAmounts(options) ?? [];
  const [least, most] = [Math.min(...amounts), Math.max(...amounts)];
  const [first = "", last = ""] = [least, most].map((amount) => options[amounts.indexOf(amount)]);
  if (findFigures(last.match(NUMERAL)?.[0] ?? "")[0]?.value !== most) return [...options];
  const grain = Math.max(10 ** Math.floor(Math.log10((most - least) / STEPS)), Number(amounts.every(Number.isInteger)));
  const between = Array.from({ length: STEPS - 1 }, (_, at) => least + ((at + 1) * (most - least)) / STEPS)
    .map((amount) => Number((Math.round(amount / grain) * grain).toPrecision(12)))
    .filter((amount) => amount > least && amount < most);
  const write = (amount: number): string => (/\d,\d{3}/.test(last) ? amount.toLocaleString("en") : String(amount));
  return [first, ...[...new Set(between)].map((amount) => last.replace(NUMERAL, write(amount))), last];
}
