import {
  AGGREGATOR,
  getRequestId,
  getTeam,
  listExecutors,
  PLANNER,
  REVIEWER,
  type Subtask,
  type Task,
} from "../scenario/schema.js";
import type { SwarmEvent, TaskBrief } from "./events.js";
import { findContradiction } from "./protection.js";
import {
  ATTEMPTS_TO_STALL,
  createMessage,
  getBrief,
  getEffort,
  isWhole,
  type Job,
  meetsCheck,
  type SwarmState,
} from "./state.js";
import { describeResult } from "./test-results.js";

/** New plans that are forced, with no progress between them, before an executor gives up. */
const MOST_PLANS = 2;

const ACTIVE: readonly Job["status"][] = ["assigned", "working", "submitted", "disputed", "approved"];

export function getTask({ task }: SwarmState): Task {
  if (!task) throw new RangeError("The log has no first event.");
  return task;
}

/** Opens the goal or the next follow-up. Constraints and grants carry over. */
export function openRequest(state: SwarmState): SwarmEvent[] {
  const task = getTask(state);
  const { brief: last } = state;
  const next = last && task.followUps[last.request];
  const { goal, verify, lint, setup, constraints, protect, allow, timeout, rounds, access } = task;
  const earlier = task.follows?.goals ?? [];
  const limits = { constraints, protect, allow, timeout, rounds, access };
  const opened: TaskBrief =
    last && next
      ? {
          ...last,
          ...{ request: last.request + 1, goal: next.goal, verify: next.verify },
          ...{ earlier: [...last.earlier, last.goal], constraints: [...last.constraints, ...next.constraints] },
        }
      : { request: 0, goal, earlier, verify, lint, setup, ...limits, team: getTeam(task) };
  const files = { origin: state.origin || task.origin, head: state.survey?.best.snapshot ?? task.start };
  const path = findContradiction(opened.goal, opened);
  const question = `The request contradicts itself: it asks for a change to ${path}, which is protected. Say which holds; --allow ${path} lets it change.`;
  return [
    { type: "briefed", audience: "all", brief: opened, ...files },
    ...(path === undefined
      ? []
      : [{ type: "asked", audience: "all", need: "contradiction", key: question, question } as const]),
  ];
}

/** The user's own subtasks, or none. */
export function adoptPlan(state: SwarmState): SwarmEvent[] {
  const subtasks = getBrief(state).request === 0 ? getTask(state).subtasks : [];
  const reason = subtasks.length > 0 ? "The task lists its own subtasks." : "";
  return [{ type: "planned", audience: [PLANNER, AGGREGATOR], subtasks, by: "author", reason, turns: 0 }];
}

/** Milestones that have been reached and not yet asked about, and disputes that are a person's to settle. */
export function listDueQuestions(state: SwarmState): SwarmEvent[] {
  const { survey, jobs, attended, planned } = state;
  const { request, team, goal } = getBrief(state);
  if (!attended || !survey) return [];
  const bests = [
    survey.best,
    ...[...jobs.values()].flatMap((job) => (isWhole(state, job) ? (job.effort?.best ?? []) : [])),
  ];
  const has = (names: readonly string[], part: string): boolean => names.some((name) => name.includes(part));
  function describeMilestone(name: string): string | undefined {
    if (name === "follow-up") return request > 0 && !planned ? `The next request is: ${goal}` : undefined;
    if (name === "plan")
      return planned ? `The plan is: ${[...jobs.keys()].slice(0, 20).join(", ") || "no split"}.` : undefined;
    if (jobs.has(name)) return jobs.get(name)?.status === "merged" ? "It is merged." : undefined;
    return has(survey?.first.failing ?? [], name) && bests.some(({ failing }) => !has(failing, name))
      ? "It passes."
      : undefined;
  }
  const milestones = getTask(state).milestones.flatMap((name) => {
    const news = describeMilestone(name);
    const question = `The milestone ${JSON.stringify(name)} is reached. ${news} Go on?`;
    return news === undefined ? [] : [{ need: "milestone", key: `milestone ${request} ${name}`, question } as const];
  });
  const disputes = [...(team.arbiter === "person_decides" ? jobs.values() : [])].flatMap((job) => {
    const { status, subtask, feedback, revisions } = job;
    const question = `${subtask.id} passes its check, and was sent back: ${feedback} Answer "keep" or "drop".`;
    const key = `dispute ${request} ${subtask.id} ${revisions}`;
    return status === "disputed" ? [{ need: "dispute", key, question, task_id: subtask.id } as const] : [];
  });
  const fresh = [...milestones, ...disputes].filter(({ key }) => !state.asked.has(key));
  return fresh.map((each) => ({ type: "asked", audience: "all", ...each }));
}

/** Who is to start on what. When the subtasks are over and the verifier still fails, one executor takes the whole. */
export function listDueAssignments(state: SwarmState): { readonly subtask: Subtask; readonly executor: string }[] {
  const { team, request, goal } = getBrief(state);
  const jobs = [...state.jobs.values()];
  const active = jobs.filter(({ status }) => ACTIVE.includes(status));
  const isReady = ({ status, subtask }: Job): boolean =>
    status === "waiting" && subtask.needs.every((id) => state.jobs.get(id)?.status === "merged");
  const ready = jobs.filter(isReady).sort((a, b) => b.subtask.priority - a.subtask.priority);
  const busy = new Set(active.map(({ executor }) => executor));
  const idle = listExecutors(team).filter((executor) => !busy.has(executor));
  const lone = ready.find(({ alone }) => alone);
  if (active.some(({ alone }) => alone) || (lone && active.length > 0)) return [];
  const id = getRequestId(request);
  const isLeft = active.length + ready.length === 0 && !state.jobs.has(id) && !state.survey?.best.passed;
  const subtasks = isLeft
    ? [{ id, goal, files: [], needs: [], priority: 0 }]
    : (lone ? [lone] : ready).map((job) => job.subtask);
  return idle.flatMap((executor, at) => (subtasks[at] ? [{ subtask: subtasks[at], executor }] : []));
}

export function assign(state: SwarmState): SwarmEvent[] {
  return listDueAssignments(state).map((job) => {
    const { subtask, executor } = job;
    const tested = subtask.check === undefined ? state.survey?.now : undefined;
    const { feedback, conflicted } = state.jobs.get(subtask.id) ?? {};
    const envelope = createMessage(state, job, PLANNER, executor, [state.head]);
    return { type: "assigned", ...envelope, subtask, tested, feedback: conflicted ? feedback : undefined };
  });
}

/** Why an executor must stop working on a job, if it must. */
function findReasonToStop(state: SwarmState, { effort, subtask }: Job): string | undefined {
  if (!effort) return undefined;
  const { attempts, stalls, plans } = effort;
  const last = attempts.at(-1);
  const question = state.attended ? undefined : state.questions.find(({ task_id }) => task_id === subtask.id);
  const rounds = attempts.filter(({ result }) => result !== "looked").length;
  if (question) return question.question;
  if (last?.result === "stuck") return last.note;
  if (rounds >= getBrief(state).rounds) return `It used all of its ${rounds} ${rounds === 1 ? "round" : "rounds"}.`;
  if (stalls >= ATTEMPTS_TO_STALL && plans >= MOST_PLANS) return `${plans + 1} plans in a row brought no progress.`;
  return isOutOfTurns(state) ? "The run has used all of its turns." : undefined;
}

export function isOutOfTurns(state: SwarmState): boolean {
  return state.turns >= (getTask(state).turns ?? Infinity);
}

export function needsJudging(state: SwarmState, job: Job): boolean {
  const { status, effort } = job;
  if (status !== "working" || !effort) return false;
  return effort.done || effort.stalls >= ATTEMPTS_TO_STALL || findReasonToStop(state, job) !== undefined;
}

/** Hands in work that meets its check, forces a new plan after a stall, or gives up. */
export function judge(state: SwarmState, job: Job): SwarmEvent[] {
  const { executor, base, subtask } = job;
  const effort = getEffort(job);
  const { best, baseline, attempts } = effort;
  const stop = findReasonToStop(state, job);
  const sent = (to: string) => createMessage(state, job, executor, to, [base, best.snapshot]);
  if (effort.done || (stop !== undefined && meetsCheck(state, job, best, baseline))) {
    const isRefused = job.refused.some(({ tested }) => tested.snapshot === best.snapshot);
    const isReviewed = getBrief(state).team.tools.reviewer && best.snapshot !== base;
    return [
      { type: "submitted", ...sent(isRefused ? PLANNER : isReviewed ? REVIEWER : AGGREGATOR), baseline, tested: best },
    ];
  }
  if (stop === undefined) {
    const reason =
      attempts.at(-1)?.result === "repeat"
        ? "It repeated itself."
        : `${ATTEMPTS_TO_STALL} attempts brought no progress.`;
    return [{ type: "replanned", audience: [executor], task_id: subtask.id, reason }];
  }
  const obstacles = new Set(attempts.flatMap(({ obstacle }) => obstacle ?? []));
  // Partial progress on the whole request is kept, since the verifier itself has tested it.
  const gained = isWhole(state, job) && best !== baseline ? best : undefined;
  return [
    {
      type: "abandoned",
      ...sent(PLANNER),
      reason: [stop, `At its best, the check ${describeResult(best)}.`, ...obstacles].join(" "),
      tested: gained,
    },
  ];
}
