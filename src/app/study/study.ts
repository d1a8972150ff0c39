import { isDeepStrictEqual } from "node:util";
import type { Settings } from "../../core/settings.js";
import type { RunRecord } from "../../core/store.js";
import type { Watcher } from "../../core/watcher.js";
import { formatSeeds } from "../../lab/findings/figures.js";
import { playStudy, type StudySetup } from "../../lab/study/play.js";
import { STUDY } from "../../lab/study/record.js";
import { STUDY_FILES } from "../../lab/study/report/report.js";
import { getPlan, loadStudy, type StudyPlan } from "../../lab/study/state.js";
import { readLimits } from "../../models/hosted/limits.js";
import { getSubject } from "../descriptors.js";
import { describeAmounts } from "../estimate.js";
import { type GroupSession, getResumeOptions, type RunGroupJob, startGroup } from "../group.js";
import { createPool, measureWidth, warn } from "../models.js";
import { buildBudget } from "../options.js";
import { rememberOut } from "../out-folder.js";
import { changedSettings, listModels } from "../settings.js";
import { findRemoteWorkers } from "../team/remote-workers.js";
import { estimateStudy } from "./estimate.js";
import { planStudy, type StudyOptions } from "./plan.js";
import { buildStudyResult, type StudyResult } from "./result.js";

/** Stores a new study and plays it. Nothing is stored until all of the input has been checked. */
export async function study(file: string, options: StudyOptions, watcher?: Watcher): Promise<StudyResult> {
  const { title, plan, inputs } = await planStudy(file, options);
  return startGroup(studyJob, { title, plan, inputs, settings: plan.arms[0].settings, options, watcher });
}

export const studyJob: RunGroupJob<StudyResult> = {
  kind: STUDY,
  files: STUDY_FILES,
  play,
  resume,
  report: buildStudyResult,
};

async function resume(session: GroupSession): Promise<RunRecord> {
  const { store, run, options } = session;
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
  return play(session, { current, profiles, baseUrl });
}

/** What has changed since the study last stopped. `current` holds each arm's settings as they now are. */
type StudyChanges = Pick<StudySetup, "baseUrl" | "profiles"> & { readonly current?: readonly Settings[] };

async function play({ store, run, options, watcher }: GroupSession, changes: StudyChanges = {}): Promise<RunRecord> {
  const { id } = run;
  const { out, signal } = options;
  const plan = getPlan(await loadStudy(store, id));
  if (out !== undefined) await rememberOut(id, out);
  const follow = followStudy(run, plan, watcher);
  if (watcher && run.usage.requests === 0) await announceCost(plan, watcher);
  const names = plan.arms.flatMap(({ settings }) => listModels(settings));
  const width = measureWidth(names, readLimits("local").concurrency);
  const models = createPool(signal, watcher?.progress, width);
  warn(changes.current ?? plan.arms.map(({ settings }) => settings), watcher?.progress);
  const workers = findRemoteWorkers(store);
  return playStudy({
    ...changes,
    store,
    id,
    signal,
    budget: buildBudget(options),
    models: models.open,
    subject: getSubject,
    workers,
    width: workers?.width ?? width,
    ...follow,
  }).finally(models.close);
}

async function announceCost(plan: StudyPlan, watcher: Watcher): Promise<void> {
  const { estimate } = await estimateStudy(plan);
  if (estimate.requests === 0) return;
  watcher.event([{ kind: "note", text: `The whole study takes ${describeAmounts(estimate)}.` }], "Preparing");
}

/** Announces a study, and gives the listeners that show how it goes. */
function followStudy(
  { id, title, usage }: RunRecord,
  plan: StudyPlan,
  watcher?: Watcher,
): Pick<StudySetup, "report" | "onEvent" | "onUsage"> {
  if (!watcher) return { report() {} };
  let stage = "Preparing";
  let current = "";
  const note = (text: string): void => watcher.event([{ kind: "note", text }], stage);

  const [first, ...others] = plan.arms;
  watcher.event([{ kind: "heading", text: title }], stage);
  note(`Study ${id}, ${formatSeeds(plan)}: ${first.latitude === null ? "a baseline with no model" : first.model}.`);
  if (others.length > 0) note(`Beside it: ${others.map(({ kind, name }) => `the ${kind} ${name}`).join(", ")}.`);
  if (plan.spoken < plan.runs && plan.arms.some(({ latitude }) => latitude === "free")) {
    note(
      "Silent runs with free latitude (the model chooses its own moves) are an approximation: such actors respond to each other's words.",
    );
  }
  watcher.usage(usage);

  return {
    onUsage: watcher.usage,
    report({ task, done, total }) {
      stage = done === undefined ? task : `${task}: ${total === undefined ? done : `${done} of ${total}`} runs`;
      if (total !== undefined) watcher.progress({ task, done, total });
      else if (task !== current) note(`${task}.`);
      current = task;
      watcher.event([], stage);
    },
    onEvent(event) {
      if (event.type === "digested" && event.digest.failure)
        note(`Run ${event.digest.id} failed: ${event.digest.failure.reason}`);
    },
  };
}
