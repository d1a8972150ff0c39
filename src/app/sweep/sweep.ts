import type { Started } from "../../core/event.js";
import type { Settings } from "../../core/settings.js";
import type { RunRecord, Store } from "../../core/store.js";
import { createRun } from "../../engine/create.js";
import { settingsOf } from "../../engine/journal.js";
import { errorOf, playPart } from "../../lab/study/parts.js";
import { inParallel } from "../../lab/study/pool.js";
import { onBench } from "../../lab/study/whole.js";
import { type Sweep, sweepOf } from "../../lab/sweep/findings.js";
import { SWEEP, type SweepPlan } from "../../lab/sweep/plan.js";
import { type Field, placesOf, trialOf } from "../../lab/sweep/trials.js";
import { SWEEP_FILES, sweepDeliverables, sweepSummary } from "../../report/sweep/deliverables.js";
import { runFolder } from "../folders.js";
import { poolOf, warn, widthOf } from "../models.js";
import { budgetOf, type PlayOptions } from "../options.js";
import { prepareOut, rememberOut } from "../output.js";
import { type Run, type RunResult, runOf } from "../result.js";
import { changedSettings, isBaseline, modelsOf } from "../settings.js";
import { withStore } from "../store.js";
import type { WholeEntry } from "../study/either.js";
import { resumptionOf, writeSoFar } from "../study/whole.js";
import type { Watcher } from "../watcher.js";
import { planSweep, type SweepOptions, settingsOfEntrant, teamOf } from "./plan.js";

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
      budget: budgetOf(options),
    });
    return sit(store, await store.run(id), settings, { ...options, out }, watcher);
  });
}

export const sweepEntry: WholeEntry = {
  files: SWEEP_FILES,
  report: resultOf,
  async resume(store, run, options, watcher) {
    const stored = settingsOf(await store.log(run.id));
    const settings = await changedSettings(stored, await resumptionOf(run, stored, options));
    return sit(store, run, settings, options, watcher);
  },
};

async function planOf(store: Store, { id }: RunRecord): Promise<SweepPlan> {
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
  const plan = await planOf(store, run);
  const { protocol, lens, team } = await teamOf(plan.protocol);
  const models = modelsOf(settings);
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

  const pool = poolOf(signal, watcher?.progress);
  const whole = { store, id, settings, signal, budget: budgetOf(options), onUsage: watcher?.usage };
  const ended = await onBench({ ...whole, models: (name) => pool.open(name, settings) }, async (bench) => {
    const played: Field["runOf"] = async (entrant) => {
      const part = await playPart(bench, { ...entrant, protocol, settings: settingsOfEntrant(settings, entrant) });
      if (part.failure) throw errorOf(part.failure);
      return part;
    };
    const places = placesOf(plan);
    let done = 0;
    const trials = await inParallel(places, widthOf(models), async (place) => {
      const trial = await trialOf({ store, plan, lens, team, runOf: played }, place);
      watcher?.progress({ task: "Playing", done: ++done, total: places.length });
      watcher?.event([], `Playing: ${done} of ${places.length} trials`);
      return trial ?? [];
    });
    return sweepOf(plan, trials.flat());
  }).finally(pool.close);
  return resultOf(store, ended, out ?? runFolder(id));
}

/** An unfinished sweep is reported on the trials that are whole. With none, the folder is left alone. */
async function resultOf(store: Store, run: RunRecord, folder: string): Promise<SweepResult> {
  const plan = await planOf(store, run);
  const { lens, team } = await teamOf(plan.protocol);
  const settings = settingsOf(await store.log(run.id));
  const all = await store.parts(run.id);
  const finished = new Map(all.filter(({ status }) => status === "finished").map((each) => [each.part?.name, each]));
  const field: Field = { store, plan, lens, team, runOf: async ({ name }) => finished.get(name) };
  // Where a run has no score, the sweep's failure already says so.
  const soFar = () => inParallel(placesOf(plan), 1, async (place) => (await trialOf(field, place)) ?? []);
  const outcome = run.outcome as Sweep | null;
  const found = outcome ?? (run.failure?.code === "sweep.unscored" ? null : sweepOf(plan, (await soFar()).flat()));

  const parts = all.map(({ part, id, status }) => ({ name: part?.name ?? "", id, status }));
  const result = { ...runOf(run), outcome, baseline: isBaseline(settings), parts };
  if (!found) return { ...result, summary: [], files: [] };
  const { model, warnings = [] } = settings;
  const record = { run, plan, sweep: found, model, warnings, verified: team.verified ?? false };
  return { ...result, summary: sweepSummary(record), files: await writeSoFar(run, folder, sweepDeliverables(record)) };
}
