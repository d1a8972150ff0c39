// Each function imports its work when it is first called, so that a program loads only what it uses.
import type { CheckResult } from "./app/check.js";
import type { RetryOptions } from "./app/coach/retry.js";
import type { CoachOptions } from "./app/coach/session.js";
import type { DeleteOptions, Deletion } from "./app/delete/delete.js";
import type { DeliberateOptions, DeliberationOutcome } from "./app/deliberate/deliberate.js";
import type { DistilOptions, DistilResult } from "./app/distil/distil.js";
import type { ExportOptions, ExportResult } from "./app/export/export.js";
import type { CheckOptions, PlayOptions, RunOptions, SeatOptions } from "./app/options.js";
import type { FollowUpOptions } from "./app/prepare/follow-up.js";
import type { PrepareOptions } from "./app/prepare/prepare.js";
import type { PrepareResult } from "./app/prepare/result.js";
import type { Qualification, QualifyOptions } from "./app/qualify/qualify.js";
import type { RunResult } from "./app/result.js";
import type { PersonTurn } from "./app/seat.js";
import type { SolveOptions, SolveResult } from "./app/solve/solve.js";
import type { StudyOptions } from "./app/study/plan.js";
import type { StudyResult } from "./app/study/result.js";
import type { SweepOptions, SweepResult } from "./app/sweep/sweep.js";
import type { ValidateOptions, ValidationResult } from "./app/validate/validate.js";

export { DissensusError } from "./core/errors.js";
export type {
  CheckOptions,
  CheckResult,
  CoachOptions,
  DeleteOptions,
  Deletion,
  DeliberateOptions,
  DeliberationOutcome,
  DistilOptions,
  DistilResult,
  ExportOptions,
  ExportResult,
  FollowUpOptions,
  PersonTurn,
  PlayOptions as ResumeOptions,
  PrepareOptions,
  PrepareResult,
  Qualification,
  QualifyOptions,
  RetryOptions,
  RunOptions,
  RunResult,
  SeatOptions,
  SolveOptions,
  SolveResult,
  StudyOptions,
  StudyResult,
  SweepOptions,
  SweepResult,
  ValidateOptions,
  ValidationResult,
};

/**
 * Plays a scenario (a path, or a bundled name such as `summit`) and writes its deliverables. Bad input rejects with a
 * `DissensusError`; a run that pauses or fails resolves, and says so in `status`.
 */
export async function run(scenario: string, options: RunOptions & SeatOptions = {}): Promise<RunResult> {
  return (await import("./app/run.js")).run(scenario, options);
}

/** Rehearses your own meeting, from a paragraph and documents, and writes a brief. It rejects and resolves as `run` does. */
export async function prepare(situation: string, options: PrepareOptions = {}): Promise<PrepareResult> {
  return (await import("./app/prepare/prepare.js")).prepare(situation, options);
}

/** Asks a question of the brief that `prepare` wrote, tests a proposal or corrects a guess, and writes another. */
export async function followUp(id: string, options: FollowUpOptions): Promise<PrepareResult> {
  return (await import("./app/prepare/prepare.js")).followUp(id, options);
}

/** The turn of the person for whom a run waits, or of this one. Null when there is none. */
export async function getTurn(id: string, actor?: string): Promise<PersonTurn | null> {
  return (await import("./app/seat.js")).getTurn(id, actor);
}

/** Has a question, and any documents, challenged, and writes `memo.md`. It rejects and resolves as `run` does. */
export async function deliberate(
  question: string,
  options: DeliberateOptions = {},
): Promise<RunResult<DeliberationOutcome>> {
  return (await import("./app/deliberate/deliberate.js")).deliberate(question, options);
}

/** Works on copies of a folder until a command verifies the goal, and writes a patch. It rejects and resolves as `run` does. */
export async function solve(goal: string | undefined, options: SolveOptions = {}): Promise<SolveResult> {
  return (await import("./app/solve/solve.js")).solve(goal, options);
}

/** Goes on with whatever has paused or failed, with its stored settings unless the options change them. `Result` is what began it gave. */
export async function resume<Result extends RunResult<unknown> | StudyResult = RunResult>(
  id: string,
  options: PlayOptions = {},
): Promise<Result> {
  return (await import("./app/jobs.js")).resumeJob(id, options) as Promise<Result>;
}

/** Has the coach go through a finished run in which people played, and gives it with their `debriefs`. */
export async function coach(id: string, options: CoachOptions = {}): Promise<RunResult> {
  return (await import("./app/coach/coach.js")).coach(id, options);
}

/** Replays a finished run from one of a person's turns, as a new run that waits for `takeTurn`. */
export async function retry(id: string, options: RetryOptions = {}): Promise<RunResult> {
  return (await import("./app/coach/retry.js")).retry(id, options);
}

/** Validates a scenario, says whether any deal is possible, and estimates a run. Calls no model. */
export async function check(scenario: string, options: CheckOptions = {}): Promise<CheckResult> {
  return (await import("./app/check.js")).check(scenario, options);
}

/** Plays a scenario over many seeds, and gives a verdict on its disagreement. It rejects and resolves as `run` does. */
export async function study(scenario: string, options: StudyOptions = {}): Promise<StudyResult> {
  return (await import("./app/study/study.js")).study(scenario, options);
}

/** Measures models on short probes, and saves each one's profile for later runs. It rejects and resolves as `run` does. */
export async function qualify(
  models: readonly string[],
  options: QualifyOptions = {},
): Promise<RunResult<Qualification>> {
  return (await import("./app/qualify/qualify.js")).qualify(models, options);
}

/** Finds the leanest team that is not measurably worse on these scenarios. It rejects and resolves as `run` does. */
export async function sweep(scenarios: readonly string[], options: SweepOptions = {}): Promise<SweepResult> {
  return (await import("./app/sweep/sweep.js")).sweep(scenarios, options);
}

/** Removes a run or a study for good, with all that was stored for it. What depends on it still opens. */
export async function deleteRun(id: string, options: DeleteOptions = {}): Promise<Deletion> {
  return (await import("./app/delete/delete.js")).deleteRun(id, options);
}

/** Writes runs and studies, finished or not, as tidy tables and training data. Calls no model. */
export async function exportRuns(ids: readonly string[], options: ExportOptions = {}): Promise<ExportResult> {
  return (await import("./app/export/export.js")).exportRuns(ids, options);
}

/** Trains a small model on stored debates, and tests it. The same call goes on after any stop. */
export async function distil(ids: readonly string[], options: DistilOptions): Promise<DistilResult> {
  return (await import("./app/distil/distil.js")).distil(ids, options);
}

/** Compares a study, or a CSV file of simulated decisions, with a CSV file of real ones. */
export async function validate(
  simulated: string,
  file: string,
  options: ValidateOptions = {},
): Promise<ValidationResult> {
  return (await import("./app/validate/validate.js")).validate(simulated, file, options);
}
