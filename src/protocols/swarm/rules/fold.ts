import type { EngineEvent, Logged } from "../../../core/event.js";
import type { Snapshot } from "../../../core/sandbox.js";
import { PLANNER, REVIEWER, type Subtask, type Task } from "../scenario/schema.js";
import type { SwarmEvent, SwarmEventByType, TaskAttempt, TaskBrief } from "./events.js";
import { ATTEMPTS_TO_STALL, getBrief, type Job, meetsCheck, type SwarmState, type TaskEffort } from "./state.js";
import { measureProgress, type TestResult } from "./test-results.js";

function createJob(subtask: Subtask): Job {
  return {
    subtask,
    status: "waiting",
    executor: "",
    base: "",
    refused: [],
    conflicted: false,
    revisions: 0,
    alone: false,
  };
}

function begin(job: Job, tested: TestResult): void {
  job.status = "working";
  const counts = { attempts: [], stalls: 0, plans: 0, mustPlan: false };
  job.effort = { baseline: tested, best: tested, draft: tested, ...counts, done: tested.passed };
}

function foldAttempt(state: SwarmState, job: Job, effort: TaskEffort, attempt: TaskAttempt): void {
  const { result, tested, kept } = attempt;
  effort.attempts.push(attempt);
  effort.mustPlan = false;
  if (result === "repeat") effort.stalls = ATTEMPTS_TO_STALL;
  else if (result !== "looked") effort.stalls += 1;
  if (!tested) return;
  effort.done = result === "stands" || (result !== "worse" && meetsCheck(state, job, tested, effort.baseline));
  if (effort.done || result === "better") Object.assign(effort, { best: tested, stalls: 0, plans: 0 });
  else if (kept && measureProgress(tested, effort.draft) === "better") effort.stalls = 0;
  effort.draft = kept ? tested : effort.best;
}

/** Work that is sent back is revised, until too many revisions make it a dispute for the planner. */
function sendBack(state: SwarmState, job: Job, reason: string, conflicted: boolean): void {
  Object.assign(job, { feedback: reason, conflicted, revisions: job.revisions + 1 });
  if (job.revisions > getBrief(state).team.revisions) job.status = "disputed";
  else job.status = conflicted ? "waiting" : "working";
}

function foldJob(state: SwarmState, job: Job, event: Extract<SwarmEvent, { task_id: string }>): void {
  const { effort, work } = job;
  switch (event.type) {
    case "assigned":
      Object.assign(job, {
        status: "assigned",
        executor: event.to,
        base: event.artifacts[0],
        feedback: event.feedback,
      });
      job.effort = undefined;
      job.refused.length = 0;
      if (event.tested) begin(job, event.tested);
      return;
    case "began":
      begin(job, event.tested);
      return;
    case "tried":
      if (effort) foldAttempt(state, job, effort, event.attempt);
      return;
    case "replanned":
      if (effort) Object.assign(effort, { draft: effort.best, stalls: 0, plans: effort.plans + 1, mustPlan: true });
      return;
    case "submitted":
      job.work = { baseline: event.baseline, tested: event.tested };
      job.status = { [REVIEWER]: "submitted" as const, [PLANNER]: "disputed" as const }[event.to] ?? "approved";
      if (event.to === PLANNER) job.conflicted = false;
      return;
    case "abandoned":
      Object.assign(job, { status: "failed", feedback: event.reason });
      if (event.tested) state.head = advanceHead(state, event.tested);
      return;
    case "reviewed":
      job.status = "approved";
      if (event.approved || !work) return;
      job.refused.push({ tested: work.tested, by: event.by, reason: event.reason });
      if (effort) Object.assign(effort, { attempts: [], stalls: 0, plans: 0, done: false, draft: effort.best });
      sendBack(state, job, event.reason, false);
      return;
    case "returned":
      sendBack(state, job, event.reason, true);
      return;
    case "merged":
      Object.assign(job, { status: "merged", effort: undefined, work: undefined, feedback: undefined });
      state.head = advanceHead(state, event.tested);
      return;
    case "arbitrated":
      job.status = ({ accept: "approved", alone: "waiting", drop: "failed" } as const)[event.decision];
      job.alone ||= event.decision === "alone";
      job.answer = undefined;
  }
}

function advanceHead({ survey }: SwarmState, tested: TestResult): Snapshot {
  if (survey) {
    survey.now = tested;
    if (["better", "same"].includes(measureProgress(tested, survey.best))) survey.best = tested;
  }
  return tested.snapshot;
}

function foldAnswer(state: SwarmState, brief: TaskBrief, text: string): void {
  const decisions = state.questions.filter(({ need }) => need === "decision").map(({ question }) => question);
  const disputes = state.questions.filter(({ need }) => need === "dispute");
  for (const { task_id } of disputes) Object.assign(state.jobs.get(task_id ?? "") ?? {}, { answer: text });
  const isBare = /^(?:ok(?:ay)?|go on|go ahead|continue|done|yes|)[.!]?$/i.test(text);
  if (decisions.length > 0 || !(isBare || disputes.length > 0)) {
    const constraint = decisions.length > 0 ? `Asked "${decisions.join(" ")}", the user said: ${text}` : text;
    state.brief = { ...brief, constraints: [...brief.constraints, constraint] };
  }
  const isOfEnvironment = ({ need }: SwarmEventByType<"asked">): boolean =>
    !["decision", "milestone", "dispute"].includes(need);
  if (state.questions.some(isOfEnvironment)) state.refresh ??= state.origin;
  state.questions = [];
}

export function fold(state: SwarmState, event: Logged<SwarmEvent | EngineEvent<Task>>): void {
  if (!event.step.startsWith("@")) state.clock += 1;
  if ("turns" in event) state.turns += event.turns;
  const { brief } = state;
  switch (event.type) {
    case "started":
    case "reconfigured":
      if (event.type === "started") state.task = event.scenario;
      state.attended = (event.settings.escalation ?? "review") === "review";
      return;
    case "briefed":
      Object.assign(state, { brief: event.brief, origin: event.origin, head: event.head, planned: false });
      state.survey = undefined;
      state.jobs.clear();
      return;
    case "surveyed":
      state.survey = { first: event.tested, now: event.tested, best: event.tested };
      return;
    case "repaired":
      if (event.layer) Object.assign(state, { layer: event.layer, isSetUp: true });
      state.needsPort ||= event.port;
      if (event.program) state.programs.push(event.program);
      return;
    case "asked":
      if (state.asked.has(event.key)) return;
      state.asked.add(event.key);
      state.questions.push(event);
      return;
    case "told":
      if (brief) foldAnswer(state, brief, event.text);
      return;
    case "granted": {
      if (!brief) return;
      const { access, setup = brief.setup, allow } = event;
      state.brief = { ...brief, access, setup, allow: [...brief.allow, ...allow] };
      state.isSetUp &&= event.setup === undefined && access.network === brief.access.network;
      state.refresh ??= state.origin;
      return;
    }
    case "refreshed":
      state.refresh = event.origin;
      return;
    case "rebased":
      Object.assign(state, { origin: event.origin, head: event.head, refresh: undefined, survey: undefined });
      for (const job of state.jobs.values()) if (job.status !== "merged") job.status = "waiting";
      return;
    case "planned":
      state.planned = true;
      for (const subtask of event.subtasks) state.jobs.set(subtask.id, createJob(subtask));
      return;
    case "ended":
      state.ended = event;
      return;
    default: {
      if (!("task_id" in event)) return;
      if (event.type === "assigned" && !state.jobs.has(event.task_id))
        state.jobs.set(event.task_id, createJob(event.subtask));
      const job = state.jobs.get(event.task_id);
      if (job) foldJob(state, job, event);
    }
  }
}
