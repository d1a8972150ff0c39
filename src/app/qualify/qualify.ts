import { randomUUID } from "node:crypto";
import { DissensusError } from "../../core/errors.js";
import { NO_MODEL, type Settings } from "../../core/settings.js";
import type { RunRecord, Store } from "../../core/store.js";
import type { Watcher } from "../../core/watcher.js";
import { hashPrompts } from "../../lab/qualify/prompts-hash.js";
import { QUALIFICATION } from "../../lab/qualify/protocol.js";
import {
  probeAll,
  type Qualification,
  type QualificationPlan,
  readQualification,
} from "../../lab/qualify/qualification.js";
import {
  buildQualificationFiles,
  QUALIFICATION_FILES,
  summariseQualification,
} from "../../lab/qualify/report/report.js";
import { parseName } from "../../models/name.js";
import { resolveModel } from "../../models/open.js";
import { stating } from "../../models/stated-weighing.js";
import type { GroupSession, RunGroupJob } from "../group.js";
import { getResumeOptions, playGroup, readPlan, startGroup, writeSoFar } from "../group.js";
import { measureWidth } from "../models.js";
import { checkNumbers, type PlayOptions, readNames, usage } from "../options.js";
import { type RunResult, toRun } from "../result.js";
import { getAddress, listModels, newSettings } from "../settings.js";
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
function buildDefaultSettings(seats: Settings["seats"], options: PlayOptions): Promise<Settings> {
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
  const named = readNames("The list of models", [...(options.model === undefined ? [] : [options.model]), ...models]);
  if (named.length > MOST_MODELS)
    throw usage(`There are ${named.length} models, and each would meet every other.`, `Name at most ${MOST_MODELS}.`);
  if (named.some((name) => parseName(name).kind === NO_MODEL))
    throw usage(`"${NO_MODEL}" is no model, so it cannot be qualified.`, "For example: dissensus qualify local");
  const seats = named.slice(1).map((model) => ({ actor: model, model }));
  const settings = await buildDefaultSettings(seats, { ...options, model: named[0] });
  const { quick = false, save = true } = options;
  const plan: QualificationPlan = {
    form: quick ? "quick" : "full",
    models: listModels(settings),
    prompts: await hashPrompts(),
    save,
  };
  const title = `Qualification of ${plan.models.join(", ")}`;
  return startGroup(qualificationJob, { title, plan, settings, options, watcher });
}

export const qualificationJob: RunGroupJob<RunResult<Qualification>> = {
  kind: QUALIFICATION,
  play,
  files: QUALIFICATION_FILES,
  report: buildResult,
  async resume({ store, run, settings: stored, options, watcher }) {
    const plan = await readPlan<QualificationPlan>(store, run.id);
    const now = await buildDefaultSettings(stored.seats, await getResumeOptions(run, stored, options));
    const replaced = plan.models.find(
      (name) => parseName(name).kind === "local" && now.profiles[name]?.weights !== stored.profiles[name]?.weights,
    );
    if (replaced || plan.prompts !== (await hashPrompts())) {
      const message = `${replaced ? `${replaced} has` : "The prompts have"} changed since this qualification began.`;
      throw new DissensusError("input.changed", message, "Start another, so that one profile measures one thing.");
    }
    return play({ store, run, settings: { ...now, profiles: stored.profiles }, options, watcher });
  },
};

async function play(session: GroupSession): Promise<RunRecord> {
  const { store, run, settings, watcher } = session;
  const { id } = run;
  const plan = await readPlan<QualificationPlan>(store, id);
  const report = (task: string): void => watcher?.event([{ kind: "note", text: `${task}.` }], task);
  return playGroup(session, async (group) => {
    // The embedded model is loaded once, and asked both for token probabilities and for stated ones.
    const models = async (name: string, { profiles }: Settings) => {
      const model = await group.models(name, settings);
      return profiles[name]?.weighing === settings.profiles[name]?.weighing ? model : stating(model);
    };
    await probeAll({ ...group, models }, plan, settings, { countAtOnce: measureWidth, report });
    const { qualification } = await readQualification(store, run);
    for (const { model, profile } of plan.save ? qualification.models : []) {
      const path = await saveProfile(
        await resolveModel(model, { baseUrl: getAddress(settings, model), skipKeyCheck: true }),
        profile,
        id,
      );
      report(`Saved ${path}`);
    }
    return qualification;
  });
}

/** Until a probe has finished no report is written, since an empty one could replace other files. */
async function buildResult(store: Store, run: RunRecord, folder: string): Promise<RunResult<Qualification>> {
  const reading = await readQualification(store, run);
  const result = { ...toRun(run), outcome: run.outcome as Qualification | null, baseline: false };
  if ([...reading.marks.values()].flat().length === 0) return { ...result, summary: [], files: [] };
  const record = { ...reading, run, qualification: result.outcome ?? reading.qualification };
  const files = await writeSoFar(run, folder, buildQualificationFiles(record));
  return { ...result, summary: summariseQualification(record), files };
}
