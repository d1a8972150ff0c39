import type { Matter } from "../../core/lens.js";
import type { ArmRecord } from "../study/record.js";
import { type Difference, differenceOf, type Estimate, meanOf, ranked, type Share, shareOf } from "./estimates.js";
import { choiceIn, type Finished, finishedIn, standingAt, topicsOf, wordsOf } from "./runs.js";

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

type Pair<T> = readonly [T, T];

const SIGNIFICANCE = 0.05;

function shiftOf(words: string, pairs: readonly Pair<string | null>[], looks: number): Shift {
  const difference = differenceOf(pairs.map(([before, after]) => [before === words, after === words]));
  return { words, difference, clear: difference.p * looks < SIGNIFICANCE };
}

function largestTermShift(pairs: readonly Pair<Finished>[], topics: readonly Pair<Matter>[]): Comparison["term"] {
  const candidates = topics.flatMap(([before, after]) => {
    const choices = pairs.map(([a, b]) => [choiceIn(a, before), choiceIn(b, after)] as const);
    const options = new Set(choices.flat().filter((words) => words !== null));
    return [...options].map((words) => ({ question: before.question, words, choices }));
  });
  const size = ({ difference }: Shift): number => Math.abs(difference.value);
  const shifts = candidates
    .map(({ question, words, choices }) => ({ question, ...shiftOf(words, choices, candidates.length) }))
    .filter((shift) => size(shift) > 0)
    .sort((a, b) => Number(b.clear) - Number(a.clear) || size(b) - size(a) || b.difference.value - a.difference.value);
  return shifts[0] ?? null;
}

function differs([a, b]: Pair<Finished>, topics: readonly Pair<Matter>[]): boolean {
  return a.result.label !== b.result.label || topics.some(([x, y]) => choiceIn(a, x) !== choiceIn(b, y));
}

/** Empty when the two runs share no actor with a position. */
function positionsApart([a, b]: Pair<Finished>, topics: readonly Pair<Matter>[]): number[] {
  const last = (run: Finished, topic: Matter): Map<string, string | null> =>
    new Map(
      run.tracks
        .filter((track) => track.topic === topic.id)
        .map(({ actor, said }) => [actor, wordsOf(topic, run, standingAt(said))]),
    );
  const apart = topics.flatMap(([x, y]) => {
    const others = last(b, y);
    return [...last(a, x)].filter(([actor]) => others.has(actor)).map(([actor, words]) => words !== others.get(actor));
  });
  return apart.length === 0 ? [] : [apart.filter(Boolean).length / apart.length];
}

function compared(pairs: readonly Pair<Finished>[], first: ArmRecord, second: ArmRecord): Comparison | null {
  const [[usual] = []] = ranked(finishedIn(first).map(({ result }) => result.label));
  if (usual === undefined || pairs.length === 0) return null;
  const topics = topicsOf(first).flatMap((topic) => {
    const twin = topicsOf(second).find(({ id }) => id === topic.id);
    return twin ? [[topic, twin] as const] : [];
  });
  const labels = pairs.map(([a, b]) => [a.result.label, b.result.label] as const);
  return {
    pairs: pairs.length,
    ending: shiftOf(usual, labels, 1),
    term: largestTermShift(pairs, topics),
    otherEnding: shareOf(labels.filter(([a, b]) => a !== b).length, pairs.length),
    otherResult: shareOf(pairs.filter((pair) => differs(pair, topics)).length, pairs.length),
    otherPositions: meanOf(pairs.flatMap((pair) => positionsApart(pair, topics))),
  };
}

/** Null when no seed finished in both. */
export function comparisonOf(first: ArmRecord, second: ArmRecord): Comparison | null {
  const bySeed = new Map(finishedIn(second).map((run) => [run.seed, run]));
  const pairs = finishedIn(first).flatMap((run) => {
    const twin = bySeed.get(run.seed);
    return twin ? [[run, twin] as const] : [];
  });
  return compared(pairs, first, second);
}

/** An arm against itself on other seeds: what chance alone changes. Each run is used once, so pairs are independent. */
export function chanceIn(arm: ArmRecord): Comparison | null {
  const runs = finishedIn(arm);
  const pairs = runs.flatMap((run, at) => {
    const next = runs[at + 1];
    return at % 2 === 0 && next ? [[run, next] as const] : [];
  });
  return compared(pairs, arm, arm);
}
