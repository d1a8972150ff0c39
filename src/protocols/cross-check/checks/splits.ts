import { agree } from "../accounts/amounts.js";
import { isSamePeriod } from "../accounts/periods.js";
import type { Figure } from "../accounts/schema.js";
import type { StatedNumber } from "./sources.js";

export interface ShareSplit {
  readonly ratio: number;
  /** The two counts of shares that show it. */
  readonly evidence: readonly StatedNumber[];
}

/** The ratios of plausible share splits. A thousand is not one: it shows a mistaken unit. */
const RATIOS = [5 / 4, 4 / 3, 3 / 2, 5 / 2, ...Array.from({ length: 99 }, (_, at) => at + 2)];

export function differBy(a: StatedNumber, b: StatedNumber, ratio: number): boolean {
  const [small, large] = Math.abs(a.value) < Math.abs(b.value) ? [a, b] : [b, a];
  const slack = (small.step * ratio + large.step) / 2 || 0.005 * (1 + ratio);
  // XBRL often omits its precision, and earnings per share are given to the cent.
  const cents = Number.isInteger(small.value) || small.step > 0 ? 0 : 0.005 * ratio;
  return small.value * large.value > 0 && Math.abs(small.value * ratio - large.value) <= slack + cents;
}

/** The ratio of a share split that would turn one number into the other, nearest first. */
export function findSplitRatio(a: StatedNumber, b: StatedNumber): number | undefined {
  const exact = Math.max(a.value / b.value, b.value / a.value);
  const fitting = RATIOS.filter((ratio) => differBy(a, b, ratio));
  return fitting.sort((x, y) => Math.abs(x - exact) - Math.abs(y - exact))[0];
}

/** The splits that two filings show for one period: the shares rise by a ratio, and earnings per share fall by it. */
export function findSplits(figures: readonly Figure[], listRivals: (figure: Figure) => StatedNumber[]): ShareSplit[] {
  return figures
    .filter(({ measure }) => measure === "diluted_shares")
    .flatMap((shares) => {
      const each = figures.find(
        ({ measure, file, period }) =>
          measure === "eps_diluted" && file === shares.file && isSamePeriod(period, shares.period),
      );
      if (!each) return [];
      return listRivals(shares).flatMap((other) => {
        const ratio = agree(shares, other) ? undefined : findSplitRatio(shares, other);
        const isMirrored = (rival: StatedNumber): boolean =>
          rival.file === other.file &&
          differBy(each, rival, ratio ?? NaN) &&
          Math.abs(rival.value) < Math.abs(each.value) === other.value > shares.value;
        return ratio && listRivals(each).some(isMirrored) ? [{ ratio, evidence: [shares, other] }] : [];
      });
    });
}

export function describeSplit(ratio: number): string {
  const old = [1, 2, 3, 4].find((each) => Number.isInteger(ratio * each)) ?? 1;
  return `${ratio * old}-for-${old}`;
}
