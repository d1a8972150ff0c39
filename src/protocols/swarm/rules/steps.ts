import { Pause } from "../../../core/errors.js";
import type { Step } from "../../../core/protocol.js";
import type { Snapshot } from "../../../core/sandbox.js";
import { AGGREGATOR, PLANNER, REVIEWER } from "../scenario/schema.js";
import type { SwarmEnding, SwarmEvent } from "./events.js";
import {
  adoptPlan,
  assign,
  getTask,
  isOutOfTurns,
  judge,
  listDueAssignments,
  listDueQuestions,
  needsJudging,
  openRequest,
} from "./rulings.js";
import { getJob, isWhole, type Job, type SwarmState } from "./state.js";

/** The code of the pause in which a run waits for an answer. */
export const QUESTION = "run.question";

const RULINGS = { brief: openRequest, adopt: adoptPlan, assign, ask: listDueQuestions };

export type SwarmAct = "survey" | "merge" | "split" | "rebase" | "end" | "begin" | "work" | "review" | "arbitrate";
type SwarmStepKind = SwarmAct | "wait" | "judge" | keyof typeof RULINGS;

export interface SwarmStep extends Step {
  readonly kind: SwarmStepKind;
  readonly job?: string;
  readonly ending?: SwarmEnding;
  /** For `rebase`: the best that an executor has made of the whole request. */
  readonly work?: Snapshot;
}

function isVerified({ survey }: SwarmState): boolean {
  return survey?.best.passed ?? false;
}

/** Quick steps go in batches of their own, so that every model's turn starts at once and none waits behind another. */
export function next(state: SwarmState): SwarmStep[] {
  const step = (kind: SwarmStepKind, actor?: string, job?: Job): SwarmStep => ({
    id: [state.clock, kind, ...(job ? [job.subtask.id] : [])].join("/"),
    ...{ kind, actor, job: job?.subtask.id },
  });
  const ending = (how: SwarmEnding): SwarmStep[] => [{ ...step("end", AGGREGATOR), ending: how }];
  const { brief, questions } = state;
  const task = getTask(state);
  const jobs = [...state.jobs.values()];
  const having = (status: Job["status"]): Job[] => jobs.filter((job) => job.status === status);

  if (state.ended) return [];
  if (!brief) return [step("brief")];
  if (questions.length > 0 && state.attended) return [step("wait")];
  if (state.refresh) {
    const work = jobs.find((job) => isWhole(state, job) && job.status !== "merged")?.effort?.best.snapshot;
    return [{ ...step("rebase", AGGREGATOR), work }];
  }
  if (!state.survey) return [step("survey", AGGREGATOR)];
  if (questions.some(({ task_id }) => task_id === undefined) && !isVerified(state)) return ending("needs-person");
  if (listDueQuestions(state).length > 0) return [step("ask")];
  if (!state.planned && !isVerified(state)) {
    const isOwn = brief.request === 0 && task.subtasks.length > 0;
    const canSplit = brief.team.tools.planner?.includes("task_split") && !isOwn && !isOutOfTurns(state);
    return [canSplit ? step("split", PLANNER) : step("adopt")];
  }

  const judged = jobs.filter((job) => needsJudging(state, job));
  if (judged.length > 0) return judged.map((job) => step("judge", undefined, job));
  if (having("approved").length > 0) return [step("merge", AGGREGATOR)];
  if (!isOutOfTurns(state) && listDueAssignments(state).length > 0) return [step("assign")];
  if (having("assigned").length > 0) return having("assigned").map((job) => step("begin", job.executor, job));
  // Finished work is always reviewed, so the limit on turns can be passed by the reviews that are due.
  const turns = [
    ...having("submitted").map((job) => step("review", REVIEWER, job)),
    ...having("disputed").map((job) => step("arbitrate", PLANNER, job)),
    ...having("working")
      .slice(0, Math.max(0, (task.turns ?? Infinity) - state.turns))
      .map((job) => step("work", job.executor, job)),
  ];
  if (turns.length > 0) return turns;

  if (isVerified(state)) return brief.request < task.followUps.length ? [step("brief")] : ending("verified");
  return ending(questions.length > 0 ? "needs-person" : isOutOfTurns(state) ? "out-of-turns" : "stalled");
}

export function rule(step: SwarmStep, state: SwarmState): SwarmEvent[] {
  if (step.kind === "wait") {
    const reason = state.questions.map(({ question }) => question).join("\n");
    throw new Pause(QUESTION, reason, 'Answer with: dissensus solve --from RUN_ID --answer "…"');
  }
  if (step.kind === "judge") return judge(state, getJob(state, step.job));
  return RULINGS[step.kind as keyof typeof RULINGS](state);
}
