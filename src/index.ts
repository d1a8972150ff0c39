import { type CheckResult, check as checkFile } from "./app/check.js";
import {
  type DeliberateOptions,
  type DeliberationOutcome,
  deliberate as deliberateOn,
} from "./app/deliberate/deliberate.js";
import { resumeJob } from "./app/jobs.js";
import type { CheckOptions, PlayOptions, RunOptions } from "./app/options.js";
import { type Qualification, type QualifyOptions, qualify as qualifyModels } from "./app/qualify/qualify.js";
import type { RunResult } from "./app/result.js";
import { run as runFile } from "./app/run.js";
import { type SolveOptions, type SolveResult, solve as solveGoal } from "./app/solve/solve.js";
import type { StudyOptions } from "./app/study/plan.js";
import type { StudyResult } from "./app/study/result.js";
import { study as studyFile } from "./app/study/study.js";
import { type SweepOptions, type SweepResult, sweep as sweepFiles } from "./app/sweep/sweep.js";

export { type DeleteOptions, type Deletion, deleteRun } from "./app/delete/delete.js";
export { type ExportOptions, type ExportResult, exportRuns } from "./app/export/export.js";
export { type ValidateOptions, type ValidationResult, validate } from "./app/validate/validate.js";
export { DissensusError } from "./core/errors.js";
export type {
  CheckOptions,
  CheckResult,
  DeliberateOptions,
  DeliberationOutcome,
  PlayOptions as ResumeOptions,
  Qualification,
  QualifyOptions,
  RunOptions,
  RunResult,
  SolveOptions,
  SolveResult,
  StudyOptions,
  StudyResult,
  SweepOptions,
  SweepResult,
};

/**
 * Plays a scenario (a path, or a bundled name such as `summit`) and writes its deliverables. Bad input rejects with a
 * `DissensusError`; a run that pauses or fails resolves, and says so in `status`.
 */
export function run(scenario: string, options: RunOptions = {}): Promise<RunResult> {
  return runFile(scenario, options);
}

/** Has a question, and any documents, challenged, and writes `memo.md`. It rejects and resolves as `run` does. */
export function deliberate(question: string, options: DeliberateOptions = {}): Promise<RunResult<DeliberationOutcome>> {
  return deliberateOn(question, options);
}

/** Works on copies of a folder until a command verifies the goal, and writes a patch. It rejects and resolves as `run` does. */
export function solve(goal: string | undefined, options: SolveOptions = {}): Promise<SolveResult> {
  return solveGoal(goal, options);
}

/** Goes on with whatever has paused or failed, with its stored settings unless the options change them. `Result` is what began it gave. */
export function resume<Result extends RunResult<unknown> | StudyResult = RunResult>(
  id: string,
  options: PlayOptions = {},
): Promise<Result> {
  return resumeJob(id, options) as Promise<Result>;
}

/** Validates a scenario, says whether any deal is possible, and estimates a run. Calls no model. */
export function check(scenario: string, options: CheckOptions = {}): Promise<CheckResult> {
  return checkFile(scenario, options);
}

/** Plays a scenario over many seeds, and gives a verdict on its disagreement. It rejects and resolves as `run` does. */
export function study(scenario: string, options: StudyOptions = {}): Promise<StudyResult> {
  return studyFile(scenario, options);
}

/** Measures models on short probes, and saves each one's profile for later runs. It rejects and resolves as `run` does. */
export function qualify(models: readonly string[], options: QualifyOptions = {}): Promise<RunResult<Qualification>> {
  return qualifyModels(models, options);
}

/** Finds the leanest team that is not measurably worse on these scenarios. It rejects and resolves as `run` does. */
export function sweep(scenarios: readonly string[], options: SweepOptions = {}): Promise<SweepResult> {
  return sweepFiles(scenarios, options);
}
