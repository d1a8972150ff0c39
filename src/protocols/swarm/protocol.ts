import { Pause } from "../../core/errors.js";
import type { Protocol, Step } from "../../core/protocol.js";
import type { Sandbox, Snapshot } from "../../core/sandbox.js";
import { end, isVerified, merge, rebase, survey } from "./roles/aggregator.js";
import { begin, work } from "./roles/executor.js";
import { arbitrate, split } from "./roles/planner.js";
import { review } from "./roles/reviewer.js";
import type { SwarmEnding, SwarmEvent } from "./rules/events.js";
import { buildOutcome, type SwarmOutcome } from "./rules/outcome.js";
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
} from "./rules/rulings.js";
import { fold, getJob, initial, isWhole, type Job, type SwarmState } from "./rules/state.js";
import { AGGREGATOR, getRequestId, PLANNER, REVIEWER, type Task } from "./scenario/schema.js";
import { createBench, type Workbench } from "./workbench/workbench.js";

/** The code of the pause in which a run waits for an answer. */
const QUESTION = "run.question";

type SwarmStepKind = "brief" | "wait" | "ask" | "adopt" | "assign" | "judge" | keyof typeof ACTS;

export interface SwarmStep extends Step {
  readonly kind: SwarmStepKind;
  readonly job?: string;
  readonly ending?: SwarmEnding;
  /** For `rebase`: the best that an executor has made of the whole request. */
  readonly work?: Snapshot;
}

const ACTS = {
  survey,
  merge,
  split,
  rebase: (bench, step) => rebase(bench, step.work),
  end: (bench, { ending = "stalled" }) => end(bench, ending, writeReason(bench.view, ending)),
  begin: (bench, { job }) => begin(bench, getJob(bench.view, job)),
  work: (bench, { job }) => work(bench, getJob(bench.view, job)),
  review: (bench, { job }) => review(bench, getJob(bench.view, job)),
  arbitrate: (bench, { job }) => arbitrate(bench, getJob(bench.view, job)),
} satisfies Record<string, (bench: Workbench, step: Omit<SwarmStep, "kind">) => Promise<SwarmEvent[]>>;

function writeReason({ questions, jobs, brief }: SwarmState, ending: SwarmEnding): string {
  if (ending === "needs-person") return questions.map(({ question }) => question).join(" ");
  if (ending === "verified")
    return jobs.size === 0 ? "The verifier passed with no further edit." : "The verifier passes.";
  const whole = jobs.get(getRequestId(brief?.request ?? 0));
  return whole?.feedback ?? (ending === "out-of-turns" ? "The run has used all of its turns." : "No attempt is left.");
}

/** Quick steps go in batches of their own, so that every model's turn starts at once and none waits behind another. */
function next(state: SwarmState): SwarmStep[] {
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

function rule(step: SwarmStep, state: SwarmState): SwarmEvent[] {
  if (step.kind === "wait") {
    const reason = state.questions.map(({ question }) => question).join("\n");
    throw new Pause(QUESTION, reason, 'Answer with: dissensus solve --from RUN_ID --answer "…"');
  }
  if (step.kind === "judge") return judge(state, getJob(state, step.job));
  return { brief: openRequest, adopt: adoptPlan, assign, ask: listDueQuestions }[
    step.kind as "brief" | "adopt" | "assign" | "ask"
  ](state);
}

export type SwarmProtocol = Protocol<Task, SwarmState, SwarmEvent, SwarmStep, SwarmOutcome>;

/** Work whose result a command can verify, by one executor or by a team. */
export function createSwarm(sandbox: Sandbox): SwarmProtocol {
  return {
    ...{ name: "swarm", sandbox, initial, fold, next, rule, outcome: buildOutcome },
    // To resume is to say "go on", which answers any question that does not need words.
    resumed: ({ code }, { questions }) =>
      code === QUESTION &&
      questions.length > 0 &&
      questions.every(({ need }) => need !== "decision" && need !== "dispute")
        ? [{ type: "told", audience: "all", text: "" }]
        : [],
    async act(step, view, context) {
      const bench = createBench(view, context, sandbox);
      const events = await ACTS[step.kind as keyof typeof ACTS](bench, step);
      const sent = [...bench.sent].sort();
      return [...bench.repairs, ...events.map((event) => ("turns" in event ? { ...event, sent } : event))];
    },
  };
}
