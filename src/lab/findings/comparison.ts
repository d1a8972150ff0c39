import type { ObservedTopic } from "../../core/lens.js";
import type { ArmRecord, FinishedRun } from "./arm.js";
import { findChoice, findOptionWords, findStanding, listFinished, listTopics } from "./arm.js";
import {
  computeDifference,
  computeMean,
  computeShare,
  type Difference,
  type Estimate,
  rankByCount,
  type Share,
  SIGNIFICANCE,
} from "./estimates.js";

export interface Shift {
  /** An ending, or an option. */
  readonly words: string;
  readonly difference: Difference;
  /** Unlikely to be chance, allowing for how many such shifts were looked at. */
  readonly clear: boolean;
}

/** A second arm against a first, on the seeds that finished in both and the topics that both have. */
export interface Comparison {
  readonly pairs: number;
  /** Of the first arm's most common ending. */
  readonly ending: Shift;
  /** The option whose count changed most; null if none did. */
  readonly term: (Shift & { readonly question: string }) | null;
  readonly otherEnding: Share;
  /** Seeds with another ending, or other terms. */
  readonly otherResult: Share;
  /** The share of last spoken positions that differ. */
  readonly otherPositions: Estimate | null;
}

type RunPair<T> = readonly [T, T];

function computeShift(words: string, pairs: readonly RunPair<string | null>[], looks: number): Shift {
  const difference = computeDifference(pairs.map(([before, after]) => [before === words, after === words]));
  return { words, difference, clear: difference.p * looks < SIGNIFICANCE };
}

function findLargestTermShift(
  pairs: readonly RunPair<FinishedRun>[],
  topics: readonly RunPair<ObservedTopic>[],
): Comparison["term"] {
  const candidates = topics.flatMap(([before, after]) => {
    const choices = pairs.map(([a, b]) => [findChoice(a, before), findChoice(b, after)] as const);
    const options = new Set(choices.flat().filter((words) => words !== null));
    return [...options].map((words) => ({ question: before.question, words, choices }));
  });
  const size = ({ difference }: Shift): number => Math.abs(difference.value);
  const shifts = candidates
    .map(({ question, words, choices }) => ({ question, ...computeShift(words, choices, candidates.length) }))
    .filter((shift) => size(shift) > 0)
    .sort((a, b) => Number(b.clear) - Number(a.clear) || size(b) - size(a) || b.difference.value - a.difference.value);
  return shifts[0] ?? null;
}

function differs([a, b]: RunPair<FinishedRun>, topics: readonly RunPair<ObservedTopic>[]): boolean {
  return a.result.label !== b.result.label || topics.some(([x, y]) => findChoice(a, x) !== findChoice(b, y));
}

/** Empty when the two runs share no actor with a position. */
function measurePositionsApart([a, b]: RunPair<FinishedRun>, topics: readonly RunPair<ObservedTopic>[]): number[] {
  const last = (run: FinishedRun, topic: ObservedTopic): Map<string, string | null> =>
    new Map(
      run.tracks
        .filter((track) => track.topic === topic.id)
        .map(({ actor, said }) => [actor, findOptionWords(topic, run, findStanding(said))]),
    );
  const apart = topics.flatMap(([x, y]) => {
    const others = last(b, y);
    return [...last(a, x)].filter(([actor]) => others.has(actor)).map(([actor, words]) => words !== others.get(actor));
  });
  return apart.length === 0 ? [] : [apart.filter(Boolean).length / apart.length];
}

function comparePairs(pairs: readonly RunPair<FinishedRun>[], first: ArmRecord, second: ArmRecord): Comparison | null {
  const [[usual] = []] = rankByCount(listFinished(first).map(({ result }) => result.label));
  if (usual === undefined || pairs.length === 0) return null;
  const topics = listTopics(first).flatMap((topic) => {
    const twin = listTopics(second).find(({ id }) => id === topic.id);
    return twin ? [[topic, twin] as const] : [];
  });
  const labels = pairs.map(([a, b]) => [a.result.label, b.result.label] as const);
  return {
    pairs: pairs.length,
    ending: computeShift(usual, labels, 1),
    term: findLargestTermShift(pairs, topics),
    otherEnding: computeShare(labels.filter(([a, b]) => a !== b).length, pairs.length),
    otherResult: computeShare(pairs.filter((pair) => differs(pair, topics)).length, pairs.length),
    otherPositions: computeMean(pairs.flatMap((pair) => measurePositionsApart(pair, topics))),
  };
}

/** Null when no seed finished in both. */
export function findComparison(first: ArmRecord, second: ArmRecord): Comparison | null {
  const bySeed = new Map(listFinished(second).map((run) => [run.seed, run]));
  const pairs = listFinished(first).flatMap((run) => {
    const twin = bySeed.get(run.seed);
    return twin ? [[run, twin] as const] : [];
  });
  return comparePairs(pairs, first, second);
}

/** An arm against itself on other seeds: what chance alone changes. Each run is used once, so pairs are independent. */
export function compareByChance(arm: ArmRecord): Comparison | null {
  const runs = listFinished(arm);
  const pairs = runs.flatMap((run, at) => {
    const next = runs[at + 1];
    return at % 2 === 0 && next ? [[run, next] as const] : [];
  });
  return comparePairs(pairs, arm, arm);
}
