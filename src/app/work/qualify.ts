import { DissensusError } from "../../core/errors.js";
import { NO_MODEL } from "../../core/settings.js";
import type { RunRecord, Store } from "../../core/store.js";
import type { Watcher } from "../../core/watcher.js";
import { getStarted } from "../../engine/fork.js";
import { getSettings } from "../../engine/journal.js";
import { toPlayable } from "../../protocols/swarm/index.js";
import { ENDINGS } from "../../protocols/swarm/lens.js";
import { needsModel } from "../../protocols/swarm/policies/none.js";
import { runFolder } from "../folders.js";
import type { GroupSession, RunGroupJob } from "../group.js";
import { getResumeOptions, playGroup, readPlan, startGroup, writeSoFar } from "../group.js";
import { measureWidth } from "../models.js";
import { checkNumbers, listed, type PlayOptions, usage } from "../options.js";
import { type RunResult, toRun } from "../result.js";
import { changedSettings, newSettings } from "../settings.js";
import { host } from "../solve/host.js";
import { workshop } from "../solve/workshop.js";
import { buildQualification, type WorkQualification } from "./measures.js";
import { playTrials, readTrials, type TrialSetup, WORK_QUALIFICATION, type WorkPlan } from "./play-trials.js";
import { buildWorkFiles, summariseWork, WORK_FILES } from "./report.js";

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
  const plan: WorkPlan = { form: options.quick ? "quick" : "full" };
  const title = `Work qualification of ${settings.model}`;
  return startGroup({ kind: WORK_QUALIFICATION, files: WORK_FILES, title, plan, settings, options, watcher }, play);
}

export const workJob: RunGroupJob = {
  files: WORK_FILES,
  report: buildResult,
  async resume(store, run, options, watcher) {
    const stored = getSettings(await store.log(run.id));
    const settings = await changedSettings(stored, await getResumeOptions(run, stored, options));
    checkSandbox();
    return play({ store, run, settings, options, watcher });
  },
};

async function readWorkQualification(store: Store, id: string): Promise<WorkQualification> {
  const { scenario, settings } = getStarted(await store.log(id));
  const plan = scenario as WorkPlan;
  return buildQualification(plan, settings, await readTrials(store, id, plan));
}

async function play(session: GroupSession): Promise<WorkResult> {
  const { store, run, settings, options, watcher } = session;
  const place: TrialSetup = {
    ...{ sandbox: workshop(), width: measureWidth([settings.model]) },
    prepare: async (task) => (await toPlayable(host, task)).scenario,
    report(trial, { outcome }) {
      if (outcome) watcher?.event([{ kind: "note", text: `${trial.title}: ${ENDINGS[outcome.ending]}.` }], "Working");
    },
  };
  const ended = await playGroup(session, async (group) => {
    await playTrials(group, await readPlan<WorkPlan>(store, run.id), settings, place);
    return readWorkQualification(store, run.id);
  });
  return buildResult(store, ended, options.out ?? runFolder(run.id));
}

async function buildResult(store: Store, run: RunRecord, folder: string): Promise<WorkResult> {
  const outcome = run.outcome as WorkQualification | null;
  const work = outcome ?? (await readWorkQualification(store, run.id));
  const result = { ...toRun(run), outcome, baseline: false };
  // The folder may hold another's files, which an empty report must not replace.
  if (work.trials.length === 0) return { ...result, summary: [], files: [] };
  return { ...result, summary: summariseWork(work), files: await writeSoFar(run, folder, buildWorkFiles(run, work)) };
}
