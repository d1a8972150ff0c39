import { ROUNDING } from "../../../mind/mandate.js";
import type { Topic } from "../../../mind/topic.js";
import type { Package } from "./move.js";

/** A bound on the sum of the amounts that a package's options carry. */
export interface Total {
  readonly atLeast?: number;
  readonly atMost?: number;
  readonly unit?: string;
}

/** What the arithmetic of a package depends on. */
export interface Sums {
  readonly topics: readonly Topic[];
  readonly setting: { readonly totals?: Readonly<Record<string, Total>> };
}

/** One total of one package. `gap` is how far the sum lies outside its bounds, and 0 within them. */
export interface PackageSum extends Total {
  readonly name: string;
  readonly sum: number;
  readonly gap: number;
}

const FIGURE = new Intl.NumberFormat("en-GB", { maximumFractionDigits: 6 });

export function formatAmount(amount: number, unit?: string): string {
  return unit ? `${FIGURE.format(amount)} ${unit}` : FIGURE.format(amount);
}

/** What an option adds to a total. A range's value is multiplied by the topic's factor. */
export function getAmount({ amounts }: Topic, total: string, option: string): number {
  const amount = amounts?.[total];
  return typeof amount === "number" ? amount * Number(option) : (amount?.[option] ?? 0);
}

export function addUp({ topics, setting: { totals = {} } }: Sums, choice: Package): PackageSum[] {
  return Object.entries(totals).map(([name, total]) => {
    const amounts = topics.map((topic) =>
      choice[topic.id] === undefined ? 0 : getAmount(topic, name, choice[topic.id] ?? ""),
    );
    const sum = Number(amounts.reduce((all, amount) => all + amount, 0).toPrecision(14));
    const gap = Math.max((total.atLeast ?? sum) - sum, sum - (total.atMost ?? sum), 0);
    return { ...total, name, sum, gap: gap > ROUNDING ? gap : 0 };
  });
}

/** 0 for a package that keeps every total, and more the further it is from that. */
export function measureShortfall(sums: Sums, choice: Package): number {
  if (!sums.setting.totals) return 0;
  return addUp(sums, choice).reduce(
    (all, { gap, sum, atLeast = 0, atMost = 0 }) =>
      all + (gap && gap / Math.max(Math.abs(atLeast), Math.abs(atMost), Math.abs(sum))),
    0,
  );
}

/** Such as "at least 5,000,000 EUR". */
export function describeBounds({ atLeast, atMost, unit }: Total): string {
  if (atLeast !== undefined && atLeast === atMost) return `exactly ${formatAmount(atLeast, unit)}`;
  const [low, high] = [atLeast, atMost].map((bound) => bound !== undefined && formatAmount(bound, unit));
  return [low && `at least ${low}`, high && `at most ${high}`].filter(Boolean).join(" and ");
}

export function describeSum({ name, sum, gap, ...total }: PackageSum): string {
  const verdict =
    gap === 0 ? "as required" : `${formatAmount(gap, total.unit)} ${sum < (total.atLeast ?? sum) ? "short" : "over"}`;
  return `The total of ${name} is ${formatAmount(sum, total.unit)}, ${verdict} (${describeBounds(total)}).`;
}

/** Why no vote can pass a package. Undefined if it keeps every total. */
export function explainBrokenTotals(sums: Sums, choice: Package): string | undefined {
  return (
    addUp(sums, choice)
      .filter(({ gap }) => gap > 0)
      .map(describeSum)
      .join(" ") || undefined
  );
}
