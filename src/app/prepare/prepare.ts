import { resolve } from "node:path";
import type { DraftBrief, DraftQuestion } from "../../core/draft.js";
import { isHuman } from "../../core/person.js";
import { NO_MODEL } from "../../core/settings.js";
import type { Watcher } from "../../core/watcher.js";
import { checkBrief, readDraftDocuments } from "../draft/draft.js";
import { type RunGroupJob, startGroup } from "../group.js";
import { checkNumbers, type PlayOptions, usage } from "../options.js";
import { admitPlayable, start } from "../play.js";
import type { RunResult } from "../result.js";
import { readPlayable } from "../run.js";
import { newSettings } from "../settings.js";
import { withStore } from "../store.js";
import { toCast } from "./cast.js";
import { type FollowUpOptions, planFollowUp, readFinished, seatUser } from "./follow-up.js";
import { chooseRuns, getAdvised, type NewPreparation, PREPARATION, toTitle } from "./plan.js";
import { playPreparation } from "./play.js";
import { BRIEF_FILES, buildPrepareResult, type PrepareResult } from "./result.js";

export interface PrepareOptions extends PlayOptions {
  /** Who you are at the meeting, by name or role; "Author" by default. */
  readonly as?: string;
  /** The paths of documents that only you have. */
  readonly documents?: readonly string[];
  /** The paths of documents that every party has. */
  readonly sharedDocuments?: readonly string[];
  /** The path of a scenario to rehearse, in place of drafting one. */
  readonly scenario?: string;
  /** How many spoken rehearsals to play: 3 by default, and 2 on a small model. */
  readonly runs?: number;
  /** The language to write in, such as German; by default, the situation's. */
  readonly language?: string;
  /** Is asked each of at most five questions. Without it, or where it gives null, the question's assumption holds. */
  answer?(question: DraftQuestion): Promise<string | null>;
}

export const preparationJob: RunGroupJob<PrepareResult> = {
  kind: PREPARATION,
  files: BRIEF_FILES,
  play: playPreparation,
  report: buildPrepareResult,
};

/** Checks all of the input for a preparation that starts from prose. */
export async function planPreparation(
  typed: Omit<DraftBrief, "language">,
  options: PlayOptions & Pick<PrepareOptions, "runs" | "language">,
  asks: boolean,
): Promise<NewPreparation> {
  checkNumbers(options);
  const request = checkBrief({ ...typed, as: typed.as ?? "Author" }, options.language);
  const settings = await newSettings([], options);
  if (settings.model === NO_MODEL)
    throw usage("A cast cannot be drafted without a model.", "Use a model, such as local, or give --scenario.");
  return { title: toTitle(request.text), settings, plan: { request, asks, runs: chooseRuns(settings, options.runs) } };
}

/** Each follow-up may save the scenario in another folder, so the full paths are stored. */
async function readDocuments(options: PrepareOptions): Promise<Pick<DraftBrief, "documents" | "paths" | "shared">> {
  const { documents, paths, shared } = await readDraftDocuments(options, ".");
  return { documents, paths: paths.map((path) => resolve(path)), shared: shared?.map((path) => resolve(path)) };
}

async function planScenario(text: string, file: string, options: PrepareOptions): Promise<NewPreparation> {
  checkNumbers(options);
  if (options.language !== undefined)
    throw usage("A scenario has its own language.", 'Set "language" in its file, and leave out --language.');
  if (options.sharedDocuments?.length)
    throw usage(
      "A scenario says who has which document.",
      'List it under "documents" in its file, and leave out --shared-doc.',
    );
  const playable = await readPlayable(file, {});
  const cast = await toCast(playable, options.as);
  const settings = await newSettings(
    playable.seats.filter(({ model }) => !isHuman(model)),
    options,
  );
  await admitPlayable(playable, settings);
  // The adviser works for the user, and reads whatever the scenario gives to anyone.
  const named = [...(options.documents ?? []), ...(playable.inputs?.slice(1) ?? [])];
  const read = await readDocuments({ ...options, documents: named });
  const { situation, language } = (await getAdvised(cast.protocol)).lens.cast(cast.scenario);
  const request = { text: text.trim() || situation, ...read, language };
  return {
    title: playable.title,
    settings,
    plan: { request, cast, asks: false, runs: chooseRuns(settings, options.runs) },
  };
}

const UNWATCHED: Watcher = { begin() {}, event() {}, text() {}, usage() {}, progress() {} };

/** From a paragraph and documents to a brief. With `yes`, or nobody to ask, it assumes the answers to its questions. */
export async function prepare(
  situation: string,
  options: PrepareOptions & { readonly yes?: boolean } = {},
  given: Watcher = UNWATCHED,
): Promise<PrepareResult> {
  const { documents = [], sharedDocuments = [], scenario, as, answer, yes } = options;
  if (typeof situation !== "string") throw usage("The situation must be text.", "Describe the meeting in a paragraph.");
  const watcher = answer ? { ...given, question: answer } : given;
  const asks = !yes && watcher.question !== undefined;
  const planned =
    scenario === undefined
      ? await planPreparation({ text: situation, as, ...(await readDocuments(options)) }, options, asks)
      : await planScenario(situation, scenario, options);
  const inputs = [...documents, ...sharedDocuments, ...(scenario === undefined ? [] : [scenario])];
  return startGroup(preparationJob, { ...planned, inputs, options, watcher });
}

/** Takes one step from a finished brief, and writes another. The first is kept as it is. */
export async function followUp(id: string, options: FollowUpOptions, watcher?: Watcher): Promise<PrepareResult> {
  const planned = await withStore((store) => planFollowUp(store, id, options));
  return startGroup(preparationJob, { ...planned, options, watcher });
}

/** Plays the prepared meeting with the user in their own seat, on the preparation's model unless another is given. */
export async function takeSeat(id: string, options: PlayOptions, watcher?: Watcher): Promise<RunResult> {
  const finished = await withStore((store) => readFinished(store, id));
  const { model, baseUrl, profiles } = finished.settings;
  const kept = options.model === undefined && {
    model,
    baseUrl: options.baseUrl ?? baseUrl,
    window: options.window ?? profiles[model]?.window,
  };
  return start(seatUser(finished), { ...options, ...kept }, watcher);
}
