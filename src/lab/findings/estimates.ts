import { sum, tally } from "../../core/groups.js";
import { seeded } from "../../core/random.js";
import { type Interval, wilson, Z_95 } from "../../core/wilson.js";

/** A figure with its 95% interval. The unit of chance is always a whole run, never a turn. */
export interface Estimate extends Interval {
  readonly value: number;
}

export interface Share extends Estimate {
  readonly count: number;
  readonly of: number;
}

/** On the same seeds, how much more often something happened in a second arm than in a first. */
export interface Difference extends Estimate {
  readonly pairs: number;
  readonly before: number;
  readonly after: number;
  /** Of an exact sign test on the seeds that differ, two-sided. */
  readonly p: number;
}

export const SIGNIFICANCE = 0.05;

const RESAMPLES = 1000;

/** A count of runs. Resampling would give 20 of 20 no width at all, so this is a score interval. */
export function computeShare(count: number, of: number): Share {
  return { count, of, value: of === 0 ? 0 : count / of, ...wilson(count, of) };
}

/** The mean of one value a run, with a percentile bootstrap over runs. Null for no runs. */
export function computeMean(values: readonly number[]): Estimate | null {
  const { length } = values;
  if (length === 0) return null;
  const random = seeded(0, "bootstrap");
  const means = Float64Array.from({ length: RESAMPLES }, () => {
    let total = 0;
    for (let draw = 0; draw < length; draw++) total += values[Math.floor(random() * length)] ?? 0;
    return total / length;
  }).sort();
  const tail = RESAMPLES / 40;
  return { value: sum(values) / length, low: means[tail] ?? 0, high: means[RESAMPLES - 1 - tail] ?? 0 };
}

function computeSignTest(gained: number, lost: number): number {
  const changed = gained + lost;
  let logTerm = -changed * Math.LN2;
  let tail = 0;
  for (let count = 0; count <= Math.min(gained, lost); count++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((changed - count) / (count + 1));
  }
  return Math.min(1, 2 * tail);
}

/** The interval is Bonett and Price's adjusted Wald (2012): one imaginary seed changes in each direction. */
export function computeDifference(pairs: readonly (readonly [boolean, boolean])[]): Difference {
  const gained = pairs.filter(([before, after]) => after && !before).length;
  const lost = pairs.filter(([before, after]) => before && !after).length;
  const size = pairs.length + 2;
  const centre = (gained - lost) / size;
  const spread = Z_95 * Math.sqrt(((gained + lost + 2) / size - centre ** 2) / size);
  return {
    pairs: pairs.length,
    before: pairs.filter(([before]) => before).length,
    after: pairs.filter(([, after]) => after).length,
    value: pairs.length === 0 ? 0 : (gained - lost) / pairs.length,
    low: Math.max(-1, centre - spread),
    high: Math.min(1, centre + spread),
    p: computeSignTest(gained, lost),
  };
}

/** How often each item occurs, most often first; ties keep their order. */
export function rankByCount<T>(items: readonly T[]): [T, number][] {
  return [...tally(items)].sort(([, a], [, b]) => b - a);
}
