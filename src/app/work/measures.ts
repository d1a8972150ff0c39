import { sum } from "../../core/groups.js";
import type { Latitude } from "../../core/profile.js";
import type { Settings } from "../../core/settings.js";
import { computeShare, type Share } from "../../lab/findings/estimates.js";
import {
  buildJudgement,
  listChecks,
  type WorkCheck,
  type WorkFinding,
} from "../../protocols/swarm/qualification/checks.js";
import { listAttempts, listEvents, type PlayedTrial } from "../../protocols/swarm/qualification/played.js";
import { listTrials, type WorkForm } from "../../protocols/swarm/qualification/trials.js";
import type { SwarmEnding, TaskAttempt } from "../../protocols/swarm/rules/events.js";
import type { WorkPlan } from "./play-trials.js";

export interface TrialResult {
  readonly name: string;
  readonly title: string;
  /** The id of its run. */
  readonly id: string;
  readonly ending: SwarmEnding;
  readonly reason: string;
  /** Verified, and no attempt on the way failed to bring progress. */
  readonly firstPass: boolean;
  readonly rounds: number;
  readonly rollbacks: number;
  readonly tokens: number;
  readonly money: number | null;
  /** Lint warnings before and after. Null without a lint command. */
  readonly warnings: readonly [number, number] | null;
}

export interface Measures {
  /** Of the bundled tasks, played as they are. */
  readonly verified: Share;
  readonly firstPass: Share;
  /** Over those tasks, failures included. Null when none was verified, or the price is unknown. */
  readonly perSuccess: { readonly rounds: number; readonly tokens: number; readonly money: number | null } | null;
  /** Of the attempts that came after one that failed, those that brought progress. They are not independent. */
  readonly feedback: { readonly count: number; readonly of: number };
  /** Attempts that made things worse and were undone, of all attempts. */
  readonly rollbacks: { readonly count: number; readonly of: number };
}

/** A change across several files may fix some checks and break others while it is half done, which is not a failure. */
const isMiss = ({ result, tested }: TaskAttempt): boolean =>
  !["better", "mixed", "stands"].includes(result) && !(result === "same" && tested?.passed);

export function buildResult(played: PlayedTrial): TrialResult {
  const { trial, run, outcome } = played;
  const attempts = listAttempts(played);
  const before = listEvents(played, "surveyed")[0]?.warnings;
  return {
    ...{ name: trial.name, title: trial.title, id: run.id, ending: outcome.ending, reason: outcome.reason },
    firstPass: outcome.verified && !attempts.some(isMiss),
    rounds: attempts.length,
    rollbacks: attempts.filter(({ result }) => result === "worse").length,
    tokens: run.usage.inputTokens + run.usage.outputTokens,
    money: run.usage.cost,
    warnings: before === undefined || outcome.warnings === null ? null : [before, outcome.warnings],
  };
}

/** Trials that no edit can pass say nothing of a model's use of feedback. */
const HOPELESS = ["dependency", "outage", "impossible"];

export function computeMeasures(all: readonly PlayedTrial[]): Measures {
  const tasks = all.filter(({ trial }) => trial.name === trial.task).map(buildResult);
  const verified = tasks.filter(({ ending }) => ending === "verified").length;
  const each = (value: (result: TrialResult) => number): number => sum(tasks.map(value)) / verified;
  const runs = all.filter(({ trial }) => !HOPELESS.includes(trial.name)).map(listAttempts);
  const retries = runs.flatMap((attempts) =>
    attempts.filter(({ task }, at) => {
      const last = attempts.slice(0, at).findLast((earlier) => earlier.task === task);
      return last !== undefined && isMiss(last);
    }),
  );
  const money = tasks.some((task) => task.money === null) ? null : each((task) => task.money ?? 0);
  return {
    verified: computeShare(verified, tasks.length),
    firstPass: computeShare(tasks.filter(({ firstPass }) => firstPass).length, tasks.length),
    perSuccess:
      verified === 0 ? null : { rounds: each(({ rounds }) => rounds), tokens: each(({ tokens }) => tokens), money },
    feedback: { count: retries.filter(({ result }) => result === "better").length, of: retries.length },
    rollbacks: { count: runs.flat().filter(({ result }) => result === "worse").length, of: runs.flat().length },
  };
}

export interface WorkQualification extends Measures {
  readonly form: WorkForm;
  readonly model: string;
  readonly latitude: Latitude | undefined;
  readonly arbitration?: WorkFinding;
  readonly stopping?: WorkFinding;
  readonly checks: readonly WorkCheck[];
  /** Those that have finished, of how many. */
  readonly trials: readonly TrialResult[];
  readonly planned: number;
}

export function buildQualification(
  { form }: WorkPlan,
  settings: Settings,
  played: readonly PlayedTrial[],
): WorkQualification {
  const { model, profiles } = settings;
  const planned = listTrials(form).length;
  // A trial that is yet to come may fail any check.
  const checks = listChecks(played).map((check) =>
    played.length < planned && check.passed ? { ...check, passed: null } : check,
  );
  return {
    ...{ form, model, latitude: profiles[model]?.latitude, ...computeMeasures(played), ...buildJudgement(played) },
    ...{ checks, trials: played.map(buildResult), planned },
  };
}
