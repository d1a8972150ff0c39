import type { Snapshot } from "../../../core/sandbox.js";
import { AGGREGATOR, getRequestId, PLANNER, REVIEWER, type Subtask, type Task } from "../scenario/schema.js";
import { type Envelope, messageSchema, type SwarmEventByType, type TaskAttempt, type TaskBrief } from "./events.js";
import { measureProgress, type TestResult } from "./test-results.js";

/** An executor's work on a job since it was last handed it. Only that executor's view holds the attempts. */
export interface TaskEffort {
  readonly baseline: TestResult;
  best: TestResult;
  /** What the next attempt edits. */
  draft: TestResult;
  attempts: TaskAttempt[];
  /** Attempts since the last that made progress, or since the last new plan. A repeat counts as a full stall. */
  stalls: number;
  /** New plans that were forced since the last progress. */
  plans: number;
  /** The next attempt must begin with a new plan. */
  mustPlan: boolean;
  done: boolean;
}

/** A subtask, or a whole request, as it passes through the team. */
export interface Job {
  readonly subtask: Subtask;
  status: "waiting" | "assigned" | "working" | "submitted" | "disputed" | "approved" | "merged" | "failed";
  executor: string;
  base: Snapshot;
  effort?: TaskEffort;
  work?: { readonly baseline: TestResult; readonly tested: TestResult };
  /** The versions that the reviewer refused. */
  readonly refused: { readonly tested: TestResult; readonly by: string; readonly reason: string }[];
  /** Why it came back, or failed. */
  feedback?: string;
  /** It came back from the aggregator, and not the reviewer. */
  conflicted: boolean;
  revisions: number;
  /** An arbitration gave it the workspace to itself. */
  alone: boolean;
  /** A person's answer to a dispute over it. */
  answer?: string;
}

export interface SwarmState {
  task?: Task;
  /** Someone can be asked. */
  attended: boolean;
  brief?: TaskBrief;
  layer?: Snapshot;
  isSetUp: boolean;
  /** Scripts that must be made executable before they run. */
  readonly programs: string[];
  /** A port was busy, and the verifier takes another from `PORT`. */
  needsPort?: boolean;
  origin: Snapshot;
  /** All that has been merged. */
  head: Snapshot;
  /** The verifier on the head at the start of the request, on the head now, and at its best. */
  survey?: { readonly first: TestResult; now: TestResult; best: TestResult };
  /** The user's files, when the work must be carried over to them and tested again. */
  refresh?: Snapshot;
  planned: boolean;
  readonly jobs: Map<string, Job>;
  questions: SwarmEventByType<"asked">[];
  /** The key of every question so far, so that none is asked twice. */
  readonly asked: Set<string>;
  turns: number;
  /** Counts the events that steps have made, and so makes their ids unique. */
  clock: number;
  ended?: SwarmEventByType<"ended">;
}

export const ATTEMPTS_TO_STALL = 3;

export function initial(): SwarmState {
  return {
    ...{ attended: true, isSetUp: false, programs: [], origin: "", head: "", planned: false },
    ...{ jobs: new Map(), questions: [], asked: new Set(), turns: 0, clock: 0 },
  };
}

export function getBrief({ brief }: SwarmState): TaskBrief {
  if (!brief) throw new RangeError("The team has not been briefed.");
  return brief;
}

export function getJob({ jobs }: SwarmState, id: string | undefined): Job {
  const job = jobs.get(id ?? "");
  if (!job) throw new RangeError(`There is no task "${id}".`);
  return job;
}

export function getSurvey({ survey }: SwarmState): NonNullable<SwarmState["survey"]> {
  if (!survey) throw new RangeError("The verifier has not been run.");
  return survey;
}

export function getEffort({ effort, subtask }: Job): TaskEffort {
  if (!effort) throw new RangeError(`The task "${subtask.id}" has not begun.`);
  return effort;
}

export function getWork({ work, subtask }: Job): NonNullable<Job["work"]> {
  if (!work) throw new RangeError(`The task "${subtask.id}" has not been submitted.`);
  return work;
}

/** Whether a job is the whole request, and not a subtask of it. */
export function isWhole(state: SwarmState, { subtask }: Job): boolean {
  return subtask.id === getRequestId(getBrief(state).request);
}

/** A validated message about a job. Other executors never see it. */
export function createMessage(
  state: SwarmState,
  { subtask, executor }: Pick<Job, "subtask" | "executor">,
  from: string,
  to: string,
  artifacts: readonly Snapshot[],
): Envelope & { readonly audience: readonly string[] } {
  const envelope = { task_id: subtask.id, from, to, constraints: getBrief(state).constraints, artifacts };
  return { ...messageSchema.parse(envelope), audience: [executor, PLANNER, REVIEWER, AGGREGATOR] };
}

/** Whether a job is done. A subtask with no check of its own must improve the verifier's result, and fix its own failures. */
export function meetsCheck(state: SwarmState, job: Job, tested: TestResult, baseline: TestResult): boolean {
  const progress = measureProgress(tested, baseline);
  if (tested.passed) return progress !== "worse";
  if (job.subtask.check !== undefined || isWhole(state, job)) return false;
  return progress === "better" && !job.subtask.fixes?.some((name) => tested.failing.includes(name));
}
