import type { Started } from "../../core/event.js";
import type { Settings } from "../../core/settings.js";
import type { RunRecord, Store } from "../../core/store.js";
import type { Watcher } from "../../core/watcher.js";
import { createRun } from "../../engine/create.js";
import { getSettings } from "../../engine/journal.js";
import { inParallel } from "../../lab/group/in-parallel.js";
import { onBench } from "../../lab/group/lease.js";
import { buildError, playPart } from "../../lab/group/parts.js";
import { buildSweep, type Sweep } from "../../lab/sweep/findings.js";
import { SWEEP, type SweepPlan } from "../../lab/sweep/plan.js";
import { SWEEP_FILES, sweepDeliverables, sweepSummary } from "../../lab/sweep/report/deliverables.js";
import { type Field, findTrial, listTrialPlaces } from "../../lab/sweep/trials.js";
import { runFolder } from "../folders.js";
import { getResumeOptions, writeSoFar } from "../group/resume-options.js";
import type { RunGroupJob } from "../job.js";
import { createPool, measureWidth, warn } from "../models.js";
import { buildBudget, type PlayOptions } from "../options.js";
import { prepareOut, rememberOut } from "../output.js";
import { type Run, type RunResult, toRun } from "../result.js";
import { changedSettings, isBaseline, listModels } from "../settings.js";
import { withStore } from "../store.js";
import { getTeam, planSweep, type SweepOptions, settingsOfEntrant } from "./plan.js";

export type { Sweep, SweepOptions };

export interface SweepResult extends RunResult<Sweep> {
  /** Each run that has begun, by its level, task and seed. */
  readonly parts: readonly ({ readonly name: string } & Pick<Run, "id" | "status">)[];
}

/** Plays tasks with teams that differ in one way, and with one actor at each team's budget. */
export async function sweep(
  files: readonly string[],
  options: SweepOptions = {},
  watcher?: Watcher,
): Promise<SweepResult> {
  const { title, plan, settings, inputs } = await planSweep(files, options);
  const out = options.out === undefined ? undefined : await prepareOut(options.out, SWEEP_FILES, inputs);
  return withStore(async (store) => {
    const id = await createRun(store, {
      protocol: { name: SWEEP },
      scenario: plan,
      settings,
      title,
      budget: buildBudget(options),
    });
    return sit(store, await store.run(id), settings, { ...options, out }, watcher);
  });
}

export const sweepEntry: RunGroupJob = {
  files: SWEEP_FILES,
  report: buildResult,
  async resume(store, run, options, watcher) {
    const stored = getSettings(await store.log(run.id));
    const settings = await changedSettings(stored, await getResumeOptions(run, stored, options));
    return sit(store, run, settings, options, watcher);
  },
};

async function getPlan(store: Store, { id }: RunRecord): Promise<SweepPlan> {
  return ((await store.log<Started<SweepPlan>>(id))[0] as Started<SweepPlan>).scenario;
}

async function sit(
  store: Store,
  run: RunRecord,
  settings: Settings,
  options: PlayOptions,
  watcher?: Watcher,
): Promise<SweepResult> {
  const { id, title } = run;
  const { out, signal } = options;
  if (out !== undefined) await rememberOut(id, out);
  const plan = await getPlan(store, run);
  const { protocol, lens, team } = await getTeam(plan.protocol);
  const models = listModels(settings);
  watcher?.begin({
    id,
    title,
    resumed: run.usage.requests > 0,
    seed: plan.seed,
    models,
    baseline: isBaseline(settings),
  });
  watcher?.usage(run.usage);
  warn([settings], watcher?.progress);

  const pool = createPool(signal, watcher?.progress);
  const whole = { store, id, settings, signal, budget: buildBudget(options), onUsage: watcher?.usage };
  const ended = await onBench({ ...whole, models: (name) => pool.open(name, settings) }, async (bench) => {
    const played: Field["runOf"] = async (entrant) => {
      const part = await playPart(bench, { ...entrant, protocol, settings: settingsOfEntrant(settings, entrant) });
      if (part.failure) throw buildError(part.failure);
      return part;
    };
    const places = listTrialPlaces(plan);
    let done = 0;
    const trials = await inParallel(places, measureWidth(models), async (place) => {
      const trial = await findTrial({ store, plan, lens, team, runOf: played }, place);
      watcher?.progress({ task: "Playing", done: ++done, total: places.length });
      watcher?.event([], `Playing: ${done} of ${places.length} trials`);
      return trial ?? [];
    });
    return buildSweep(plan, trials.flat());
  }).finally(pool.close);
  return buildResult(store, ended, out ?? runFolder(id));
}

/** An unfinished sweep is reported on the trials that are whole. With none, the folder is left alone. */
async function buildResult(store: Store, run: RunRecord, folder: string): Promise<SweepResult> {
  const plan = await getPlan(store, run);
  const { lens, team } = await getTeam(plan.protocol);
  const settings = getSettings(await store.log(run.id));
  const all = await store.parts(run.id);
  const finished = new Map(all.filter(({ status }) => status === "finished").map((each) => [each.part?.name, each]));
  const field: Field = { store, plan, lens, team, runOf: async ({ name }) => finished.get(name) };
  // Where a run has no score, the sweep's failure already says so.
  const soFar = () => inParallel(listTrialPlaces(plan), 1, async (place) => (await findTrial(field, place)) ?? []);
  const outcome = run.outcome as Sweep | null;
  const found = outcome ?? (run.failure?.code === "sweep.unscored" ? null : buildSweep(plan, (await soFar()).flat()));

  const parts = all.map(({ part, id, status }) => ({ name: part?.name ?? "", id, status }));
  const result = { ...toRun(run), outcome, baseline: isBaseline(settings), parts };
  if (!found) return { ...result, summary: [], files: [] };
  const { model, warnings = [] } = settings;
  const record = { run, plan, sweep: found, model, warnings, verified: team.verified ?? false };
  return { ...result, summary: sweepSummary(record), files: await writeSoFar(run, folder, sweepDeliverables(record)) };
}
