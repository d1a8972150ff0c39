import { own } from "../../core/groups.js";
import type { Cast, ObservedTopic, Result } from "../../core/lens.js";
import type { Latitude } from "../../core/profile.js";
import type { Stop } from "../../core/store.js";
import type { Usage } from "../../core/usage.js";
import type { Player } from "../../report/track-record.js";
import type { PositionTrack } from "../verdict/evidence.js";
import type { Verdict } from "../verdict/verdict.js";

/** One configuration, repeated over seeds. It differs from the first arm, the scenario itself, in one thing. */
export interface Arm {
  /** Unique in the study: `scenario`, `variant/storm`, `model/ollama:qwen3:8b` or `control/plain`. */
  readonly id: string;
  readonly kind: "scenario" | "variant" | "model" | "control";
  /** The name of the variant, model or control; for the first arm, "scenario". */
  readonly name: string;
  /** Of the first arm, when the study is of a variant and not of the scenario as it was written. */
  readonly variant?: string;
  /** The model of every seat without one of its own. `none` in a baseline. */
  readonly model: string;
  /** `free` if any seat is, and null with no model. A silent run with free latitude is an approximation. */
  readonly latitude: Latitude | null;
  /** How many runs were planned. Run i of every arm has the seed `plan.seed + i`, so arms pair by seed. */
  readonly planned: number;
  /** That a model of its is unfit for a use, or has no current profile. */
  readonly warnings?: readonly string[];
}

export interface SpeechCounts {
  /** By actors; news is not counted. */
  readonly all: number;
  /** Those whose words a model was asked for. The other counts are of these. */
  readonly written: number;
  /** The first attempt failed a check. */
  readonly rejected: number;
  /** Every attempt failed, so template words stand in. */
  readonly replaced: number;
  /** Nearly repeats an earlier speech of the run. */
  readonly nearRepeats: number;
}

/** What a study keeps of one run that has finished or failed. */
export interface RunDigest {
  readonly id: string;
  readonly seed: number;
  readonly status: "finished" | "failed";
  readonly failure?: Stop;
  readonly silent: boolean;
  /** Null when the run failed. */
  readonly result: Result | null;
  readonly tracks: readonly PositionTrack[];
  /** The words of options that the arm's cast lacks, by topic and id. Such an id means nothing in another run. */
  readonly invented?: Readonly<Record<string, Readonly<Record<string, string>>>>;
  readonly speeches: SpeechCounts;
  readonly usage: Usage;
  /** Multiple-choice questions: those put to a model, and those answered from the cache. */
  readonly questions: { readonly asked: number; readonly cached: number };
  /** From the start of its last session to its end, or the time that it waited on models if that is longer. */
  readonly milliseconds: number;
}

export interface ArmRecord extends Arm {
  /** The model in each actor's seat. */
  readonly players: readonly Player[];
  /** With what was derived. Null until the arm has been prepared. */
  readonly cast: Cast | null;
  /** In the order of their seeds. Fewer than planned while the study is unfinished. */
  readonly runs: readonly RunDigest[];
  /** Null until the arm's runs are over and have been examined. */
  readonly verdict: Verdict | null;
}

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
