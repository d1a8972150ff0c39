import { own } from "../../core/groups.js";
import type { ObservedTopic, Result } from "../../core/lens.js";
import type { ArmRecord, RunDigest } from "./arm.js";

export type FinishedRun = RunDigest & { readonly result: Result };

/** Only these are counted. Failed runs are reported beside the counts, never inside them. */
export function listFinished(arm: ArmRecord): FinishedRun[] {
  return arm.runs.filter((run): run is FinishedRun => run.result !== null);
}

export function listTopics(arm: ArmRecord): readonly ObservedTopic[] {
  return arm.cast?.topics ?? [];
}

export function listActors(arm: ArmRecord): string[] {
  return arm.cast?.actors.map(({ name }) => name) ?? [];
}

/** The topics, beginning with the one on which the actor has most to gain or lose. */
export function listStakes(arm: ArmRecord, actor: string): ObservedTopic[] {
  const worth = arm.cast?.actors.find(({ name }) => name === actor)?.worth;
  const stake = ({ id }: ObservedTopic): number => {
    const values = Object.values(own(worth, id) ?? {});
    return values.length === 0 ? 0 : Math.max(...values) - Math.min(...values);
  };
  return listTopics(arm).toSorted((a, b) => stake(b) - stake(a));
}

/** Options are compared by their words, since an invented or derived option's id means nothing in another run. */
export function findOptionWords(
  topic: ObservedTopic,
  run: RunDigest,
  option: string | null | undefined,
): string | null {
  if (option === null || option === undefined) return null;
  return own(own(run.invented, topic.id), option) ?? own(topic.options, option) ?? option;
}

/** The words of the option that took effect; null if the topic was left unsettled. */
export function findChoice(run: FinishedRun, topic: ObservedTopic): string | null {
  return findOptionWords(topic, run, own(run.result.choices, topic.id));
}

/** A position stands until another is taken, so a run whose talk ended early keeps its last one. */
export function findStanding(rounds: readonly (string | null)[], round = Infinity): string | null {
  return rounds.findLast((option, at) => at <= round && option !== null) ?? null;
}
