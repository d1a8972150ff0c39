import type { IntervalRow, Intervals } from "../../drawings/intervals.js";
import type { Cell } from "../../report/blocks.js";
import { count, figure, quoted } from "../../report/prose.js";
import type { Arm } from "./arm.js";
import type { Estimate, Share } from "./estimates.js";

export const SHARE_TICKS: Intervals["ticks"] = [0, 25, 50, 75, 100].map((at) => ({ at: at / 100, label: `${at}%` }));

/** "14 of 20". */
export function formatShareOfTotal(share: Pick<Share, "count" | "of">): string {
  return `${figure(share.count)} of ${figure(share.of)}`;
}

/** "14 of 20 runs", "all 20 runs". */
export function formatRuns(share: Pick<Share, "count" | "of">, noun = "run"): string {
  if (share.count === share.of && share.of > 2) return `all ${count(share.of, noun)}`;
  return `${figure(share.count)} of ${count(share.of, noun)}`;
}

/** Rounded outwards, so that an interval is never shown narrower than it is. */
export function roundBounds({ low, high }: Estimate): [number, number] {
  const slack = 1e-6;
  return [Math.floor(100 * low + slack), Math.ceil(100 * high - slack)];
}

/** Resampling runs that are all alike gives an interval of no width, which must not pass for certainty. */
export const NO_SPREAD = "no spread";

export function formatRange(share: Estimate): string {
  return share.low === share.high ? NO_SPREAD : `${roundBounds(share).join("–")}%`;
}

export function shareCell(share: Share): Cell {
  return { text: formatShareOfTotal(share), note: formatRange(share) };
}

export function formatSigned(value: number): string {
  return value === 0 ? "0" : `${value > 0 ? "+" : "−"}${Math.abs(value)}`;
}

export function shareRow(label: string, share: Share, strong = false): IntervalRow {
  return { label, ...share, figure: formatShareOfTotal(share), range: formatRange(share), strong };
}

export function formatDuration(milliseconds: number): string {
  const seconds = milliseconds / 1000;
  if (seconds < 1) return "under a second";
  if (seconds < 90) return count(Math.round(seconds), "second");
  return seconds < 7200 ? count(Math.round(seconds / 60), "minute") : `${(seconds / 3600).toFixed(1)} hours`;
}

export function formatArmName({ kind, name, variant }: Arm): string {
  if (kind === "scenario") return variant === undefined ? "The scenario" : `Variant ${quoted(variant)}`;
  return kind === "model" ? name : `${kind === "variant" ? "Variant" : "Control"} ${quoted(name)}`;
}

/** A study's title, with the variant that it is of. */
export function formatStudyTitle(title: string, { variant }: Pick<Arm, "variant">): string {
  return variant === undefined ? title : `${title} (variant ${quoted(variant)})`;
}

/** "seed 1", "seeds 1 to 20". */
export function formatSeeds({ seed, runs }: { readonly seed: number; readonly runs: number }): string {
  return runs === 1 ? `seed ${seed}` : `seeds ${seed} to ${seed + runs - 1}`;
}

export const LATITUDE_GLOSS =
  "Latitude is how much a model decides. A free model chooses its own moves. For a guided one, code chooses the moves, and the model weighs points and speaks.";
