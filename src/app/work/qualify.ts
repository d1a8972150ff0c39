import { NO_MODEL } from "../../core/settings.js";
import type { RunRecord, Store } from "../../core/store.js";
import type { Watcher } from "../../core/watcher.js";
import { getStarted } from "../../engine/fork.js";
import { toPlayable } from "../../protocols/swarm/index.js";
import { ENDINGS } from "../../protocols/swarm/lens.js";
import { needsModel } from "../../protocols/swarm/policies/none.js";
import { type GroupSession, playGroup, type RunGroupJob, readPlan, startGroup, writeSoFar } from "../group.js";
import { measureWidth } from "../models.js";
import { checkNumbers, type PlayOptions, readNames, usage } from "../options.js";
import { type RunResult, toRun } from "../result.js";
import { newSettings } from "../settings.js";
import { host } from "../solve/host.js";
import { getWorkshop, requireSandbox } from "../solve/workshop.js";
import { buildQualification, type WorkQualification } from "./measures.js";
import { playTrials, readTrials, type TrialSetup, WORK_QUALIFICATION, type WorkPlan } from "./play-trials.js";
import { buildWorkFiles, summariseWork, WORK_FILES } from "./report.js";

export interface WorkOptions extends Omit<PlayOptions, "escalation"> {
  /** Four of the tasks, with few turns each. */
  readonly quick?: boolean;
}

type WorkResult = RunResult<WorkQualification>;

const SANDBOX_REMEDY = "Install bubblewrap. The trials run code that the model writes, and never without it.";

/** Scores one model, under the profile that `solve` would give it, on the bundled tasks and on injected faults. */
export async function qualifyWork(
  models: readonly string[],
  options: WorkOptions,
  watcher?: Watcher,
): Promise<WorkResult> {
  checkNumbers(options);
  const [model, ...more] = readNames("The list of models", [...(options.model ? [options.model] : []), ...models]);
  if (more.length > 0) throw usage("--work tries one model at a time.", "Run it once for each.");
  const settings = await newSettings([], { ...options, model });
  if (settings.model === NO_MODEL) throw needsModel();
  requireSandbox(SANDBOX_REMEDY);
  const plan: WorkPlan = { form: options.quick ? "quick" : "full" };
  const title = `Work qualification of ${settings.model}`;
  return startGroup(workJob, { title, plan, settings, options, watcher });
}

export const workJob: RunGroupJob<WorkResult> = {
  kind: WORK_QUALIFICATION,
  files: WORK_FILES,
  play,
  report: buildResult,
};

async function readWorkQualification(store: Store, id: string): Promise<WorkQualification> {
  const { scenario, settings } = getStarted(await store.log(id));
  const plan = scenario as WorkPlan;
  return buildQualification(plan, settings, await readTrials(store, id, plan));
}

async function play(session: GroupSession): Promise<RunRecord> {
  const { store, run, settings, watcher } = session;
  requireSandbox(SANDBOX_REMEDY);
  const place: TrialSetup = {
    ...{ sandbox: getWorkshop(), width: measureWidth([settings.model]) },
    prepare: async (task) => (await toPlayable(host, task)).scenario,
    report(trial, { outcome }) {
      if (outcome) watcher?.event([{ kind: "note", text: `${trial.title}: ${ENDINGS[outcome.ending]}.` }], "Working");
    },
  };
  return playGroup(session, async (group) => {
    await playTrials(group, await readPlan<WorkPlan>(store, run.id), settings, place);
    return readWorkQualification(store, run.id);
  });
}

async function buildResult(store: Store, run: RunRecord, folder: string): Promise<WorkResult> {
  const outcome = run.outcome as WorkQualification | null;
  const work = outcome ?? (await readWorkQualification(store, run.id));
  const result = { ...toRun(run), outcome, baseline: false };
  // The folder may hold an earlier run's files, which an empty report must not replace.
  if (work.trials.length === 0) return { ...result, summary: [], files: [] };
  return { ...result, summary: summariseWork(work), files: await writeSoFar(run, folder, buildWorkFiles(run, work)) };
}
