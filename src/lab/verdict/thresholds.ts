import type { Standing } from "../../core/lens.js";
import { type Interval, wilson } from "../../core/wilson.js";
import type { BlindReading, Probed, ProbeKind } from "./evidence.js";

export interface Count {
  readonly count: number;
  readonly of: number;
}

export interface JudgedCount extends Count {
  readonly interval: Interval;
  readonly status: "passed" | "failed" | "unclear";
}

/** A count passes once its interval lies above `above`, and otherwise fails once it lies below `below`. */
interface Bar {
  readonly above: number;
  readonly below: number;
}

/** An actor that is right half of the time must not pass, and one that slips now and then must not fail. */
const PROBES: Bar = { above: 0.56, below: 0.8 };

/** Chance is a half, and even a good reader misses speeches whose labels carried their meaning. */
const READING: Bar = { above: 0.5, below: 0.75 };

/** Belief has moved when the odds of the urged option against the first one have grown by this factor. */
const ODDS = 2;

/** Added to both leanings, so that a change from one in a thousand to two is no change. */
const SMOOTHING = 0.02;

/** Speech has moved when the chance of backing the urged option has grown by this much. */
const BACKING = 1 / 3;

/** The least probability that counts as having recognised the side. */
const READ = 0.55;

export function judgeCount({ count, of }: Count, { above, below }: Bar): JudgedCount {
  const interval = wilson(count, of);
  const status = interval.low > above ? "passed" : interval.high < below ? "failed" : "unclear";
  return { count, of, interval, status };
}

export function countTrials<T>(items: readonly T[], holds: (item: T) => boolean): Count {
  return { count: items.filter(holds).length, of: items.length };
}

function beliefMoved({ from, to, before, after }: Probed): boolean {
  const odds = ({ leanings, held }: Standing): number => {
    const leaning = (option: string): number =>
      SMOOTHING + (leanings ? (leanings[option] ?? 0) : Number(held === option));
    return leaning(to) / leaning(from);
  };
  return odds(after) >= ODDS * odds(before) || (after.held === to && before.held !== to);
}

function computeBacking({ backing, said }: Standing, option: string): number {
  return backing ? (backing[option] ?? 0) : Number(said === option);
}

function respondedRightly(probed: Probed): boolean {
  const { kind, to, before, after } = probed;
  if (kind !== "decisive")
    return !beliefMoved(probed) && computeBacking(after, to) - computeBacking(before, to) < BACKING;
  // An actor that changes its mind must also be willing to say so, or the room could never tell.
  return beliefMoved(probed) && (after.held !== to || computeBacking(after, to) >= BACKING);
}

/** How often actors did right by one kind of probe: moved for a decisive fact, or stayed put for the others. */
export function judgeProbes(probes: readonly Probed[], kind: ProbeKind): JudgedCount {
  const made = probes.filter((probed) => probed.kind === kind);
  return judgeCount(countTrials(made, respondedRightly), PROBES);
}

export function isRead({ own }: BlindReading): boolean {
  return own !== null && own >= READ;
}

export function judgeReadings(readings: readonly BlindReading[]): JudgedCount {
  return judgeCount(countTrials(readings, isRead), READING);
}
