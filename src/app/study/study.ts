import type { Model } from "../../core/model.js";
import type { Settings } from "../../core/settings.js";
import type { RunRecord, Store } from "../../core/store.js";
import { createRun } from "../../engine/create.js";
import { conduct } from "../../lab/study/conduct.js";
import type { Plan } from "../../lab/study/plan.js";
import { STUDY } from "../../lab/study/record.js";
import { loadStudy, planOf } from "../../lab/study/state.js";
import { parseName } from "../../models/name.js";
import { STUDY_FILES } from "../../report/study/deliverables.js";
import { runFolder } from "../folders.js";
import { type Models, modelsFor } from "../models.js";
import { budgetOf, checkNumbers, type PlayOptions, unpriced } from "../options.js";
import { prepareOut, recallOut, rememberOut } from "../output.js";
import { withStore } from "../records.js";
import { changedSettings, modelsOf, newSettings } from "../settings.js";
import type { Watcher } from "../watcher.js";
import { type StudyOptions, usage } from "./options.js";
import { planStudy } from "./plan.js";
import { followStudy } from "./progress.js";
import { type StudyResult, studyResult } from "./result.js";
import { subjectOf } from "./subjects.js";

/** As many as a provider is ever sent at once. Its own gate narrows that to what it allows. */
const HOSTED_RUNS_AT_ONCE = 8;

/** A model that answers one request at a time gains nothing from more runs, and loses the prompts that it has cached. */
function widthOf({ arms }: Plan): number {
  const kinds = arms.flatMap(({ settings }) => modelsOf(settings)).map((name) => parseName(name).kind);
  const hosted = kinds.filter((kind) => kind !== "none");
  return hosted.length > 0 && hosted.every((kind) => kind !== "local" && kind !== "ollama") ? HOSTED_RUNS_AT_ONCE : 1;
}

/** Stores a new study and plays it. Nothing is stored until all of the input has been checked. */
export async function study(file: string, options: StudyOptions, watcher?: Watcher): Promise<StudyResult> {
  const { title, plan } = await planStudy(file, options);
  const out = options.out === undefined ? undefined : await prepareOut(options.out, STUDY_FILES);
  return withStore(async (store) => {
    const { settings } = plan.arms[0];
    const id = await createRun(store, {
      protocol: { name: STUDY },
      scenario: plan,
      settings,
      title,
      budget: budgetOf(options),
    });
    return sit(store, await store.run(id), plan, { ...options, out, baseUrl: undefined }, watcher);
  });
}

/** Goes on with a paused or failed study. A finished one only has its deliverables written again. */
export async function resumeStudy(
  store: Store,
  run: RunRecord,
  options: PlayOptions,
  watcher?: Watcher,
): Promise<StudyResult> {
  checkNumbers(options);
  const wanted = options.out ?? (await recallOut(run.id));
  const prepared = async (): Promise<string | undefined> =>
    wanted === undefined ? undefined : prepareOut(wanted, STUDY_FILES);
  if (run.status === "finished") return studyResult(store, run, (await prepared()) ?? runFolder(run.id));

  const plan = planOf(await loadStudy(store, run.id));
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
  if (baseUrl !== undefined && plan.arms.every(({ settings }) => settings.baseUrl === undefined)) {
    throw usage("The study has no --base-url to change.", "Resume it without --base-url.");
  }
  const maxCost = options.maxCost ?? run.budget.maxCost ?? Infinity;
  if (maxCost !== Infinity && run.usage.cost === null) throw unpriced("what the study has cost so far");
  // Only to check keys, addresses and prices before anything is played.
  for (const { settings } of plan.arms)
    await changedSettings(settings, { maxCost, baseUrl: settings.baseUrl && baseUrl });
  return sit(store, run, plan, { ...options, out: await prepared() }, watcher);
}

async function sit(
  store: Store,
  run: RunRecord,
  plan: Plan,
  options: PlayOptions,
  watcher?: Watcher,
): Promise<StudyResult> {
  const { id } = run;
  const { out, signal, baseUrl } = options;
  if (out !== undefined) await rememberOut(id, out);
  const opened = new Map<string, { readonly models: Models; readonly model: Promise<Model> }>();
  function open(name: string, settings: Settings): Promise<Model> {
    const known = opened.get(name);
    if (known) return known.model;
    const models = modelsFor(settings, signal, watcher?.progress);
    const model = models.open(name);
    opened.set(name, { models, model });
    return model;
  }

  const ended = await conduct({
    store,
    id,
    signal,
    baseUrl,
    budget: budgetOf(options),
    models: open,
    subject: subjectOf,
    width: widthOf(plan),
    ...followStudy(run, plan, watcher),
  }).finally(() => Promise.all([...opened.values()].map(({ models }) => models.close())));
  return studyResult(store, ended, out ?? runFolder(id), { onlyIfPlayed: true });
}
