import { isDeepStrictEqual } from "node:util";
import type { Settings } from "../../core/settings.js";
import type { RunRecord, Store } from "../../core/store.js";
import type { Watcher } from "../../core/watcher.js";
import { createRun } from "../../engine/create.js";
import { conduct } from "../../lab/study/conduct.js";
import type { StudyPlan } from "../../lab/study/plan.js";
import { STUDY } from "../../lab/study/record.js";
import { STUDY_FILES } from "../../lab/study/report/deliverables.js";
import { getPlan, loadStudy } from "../../lab/study/state.js";
import { getSubject } from "../descriptors.js";
import { runFolder } from "../folders.js";
import type { RunGroupJob } from "../job.js";
import { createPool, measureWidth, warn } from "../models.js";
import { buildBudget, type PlayOptions, unpriced } from "../options.js";
import { prepareOut, rememberOut } from "../output.js";
import { changedSettings, listModels, newSettings } from "../settings.js";
import { withStore } from "../store.js";
import { createCrew } from "../team/remote-workers.js";
import { type StudyOptions, usage } from "./options.js";
import { planStudy } from "./plan.js";
import { followStudy } from "./progress.js";
import { type StudyResult, studyResult } from "./result.js";

/** Stores a new study and plays it. Nothing is stored until all of the input has been checked. */
export async function study(file: string, options: StudyOptions, watcher?: Watcher): Promise<StudyResult> {
  const { title, plan, inputs } = await planStudy(file, options);
  const out = options.out === undefined ? undefined : await prepareOut(options.out, STUDY_FILES, inputs);
  return withStore(async (store) => {
    const { settings } = plan.arms[0];
    const id = await createRun(store, {
      protocol: { name: STUDY },
      scenario: plan,
      settings,
      title,
      budget: buildBudget(options),
    });
    return sit(store, await store.run(id), plan, { ...options, out, baseUrl: undefined }, watcher);
  });
}

export const studyEntry: RunGroupJob<StudyResult> = { files: STUDY_FILES, resume: resumeStudy, report: studyResult };

async function resumeStudy(
  store: Store,
  run: RunRecord,
  options: PlayOptions,
  watcher?: Watcher,
): Promise<StudyResult> {
  const plan = getPlan(await loadStudy(store, run.id));
  const { model, seed = plan.seed, baseUrl } = options;
  const named =
    model === undefined
      ? undefined
      : await newSettings([], { model, baseUrl: baseUrl ?? plan.arms[0].settings.baseUrl });
  if (seed !== plan.seed || (named && named.model !== plan.arms[0].model)) {
    throw usage(
      "A study keeps its model and seeds, or its runs could not be compared.",
      "Resume it without --model and --seed, or start another.",
    );
  }
  if (options.effort !== undefined && options.effort !== plan.arms[0].settings.effort) {
    throw usage("A study keeps its effort, or its runs could not be compared.", "Resume it without --effort.");
  }
  if (baseUrl !== undefined && plan.arms.every(({ settings }) => settings.baseUrl === undefined)) {
    throw usage("The study has no --base-url to change.", "Resume it without --base-url.");
  }
  const maxCost = options.maxCost ?? run.budget.maxCost ?? Infinity;
  if (maxCost !== Infinity && run.usage.cost === null) throw unpriced("what the study has cost so far");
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
  return sit(store, run, plan, { ...options, current, profiles }, watcher);
}

async function sit(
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
  const crew = createCrew(store);
  const ended = await conduct({
    store,
    id,
    signal,
    baseUrl,
    budget: buildBudget(options),
    profiles: options.profiles,
    models: models.open,
    subject: getSubject,
    workers: crew,
    width: crew?.width ?? measureWidth(plan.arms.flatMap(({ settings }) => listModels(settings))),
    ...follow,
  }).finally(models.close);
  return studyResult(store, ended, out ?? runFolder(id), { onlyIfPlayed: true });
}
