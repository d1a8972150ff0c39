import type { Reply } from "../../../core/model.js";
import type { ToolAction } from "../moves/move.js";
import type { SwarmEventByType } from "../rules/events.js";
import type { Job } from "../rules/state.js";
import type { TestResult } from "../rules/test-results.js";
import type { SourceFile } from "../workbench/relevant-files.js";
import type { Workbench } from "../workbench/workbench.js";

/** What an executor's model answered in one turn. */
export interface Proposal {
  readonly reply: Reply;
  readonly actions: readonly ToolAction[];
  readonly turns: number;
  readonly plan?: string;
  /** The file that code chose for the model to write. */
  readonly target?: string;
  /** The files that the prompt held whole. */
  readonly shown: readonly SourceFile[];
  /** An edit that changes nothing in the check's output is built on, and not undone. */
  readonly keepsIdleEdit: boolean;
  /** Words that remind the model of this turn later. The patch is null if no file changed. */
  recall(patch: string | null): string;
}

export type TaskPlan = Pick<SwarmEventByType<"planned">, "subtasks" | "by" | "reason" | "turns">;
export type CodeReview = Pick<SwarmEventByType<"reviewed">, "approved" | "by" | "reason" | "turns">;
export type DisputeDecision = Pick<SwarmEventByType<"arbitrated">, "decision" | "by" | "reason" | "turns">;

/** Every choice of the team that depends on how capable its model is. */
export interface SwarmPolicy {
  /** An executor's next moves, or a text that says why it can make none. */
  propose(bench: Workbench, job: Job, sources: readonly SourceFile[]): Promise<Proposal | string>;
  /** The planner's subtasks, from the verifier's failures. */
  split(bench: Workbench, tested: TestResult): Promise<TaskPlan>;
  /** The reviewer's opinion of work that has passed its commands. */
  review(bench: Workbench, job: Job): Promise<CodeReview>;
  /** The planner's decision on work that passes its check and was sent back too often. */
  arbitrate(bench: Workbench, job: Job): Promise<DisputeDecision>;
}
