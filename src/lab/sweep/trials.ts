import { DissensusError } from "../../core/errors.js";
import { splitIntoGroups, sum } from "../../core/groups.js";
import type { Dimension, Lens, Team } from "../../core/lens.js";
import type { Settings } from "../../core/settings.js";
import type { Call, RunRecord, Store } from "../../core/store.js";
import { estimateTokens } from "../../core/usage.js";
import { listOutputs, type Output } from "./outputs.js";

export const SWEEP = "sweep";

export type Varied = Dimension | "models";

export interface SweepLevel {
  /** As the protocol's dial takes it, or a mix's models with plus signs between. */
  readonly name: string;
  /** Only of a mix: dealt to the team's seats in turn. */
  readonly models?: readonly string[];
}

export interface SweepTask {
  readonly title: string;
  readonly scenario: unknown;
  readonly seats: Settings["seats"];
}

/** The `scenario` of a sweep's first event, so resuming needs no file. */
export interface SweepPlan {
  readonly protocol: string;
  readonly tasks: readonly SweepTask[];
  readonly vary: Varied;
  /** The leanest first, except for mixes. */
  readonly levels: readonly SweepLevel[];
  /** Seeds for each task, from `seed` on. */
  readonly runs: number;
  readonly seed: number;
}

/** What a team, or one actor over all of its attempts, made of one task on one seed. */
export interface TrialPerformance {
  readonly score: number;
  /** The chance that it counts as a success: a fraction only where one actor's attempts tie. */
  readonly success: number;
  readonly tokens: number;
  readonly cost: number | null;
  /** Acts that called a model. */
  readonly turns: number;
  readonly attempts: number;
  readonly outputs: readonly Output[];
}

type SweepAttempt = TrialPerformance & { readonly answer: string | null };

/** One task on one seed. `teams` and `matched` have an entry for each level. */
export interface SweepTrial {
  readonly once: TrialPerformance;
  readonly teams: readonly TrialPerformance[];
  /** One actor, with what that team spent. */
  readonly matched: readonly TrialPerformance[];
}

/** One of a sweep's runs. */
export interface SweepRun {
  readonly name: string;
  readonly scenario: unknown;
  readonly seats: Settings["seats"];
  readonly seed: number;
}

export interface SweepContext {
  readonly store: Store;
  readonly plan: SweepPlan;
  readonly lens: Lens;
  readonly team: Team<unknown>;
  /** Gives the finished run, or nothing if there is none yet. */
  findRun(entrant: SweepRun): Promise<RunRecord | undefined>;
}

export const MOST_ATTEMPTS = 25;

/** The scenario and seats of a task at one level. Throws an `input.` error if the task cannot take it. */
export function buildTeam(
  team: Team<unknown>,
  vary: SweepPlan["vary"],
  { scenario, seats }: SweepTask,
  { name, models = [] }: SweepLevel,
): Pick<SweepRun, "scenario" | "seats"> {
  if (vary !== "models") return { scenario: team.dials[vary]?.set(scenario, name), seats };
  const actors = team.seats(scenario);
  if (actors.length < models.length) {
    const message = `The mix ${name} has ${models.length} models, and the team has seats for ${actors.length}.`;
    throw new DissensusError("input.usage", message, "Mix fewer models, or enlarge the team.");
  }
  const dealt = actors.map((actor, at) => ({ actor, model: models[at % models.length] ?? "" }));
  return { scenario, seats: [...dealt, ...seats.filter(({ actor }) => !actors.includes(actor))] };
}

/** An answer from the cache is charged as if it had been asked, or whoever played second would seem the cheaper. */
function countTokens(call: Call): number {
  const used = call.usage.inputTokens + call.usage.outputTokens;
  if (call.kind !== "weigh" || call.hits === 0) return used;
  const texts = call.request.flatMap(({ context, text, lead = "" }) => [
    ...context.map(({ content }) => content),
    text,
    lead,
  ]);
  return used + Math.round((estimateTokens(texts.join(" ")) * call.hits) / call.request.length);
}

async function findAttempt(
  { store, lens, findRun }: SweepContext,
  entrant: SweepRun,
): Promise<SweepAttempt | undefined> {
  const run = await findRun(entrant);
  if (!run) return undefined;
  const observation = lens.observe(await store.log(run.id));
  const { score, choices = {} } = observation.result ?? {};
  if (score === undefined) {
    throw new DissensusError(
      "sweep.unscored",
      `Run ${run.id} ended with no score.`,
      "Compare such runs with `dissensus study`.",
    );
  }
  const calls = await store.calls(run.id);
  return {
    score,
    success: Number(score >= 1),
    tokens: sum(calls.map(countTokens)),
    cost: run.usage.cost,
    turns: new Set(calls.map(({ step }) => step)).size,
    attempts: 1,
    outputs: listOutputs(observation),
    answer: Object.keys(choices).length === 0 ? null : JSON.stringify(Object.entries(choices).sort()),
  };
}

/**
 * One actor stops at the number of attempts that comes nearest to the budget, or at a success that it can verify. Of two
 * numbers that are as near it takes the larger, so that no team is flattered.
 */
function isEnough(attempts: readonly SweepAttempt[], budget: number, verified: boolean): boolean {
  if (attempts.length === 0) return false;
  if (attempts.length === MOST_ATTEMPTS || (verified && attempts.at(-1)?.success === 1)) return true;
  const spent = sum(attempts.map(({ tokens }) => tokens));
  return spent === 0 || spent + spent / attempts.length / 2 > budget;
}

/** The attempts that one actor would hand in. Unless it can verify them, it must choose without seeing their scores. */
function getKept(attempts: readonly SweepAttempt[], verified: boolean): readonly SweepAttempt[] {
  if (verified) return attempts.toSorted((a, b) => b.score - a.score).slice(0, 1);
  const answered = attempts.filter(({ answer }) => answer !== null);
  const votes = splitIntoGroups(answered, ({ answer }) => answer);
  const most = Math.max(...votes.map(({ length }) => length));
  return votes.length === 0 ? attempts : votes.filter(({ length }) => length === most).flat();
}

function matchBudget(budget: number, all: readonly SweepAttempt[], verified: boolean): TrialPerformance {
  const attempts = all.slice(0, 1 + all.findIndex((_, at) => isEnough(all.slice(0, at + 1), budget, verified)));
  const kept = getKept(attempts, verified);
  const total = (of: (attempt: SweepAttempt) => number): number => sum(attempts.map(of));
  return {
    score: sum(kept.map(({ score }) => score)) / kept.length,
    success: sum(kept.map(({ success }) => success)) / kept.length,
    tokens: total(({ tokens }) => tokens),
    cost: attempts.some(({ cost }) => cost === null) ? null : total(({ cost }) => cost ?? 0),
    turns: total(({ turns }) => turns),
    attempts: attempts.length,
    outputs: attempts.flatMap(({ outputs }) => outputs),
  };
}

/** Ordered seed by seed, so that a sweep that pauses has tried every task. */
export function listTrialPlaces({ tasks, runs, seed }: SweepPlan): { task: SweepTask; number: number; seed: number }[] {
  return Array.from({ length: runs }, (_, run) =>
    tasks.map((task, at) => ({ task, number: at + 1, seed: seed + run })),
  ).flat();
}

/** Undefined while any of its runs is missing. */
export async function findTrial(
  field: SweepContext,
  { task, number, seed }: ReturnType<typeof listTrialPlaces>[number],
): Promise<SweepTrial | undefined> {
  const { plan, team } = field;
  const { verified = false } = team;
  const teams: SweepAttempt[] = [];
  for (const level of plan.levels) {
    const name = `${plan.vary} ${level.name}/task ${number}/${seed}`;
    const played = await findAttempt(field, { name, seed, ...buildTeam(team, plan.vary, task, level) });
    if (!played) return undefined;
    teams.push(played);
  }
  const attempts: SweepAttempt[] = [];
  while (!isEnough(attempts, Math.max(...teams.map(({ tokens }) => tokens)), verified)) {
    // No two trials share a seed, or their attempts would be the same runs.
    const own = seed + attempts.length * plan.runs;
    const name = `alone/task ${number}/${own}`;
    const played = await findAttempt(field, { name, seed: own, scenario: team.alone(task.scenario), seats: [] });
    if (!played) return undefined;
    attempts.push(played);
  }
  const matched = teams.map(({ tokens }) => matchBudget(tokens, attempts, verified));
  return { once: matchBudget(0, attempts, verified), teams, matched };
}
