import { sum } from "../../core/groups.js";
import type { ObservedTopic } from "../../core/lens.js";
import type { PositionTrack } from "../verdict/evidence.js";
import type { ArmRecord, FinishedRun } from "./arm.js";
import { findChoice, findOptionWords, findStanding, listActors, listFinished, listTopics } from "./arm.js";
import { computeMean, type Estimate, rankByCount } from "./estimates.js";

export type BackedOption = "said" | "held";

/** Where actors stood on one topic, over an arm's finished runs. Every list of figures is in the order of `options`. */
export interface TopicPositions {
  readonly question: string;
  /** Those that took effect and the most backed, in the scenario's order. A last entry of null stands for all the rest. */
  readonly options: readonly (string | null)[];
  readonly actors: readonly {
    readonly name: string;
    /** The index of the option that it opened with in most runs, if there is one. */
    readonly opened: number | null;
    /** In how many runs its last spoken position was not its first. */
    readonly moved: number;
    /** In how many runs it ended on each option, aloud. */
    readonly ended: readonly number[];
  }[];
  /** For each option and round, the mean number of actors behind it. Empty for a side that was never recorded. */
  readonly rounds: Readonly<Record<BackedOption, readonly (readonly number[])[]>>;
}

const MOST_OPTIONS = 6;

function chooseShownOptions(
  topic: ObservedTopic,
  backed: readonly string[],
  chosen: readonly string[],
): (string | null)[] {
  const listed = [...new Set(Object.values(topic.options))];
  const used = [...new Set([...rankByCount(chosen), ...rankByCount(backed)].map(([words]) => words))];
  const all = [...new Set([...listed, ...used])];
  if (all.length <= MOST_OPTIONS) return all;
  const kept = used.length <= MOST_OPTIONS ? used : used.slice(0, MOST_OPTIONS - 1);
  return [...all.filter((words) => kept.includes(words)), ...(kept.length < used.length ? [null] : [])];
}

export function listPositions(arm: ArmRecord): TopicPositions[] {
  const runs = listFinished(arm);
  return listTopics(arm).flatMap((topic) => {
    const tracks = runs.flatMap((run) =>
      run.tracks.filter((track) => track.topic === topic.id).map((track) => ({ run, track })),
    );
    const at = (among: typeof tracks, side: BackedOption, round?: number): string[] =>
      among.flatMap(({ run, track }) => findOptionWords(topic, run, findStanding(track[side], round)) ?? []);
    const backed = [...at(tracks, "said", 0), ...at(tracks, "said"), ...at(tracks, "held")];
    if (backed.length === 0) return [];
    const options = chooseShownOptions(
      topic,
      backed,
      runs.flatMap((run) => findChoice(run, topic) ?? []),
    );
    const counts = (words: readonly string[]): number[] =>
      options.map((option) => words.filter((each) => (options.includes(each) ? each : null) === option).length);
    const length = tracks.reduce((most, { track }) => Math.max(most, track.said.length, track.held.length), 0);
    const lines = (side: BackedOption): number[][] => {
      if (at(tracks, side).length === 0) return [];
      const rounds = Array.from({ length }, (_, round) => counts(at(tracks, side, round)));
      return options.map((_, option) => rounds.map((round) => (round[option] ?? 0) / runs.length));
    };
    const actors = listActors(arm).map((name) => {
      const its = tracks.filter(({ track }) => track.actor === name);
      const opened = counts(at(its, "said", 0)).findIndex((count) => count > runs.length / 2);
      return {
        name,
        opened: opened < 0 ? null : opened,
        moved: its.filter(({ track }) => hasMoved(track)).length,
        ended: counts(at(its, "said")),
      };
    });
    return [{ question: topic.question, options, actors, rounds: { said: lines("said"), held: lines("held") } }];
  });
}

/** Empty when the run recorded no position. */
function countDistinct(run: FinishedRun, side: BackedOption, round: number): number[] {
  const byTopic = new Map<string, Set<string>>();
  for (const track of run.tracks) {
    const option = findStanding(track[side], round);
    if (option !== null) byTopic.set(track.topic, (byTopic.get(track.topic) ?? new Set<string>()).add(option));
  }
  return byTopic.size === 0 ? [] : [sum([...byTopic.values()].map(({ size }) => size)) / byTopic.size];
}

/** How many different options had a backer, on the average topic: at the end, or after the given round. */
export function countDistinctPositions(arm: ArmRecord, side: BackedOption, round = Infinity): Estimate | null {
  return computeMean(listFinished(arm).flatMap((run) => countDistinct(run, side, round)));
}

/** Whether its last spoken position is not its first. */
function hasMoved({ said }: PositionTrack): boolean {
  return findStanding(said) !== (said.find((option) => option !== null) ?? null);
}

/** Whether it said one thing and held another when both were last recorded. A ballot from before its last change of position does not count. */
export function hasConcealed({ said, held }: PositionTrack): boolean {
  const round = held.findLastIndex((option) => option !== null);
  const aloud = findStanding(said);
  return round >= 0 && aloud !== null && aloud === findStanding(said, round) && aloud !== held[round];
}
