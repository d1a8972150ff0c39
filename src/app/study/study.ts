import { isDeepStrictEqual } from "node:util";
import type { Settings } from "../../core/settings.js";
import type { RunRecord, Store } from "../../core/store.js";
import type { Watcher } from "../../core/watcher.js";
import type { StudyPlan } from "../../lab/study/plan.js";
import { playStudy } from "../../lab/study/play.js";
import { STUDY } from "../../lab/study/record.js";
import { STUDY_FILES } from "../../lab/study/report/deliverables.js";
import { getPlan, loadStudy } from "../../lab/study/state.js";
import { getSubject } from "../descriptors.js";
import { runFolder } from "../folders.js";
import type { RunGroupJob } from "../group/job.js";
import { startGroup } from "../group/play.js";
import { getResumeOptions } from "../group/resume-options.js";
import { createPool, measureWidth, warn } from "../models.js";
import { buildBudget, type PlayOptions } from "../options.js";
import { rememberOut } from "../output.js";
import { changedSettings, listModels } from "../settings.js";
import { findRemoteWorkers } from "../team/remote-workers.js";
import type { StudyOptions } from "./options.js";
import { planStudy } from "./plan.js";
import { followStudy } from "./progress.js";
import { buildStudyResult, type StudyResult } from "./result.js";

/** Stores a new study and plays it. Nothing is stored until all of the input has been checked. */
export async function study(file: string, options: StudyOptions, watcher?: Watcher): Promise<StudyResult> {
  const { title, plan, inputs } = await planStudy(file, options);
  const group = { kind: STUDY, files: STUDY_FILES, title, plan, inputs, settings: plan.arms[0].settings, options };
  return startGroup(group, ({ store, run, options: { out } }) =>
    play(store, run, plan, { ...options, out, baseUrl: undefined }, watcher),
  );
}

export const studyJob: RunGroupJob<StudyResult> = { files: STUDY_FILES, resume: resumeStudy, report: buildStudyResult };

async function resumeStudy(
  store: Store,
  run: RunRecord,
  options: PlayOptions,
  watcher?: Watcher,
): Promise<StudyResult> {
  const plan = getPlan(await loadStudy(store, run.id));
  const { baseUrl } = options;
  const hasAddress = plan.arms.some(({ settings }) => settings.baseUrl !== undefined);
  const { maxCost } = await getResumeOptions(run, plan.arms[0].settings, options, hasAddress);
  // This also checks keys, addresses and prices before anything is played.
  const current = await Promise.all(
    plan.arms.map(({ settings }) =>
      changedSettings(settings, { maxCost, window: options.window, baseUrl: settings.baseUrl && baseUrl }),
    ),
  );
  const changed = current.flatMap(({ profiles }, at) =>
    Object.entries(profiles).filter(([name, now]) => !isDeepStrictEqual(now, plan.arms[at]?.settings.profiles[name])),
  );
  const profiles = changed.length > 0 ? Object.fromEntries(changed) : undefined;
  return play(store, run, plan, { ...options, current, profiles }, watcher);
}

async function play(
  store: Store,
  run: RunRecord,
  plan: StudyPlan,
  options: PlayOptions & { readonly current?: readonly Settings[]; readonly profiles?: Settings["profiles"] },
  watcher?: Watcher,
): Promise<StudyResult> {
  const { id } = run;
  const { out, signal, baseUrl } = options;
  if (out !== undefined) await rememberOut(id, out);
  const follow = followStudy(run, plan, watcher);
  const models = createPool(signal, watcher?.progress);
  warn(options.current ?? plan.arms.map(({ settings }) => settings), watcher?.progress);
  const workers = findRemoteWorkers(store);
  const ended = await playStudy({
    store,
    id,
    signal,
    baseUrl,
    budget: buildBudget(options),
    profiles: options.profiles,
    models: models.open,
    subject: getSubject,
    workers,
    width: workers?.width ?? measureWidth(plan.arms.flatMap(({ settings }) => listModels(settings))),
    ...follow,
  }).finally(models.close);
  return buildStudyResult(store, ended, out ?? runFolder(id), { onlyIfPlayed: true });
}
