import { DissensusError } from "../../core/errors.js";
import type { EngineEvent } from "../../core/event.js";
import { NO_MODEL, type Settings } from "../../core/settings.js";
import type { RunRecord, Store } from "../../core/store.js";
import type { Watcher } from "../../core/watcher.js";
import { createRun } from "../../engine/create.js";
import { getSettings } from "../../engine/journal.js";
import { onBench } from "../../lab/group/lease.js";
import { toPlayable } from "../../protocols/swarm/index.js";
import { ENDINGS } from "../../protocols/swarm/lens.js";
import { needsModel } from "../../protocols/swarm/policies/none.js";
import { runFolder } from "../folders.js";
import { getResumeOptions, writeSoFar } from "../group/resume-options.js";
import type { RunGroupJob } from "../job.js";
import { createPool, measureWidth } from "../models.js";
import { buildBudget, checkNumbers, type PlayOptions } from "../options.js";
import { prepareOut, rememberOut } from "../output.js";
import { type RunResult, toRun } from "../result.js";
import { changedSettings, newSettings } from "../settings.js";
import { host } from "../solve/host.js";
import { workshop } from "../solve/workshop.js";
import { withStore } from "../store.js";
import { listed, usage } from "../study/options.js";
import { readTrials, tryAll, WORK_QUALIFICATION, type WorkPlan, type Workplace } from "./conduct.js";
import { buildQualification, type WorkQualification } from "./qualification.js";
import { WORK_FILES, workDeliverables, workSummary } from "./report.js";

export interface WorkOptions extends Omit<PlayOptions, "escalation"> {
  /** Four of the tasks, with few turns each. */
  readonly quick?: boolean;
}

type WorkResult = RunResult<WorkQualification>;

function checkSandbox(): void {
  const lack = workshop().lack();
  if (lack === null) return;
  const remedy = "Install bubblewrap. The trials run code that the model writes, and never without it.";
  throw new DissensusError("input.sandbox", `There is no sandbox here: ${lack}.`, remedy);
}

/** Scores one model, under the profile that `solve` would give it, on the bundled tasks and on injected faults. */
export async function qualifyWork(
  models: readonly string[],
  options: WorkOptions,
  watcher?: Watcher,
): Promise<WorkResult> {
  checkNumbers(options);
  const [model, ...more] = listed("The list of models", [...(options.model ? [options.model] : []), ...models]);
  if (more.length > 0) throw usage("--work tries one model at a time.", "Run it once for each.");
  const settings = await newSettings([], { ...options, model });
  if (settings.model === NO_MODEL) throw needsModel();
  checkSandbox();
  const out = options.out === undefined ? undefined : await prepareOut(options.out, WORK_FILES);
  const plan: WorkPlan = { form: options.quick ? "quick" : "full" };
  return withStore(async (store) => {
    const [protocol, title] = [{ name: WORK_QUALIFICATION }, `Work qualification of ${settings.model}`];
    const id = await createRun(store, { protocol, scenario: plan, settings, title, budget: buildBudget(options) });
    return sit(store, await store.run(id), settings, { ...options, out }, watcher);
  });
}

export const workEntry: RunGroupJob = {
  files: WORK_FILES,
  report: buildResult,
  async resume(store, run, options, watcher) {
    const stored = getSettings(await store.log(run.id));
    const settings = await changedSettings(stored, await getResumeOptions(run, stored, options));
    checkSandbox();
    return sit(store, run, settings, options, watcher);
  },
};

async function buildBeginning(store: Store, id: string) {
  const [started] = await store.log<EngineEvent<WorkPlan>>(id);
  if (started?.type !== "started") throw new RangeError("The log has no first event.");
  return { plan: started.scenario, settings: started.settings };
}

async function soFar(store: Store, id: string): Promise<WorkQualification> {
  const { plan, settings } = await buildBeginning(store, id);
  return buildQualification(plan, settings, await readTrials(store, id, plan));
}

async function sit(store: Store, run: RunRecord, settings: Settings, options: PlayOptions, watcher?: Watcher) {
  const { id, title } = run;
  const { out, signal } = options;
  if (out !== undefined) await rememberOut(id, out);
  const { plan } = await buildBeginning(store, id);
  const { seed, model } = settings;
  watcher?.begin({ id, title, resumed: run.usage.requests > 0, seed, models: [model], baseline: false });
  watcher?.usage(run.usage);

  const place: Workplace = {
    ...{ sandbox: workshop(), width: measureWidth([model]) },
    prepare: async (task) => (await toPlayable(host, task)).scenario,
    report(trial, { outcome }) {
      if (outcome) watcher?.event([{ kind: "note", text: `${trial.title}: ${ENDINGS[outcome.ending]}.` }], "Working");
    },
  };
  const pool = createPool(signal, watcher?.progress);
  const whole = {
    store,
    id,
    settings,
    models: pool.open,
    signal,
    budget: buildBudget(options),
    onUsage: watcher?.usage,
  };
  const ended = await onBench(whole, async (bench) => {
    await tryAll(bench, plan, settings, place);
    return soFar(store, id);
  }).finally(pool.close);
  return buildResult(store, ended, out ?? runFolder(id));
}

async function buildResult(store: Store, run: RunRecord, folder: string): Promise<WorkResult> {
  const outcome = run.outcome as WorkQualification | null;
  const work = outcome ?? (await soFar(store, run.id));
  const result = { ...toRun(run), outcome, baseline: false };
  // The folder may hold another's files, which an empty report must not replace.
  if (work.trials.length === 0) return { ...result, summary: [], files: [] };
  return { ...result, summary: workSummary(work), files: await writeSoFar(run, folder, workDeliverables(run, work)) };
}
