import { randomUUID } from "node:crypto";
import { DissensusError } from "../../core/errors.js";
import { NO_MODEL, type Settings } from "../../core/settings.js";
import type { RunRecord, Store } from "../../core/store.js";
import type { Watcher } from "../../core/watcher.js";
import { createRun } from "../../engine/create.js";
import { getSettings } from "../../engine/journal.js";
import { onBench } from "../../lab/group/lease.js";
import { promptsHash } from "../../lab/qualify/prompts.js";
import { QUALIFICATION } from "../../lab/qualify/protocol.js";
import {
  probeAll,
  type Qualification,
  type QualificationPlan,
  readQualification,
} from "../../lab/qualify/qualification.js";
import {
  QUALIFICATION_FILES,
  qualificationDeliverables,
  qualificationSummary,
} from "../../lab/qualify/report/deliverables.js";
import { parseName } from "../../models/name.js";
import { resolveModel } from "../../models/open.js";
import { stating } from "../../models/stating.js";
import { runFolder } from "../folders.js";
import { getResumeOptions, writeSoFar } from "../group/resume-options.js";
import type { RunGroupJob } from "../job.js";
import { createPool, measureWidth } from "../models.js";
import { buildBudget, checkNumbers, type PlayOptions } from "../options.js";
import { prepareOut, rememberOut } from "../output.js";
import { type RunResult, toRun } from "../result.js";
import { getAddress, listModels, newSettings } from "../settings.js";
import { withStore } from "../store.js";
import { listed, usage } from "../study/options.js";
import { saveProfile } from "./profiles.js";

export type { Qualification };

/** A limit is a total for all of the models. */
export interface QualifyOptions extends Omit<PlayOptions, "escalation"> {
  /** Fewer items, and so wider intervals. */
  readonly quick?: boolean;
  /** `false` leaves the saved profiles as they are. */
  readonly save?: boolean;
}

/** Every model meets every other, twice. */
const MOST_MODELS = 8;

/** A model is probed under its default profile, whatever is saved. Nobody can see whether a served one has changed, so it is asked afresh. */
function unqualified(seats: Settings["seats"], options: PlayOptions): Promise<Settings> {
  return newSettings(seats, options, async ({ profile, address }) => ({
    profile: address === undefined ? profile : { ...profile, weights: randomUUID() },
  }));
}

/** Measures models on short probes, and saves each one's profile for later runs. With none named, the default model. */
export async function qualify(
  models: readonly string[],
  options: QualifyOptions = {},
  watcher?: Watcher,
): Promise<RunResult<Qualification>> {
  checkNumbers(options);
  const named = listed("The list of models", [...(options.model === undefined ? [] : [options.model]), ...models]);
  if (named.length > MOST_MODELS)
    throw usage(`There are ${named.length} models, and each would meet every other.`, `Name at most ${MOST_MODELS}.`);
  if (named.some((name) => parseName(name).kind === NO_MODEL))
    throw usage(`"${NO_MODEL}" is no model, so it cannot be qualified.`, "For example: dissensus qualify local");
  const seats = named.slice(1).map((model) => ({ actor: model, model }));
  const settings = await unqualified(seats, { ...options, model: named[0] });
  const { quick = false, save = true } = options;
  const plan: QualificationPlan = {
    form: quick ? "quick" : "full",
    models: listModels(settings),
    prompts: await promptsHash(),
    save,
  };
  const out = options.out === undefined ? undefined : await prepareOut(options.out, QUALIFICATION_FILES);
  return withStore(async (store) => {
    const title = `Qualification of ${plan.models.join(", ")}`;
    const protocol = { name: QUALIFICATION };
    const id = await createRun(store, { protocol, scenario: plan, settings, title, budget: buildBudget(options) });
    return sit(store, await store.run(id), settings, { ...options, out }, watcher);
  });
}

export const qualificationEntry: RunGroupJob = {
  files: QUALIFICATION_FILES,
  report: buildResult,
  async resume(store, run, options, watcher) {
    const stored = getSettings(await store.log(run.id));
    const { plan } = await readQualification(store, run);
    const now = await unqualified(stored.seats, await getResumeOptions(run, stored, options));
    const replaced = plan.models.find(
      (name) => parseName(name).kind === "local" && now.profiles[name]?.weights !== stored.profiles[name]?.weights,
    );
    if (replaced || plan.prompts !== (await promptsHash())) {
      const message = `${replaced ? `${replaced} has` : "The prompts have"} changed since this qualification began.`;
      throw new DissensusError("input.changed", message, "Start another, so that one profile measures one thing.");
    }
    return sit(store, run, { ...now, profiles: stored.profiles }, options, watcher);
  },
};

async function sit(
  store: Store,
  run: RunRecord,
  settings: Settings,
  options: PlayOptions,
  watcher?: Watcher,
): Promise<RunResult<Qualification>> {
  const { id, title } = run;
  const { out, signal } = options;
  if (out !== undefined) await rememberOut(id, out);
  const { plan } = await readQualification(store, run);
  const resumed = run.usage.requests > 0;
  watcher?.begin({ id, title, resumed, seed: settings.seed, models: plan.models, baseline: false });
  watcher?.usage(run.usage);

  const pool = createPool(signal, watcher?.progress);
  // The embedded model is loaded once, and asked in both ways.
  const models = async (name: string, { profiles }: Settings) => {
    const model = await pool.open(name, settings);
    return profiles[name]?.weighing === settings.profiles[name]?.weighing ? model : stating(model);
  };
  const report = (task: string): void => watcher?.event([{ kind: "note", text: `${task}.` }], task);
  const whole = { store, id, settings, models, signal, budget: buildBudget(options), onUsage: watcher?.usage };
  const ended = await onBench(whole, async (bench) => {
    await probeAll(bench, plan, settings, { countAtOnce: measureWidth, report });
    const { qualification } = await readQualification(store, run);
    for (const { model, profile } of plan.save ? qualification.models : []) {
      const path = await saveProfile(await resolveModel(model, { baseUrl: getAddress(settings, model) }), profile, id);
      report(`Saved ${path}`);
    }
    return qualification;
  }).finally(pool.close);
  return buildResult(store, ended, out ?? runFolder(id));
}

/** With nothing marked there is nothing to read, and the folder may hold another's files, so it is left alone. */
async function buildResult(store: Store, run: RunRecord, folder: string): Promise<RunResult<Qualification>> {
  const reading = await readQualification(store, run);
  const result = { ...toRun(run), outcome: run.outcome as Qualification | null, baseline: false };
  if ([...reading.marks.values()].flat().length === 0) return { ...result, summary: [], files: [] };
  const record = { ...reading, run, qualification: result.outcome ?? reading.qualification };
  const files = await writeSoFar(run, folder, qualificationDeliverables(record));
  return { ...result, summary: qualificationSummary(record), files };
}
