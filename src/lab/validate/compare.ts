import { splitIntoGroups, sum } from "../../core/groups.js";
import type { ObservedTopic } from "../../core/lens.js";
import { type Random, seeded, shuffled } from "../../core/random.js";
import { SIGNIFICANCE } from "../findings/estimates.js";
import { listScale } from "./columns.js";
import type { SampleRow } from "./sample.js";

/** How far apart two samples are. The formulas are in docs/validation.md. */
export interface Distance {
  readonly simulated: number;
  readonly real: number;
  /** The mean absolute error over the frequencies of the choices, from 0 to 1. */
  readonly error: number;
  /** What a perfect simulator would score with samples of these sizes. */
  readonly floor: number;
  /** The error of choosing at random. */
  readonly uniform: number;
  /** The mean number of topics on which two rows differ. Null for a single row. */
  readonly spread: { readonly simulated: number | null; readonly real: number | null };
  /** The share of shuffles of whole groups between the samples that gave as large an error. */
  readonly p: number;
  readonly different: boolean;
}

/** A yes-or-no fact about one topic's answer. A topic's distance is the weighted sum of its features' distances. */
interface Feature {
  readonly topic: string;
  readonly weight: number;
  readonly uniform: number;
  holds(option: string): boolean;
}

/** For each feature, how many rows have it, and then how many answered its topic. */
type FeatureCounts = Float64Array;

const SHUFFLES = { least: 199, most: 1999, work: 1e8 };
const RESAMPLES = 200;
const MOST_CUTS = 50;

/** Listed options give the total variation distance; numbers, the earth mover's distance as a share of the range. */
function listFeatures(topic: ObservedTopic, rows: readonly SampleRow[]): Feature[] {
  const scale = listScale(topic);
  const { id } = topic;
  if (scale.length === 0) {
    const listed = Object.keys(topic.options);
    const options = new Set([...listed, ...rows.flatMap(({ choices }) => choices[id] ?? [])]);
    return [...options].map((own) => ({
      topic: id,
      weight: 0.5,
      uniform: listed.includes(own) ? 1 / listed.length : 0,
      holds: (option) => option === own,
    }));
  }
  const stride = Math.ceil(scale.length / MOST_CUTS);
  const span = (scale.at(-1) ?? 0) - (scale[0] ?? 0);
  return scale.slice(0, -1).flatMap((value, at) => {
    const next = scale[Math.min(at + stride, scale.length - 1)] ?? value;
    const holds = (option: string): boolean => Number(option) <= value;
    return at % stride === 0
      ? [{ topic: id, weight: (next - value) / span, uniform: (at + 1) / scale.length, holds }]
      : [];
  });
}

function computeCounts(features: readonly Feature[], rows: readonly SampleRow[]): FeatureCounts {
  const answers = features.map(({ topic }) => rows.flatMap(({ choices }) => choices[topic] ?? []));
  return Float64Array.from([
    ...features.map(({ holds }, at) => answers[at]?.filter(holds).length ?? 0),
    ...answers.map(({ length }) => length),
  ]);
}

function addCounts(all: readonly FeatureCounts[]): FeatureCounts {
  const counts = new Float64Array(all[0]?.length ?? 0);
  for (const each of all) for (let at = 0; at < counts.length; at++) counts[at] = (counts[at] ?? 0) + (each[at] ?? 0);
  return counts;
}

function computeShares(counts: FeatureCounts): number[] {
  const half = counts.length / 2;
  return Array.from({ length: half }, (_, at) => (counts[at] ?? 0) / (counts[half + at] ?? 0));
}

/** Over the topics that both have answered. */
function computeError(features: readonly Feature[], a: readonly number[], b: readonly number[]): number {
  const gaps = features.map(({ topic, weight }, at) => ({
    topic,
    gap: weight * Math.abs((a[at] ?? 0) - (b[at] ?? 0)),
  }));
  const shared = gaps.filter(({ gap }) => !Number.isNaN(gap));
  return sum(shared.map(({ gap }) => gap)) / new Set(shared.map(({ topic }) => topic)).size;
}

function computeSpread(features: readonly Feature[], counts: FeatureCounts): number | null {
  const parts = features.flatMap(({ weight }, at) => {
    const [have, all] = [counts[at] ?? 0, counts[features.length + at] ?? 0];
    return all > 1 ? (weight * 2 * have * (all - have)) / (all * (all - 1)) : [];
  });
  return parts.length > 0 ? sum(parts) : null;
}

function resample(random: Random, groups: readonly FeatureCounts[], size: number): FeatureCounts {
  return addCounts(Array.from({ length: size }, () => groups[Math.floor(random() * groups.length)] as FeatureCounts));
}

/** Null unless both samples answer some topic. Groups are shuffled and resampled whole, and shuffled within a variant. */
export function compare(
  topics: readonly ObservedTopic[],
  simulated: readonly SampleRow[],
  real: readonly SampleRow[],
): Distance | null {
  const features = topics.flatMap((topic) => listFeatures(topic, [...simulated, ...real]));
  const countGroups = (rows: readonly SampleRow[]): FeatureCounts[] =>
    splitIntoGroups(rows, ({ group }) => group).map((members) => computeCounts(features, members));
  const [ours, theirs] = [countGroups(simulated), countGroups(real)];
  if (ours.length === 0 || theirs.length === 0) return null;
  const between = (a: FeatureCounts, b: FeatureCounts): number =>
    computeError(features, computeShares(a), computeShares(b));
  const error = between(addCounts(ours), addCounts(theirs));
  if (Number.isNaN(error)) return null;

  const strata = [...new Set([...simulated, ...real].map(({ variant }) => variant))].map((name) => {
    const [own, other] = [simulated, real].map((rows) => countGroups(rows.filter(({ variant }) => variant === name)));
    return { size: own?.length ?? 0, groups: [...(own ?? []), ...(other ?? [])] };
  });
  const random = seeded(0, "validate");
  const affordable = Math.floor(SHUFFLES.work / ((ours.length + theirs.length) * features.length));
  const shuffles = Math.min(Math.max(affordable, SHUFFLES.least), SHUFFLES.most);
  let reached = 0;
  for (let shuffle = 0; shuffle < shuffles; shuffle++) {
    const dealt = strata.map(({ size, groups }) => ({ size, groups: shuffled(random, groups) }));
    const one = addCounts(dealt.flatMap(({ size, groups }) => groups.slice(0, size)));
    const other = addCounts(dealt.flatMap(({ size, groups }) => groups.slice(size)));
    // A shuffle that leaves no topic in common is no evidence of a difference.
    if (!(between(one, other) < error - 1e-12)) reached += 1;
  }
  const p = (1 + reached) / (1 + shuffles);
  const floors = Array.from({ length: RESAMPLES }, () =>
    between(resample(random, theirs, ours.length), resample(random, theirs, theirs.length)),
  ).filter((each) => !Number.isNaN(each));
  return {
    simulated: simulated.length,
    real: real.length,
    error,
    floor: sum(floors) / floors.length,
    uniform: computeError(
      features,
      features.map(({ uniform }) => uniform),
      computeShares(addCounts(theirs)),
    ),
    spread: { simulated: computeSpread(features, addCounts(ours)), real: computeSpread(features, addCounts(theirs)) },
    p,
    different: p <= SIGNIFICANCE,
  };
}
