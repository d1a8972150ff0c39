import type { Deliverable } from "../core/descriptor.js";
import { DissensusError } from "../core/errors.js";
import type { Settings } from "../core/settings.js";
import type { RunRecord, Store } from "../core/store.js";
import type { Watcher } from "../core/watcher.js";
import { createRun } from "../engine/create.js";
import { getStarted } from "../engine/fork.js";
import { getSettings } from "../engine/journal.js";
import { type GroupResources, playPlannedGroup } from "../lab/group/parts.js";
import { runFolder } from "./folders.js";
import { announceStart, createPool } from "./models.js";
import { buildBudget, createUnpricedError, type PlayOptions, usage } from "./options.js";
import { prepareOut, rememberOut, writeDeliverables } from "./out-folder.js";
import type { RunResult } from "./result.js";
import { changedSettings, newSettings } from "./settings.js";
import { withStore } from "./store.js";

/** How to play, go on with and report stored work that is made of runs, such as a study. */
export interface RunGroupJob<Result = RunResult> {
  /** The name under which it is stored, in place of a protocol's. */
  readonly kind: string;
  readonly files: readonly string[];
  /** Plays it until it finishes, pauses or fails, and gives how it then stands. */
  play(session: GroupSession): Promise<RunRecord>;
  /** The same for a resumption, whose session holds the stored settings. By default the flags are applied to them. */
  resume?(session: GroupSession): Promise<RunRecord>;
  /** `justPlayed` is false when only the report was asked for. */
  report(store: Store, run: RunRecord, folder: string, justPlayed: boolean): Promise<Result>;
}

/** A stored study, sweep or qualification, about to be played. `options.out` has been prepared. */
export interface GroupSession {
  readonly store: Store;
  readonly run: RunRecord;
  readonly settings: Settings;
  readonly options: PlayOptions;
  readonly watcher?: Watcher;
}

interface NewGroup extends Omit<GroupSession, "store" | "run"> {
  readonly title: string;
  readonly plan: unknown;
  /** The files that its deliverables must not replace. */
  readonly inputs?: readonly string[];
}

/** Checks the folder for its deliverables, and only then stores the group and plays it. */
export async function startGroup<Result>(job: RunGroupJob<Result>, group: NewGroup): Promise<Result> {
  const { title, plan, settings, options, watcher } = group;
  const out = options.out === undefined ? undefined : await prepareOut(options.out, job.files, group.inputs);
  return withStore(async (store) => {
    const budget = buildBudget(options);
    const id = await createRun(store, { protocol: { name: job.kind }, scenario: plan, settings, title, budget });
    const ended = await job.play({ store, run: await store.run(id), settings, options: { ...options, out }, watcher });
    return job.report(store, ended, out ?? runFolder(id), true);
  });
}

/** Goes on with a group that has paused or failed. `options.out` has been prepared. */
export async function resumeGroup<Result>(
  job: RunGroupJob<Result>,
  given: Omit<GroupSession, "settings">,
): Promise<Result> {
  const { store, run, options } = given;
  const stored = getSettings(await store.log(run.id));
  const ended = job.resume
    ? await job.resume({ ...given, settings: stored })
    : await job.play({
        ...given,
        settings: await changedSettings(stored, await getResumeOptions(run, stored, options)),
      });
  return job.report(store, ended, options.out ?? runFolder(run.id), true);
}

export async function readPlan<Plan>(store: Store, id: string): Promise<Plan> {
  return getStarted(await store.log(id)).scenario as Plan;
}

/** Does the work of a sweep or a qualification until it finishes, pauses or fails. */
export async function playGroup(
  { store, run, settings, options, watcher }: GroupSession,
  work: (group: GroupResources) => Promise<unknown>,
): Promise<RunRecord> {
  const { id, usage } = run;
  const { out, signal } = options;
  if (out !== undefined) await rememberOut(id, out);
  announceStart(run, settings, usage.requests > 0, watcher);
  watcher?.usage(usage);
  const pool = createPool(signal, watcher?.progress);
  const group = { store, id, settings, signal, budget: buildBudget(options), onUsage: watcher?.usage };
  return playPlannedGroup({ ...group, models: (name) => pool.open(name, settings) }, work).finally(pool.close);
}

/** If the group has stopped, a failure to write is ignored, so that it cannot hide the cause, such as a full disk. */
export function writeSoFar(run: RunRecord, folder: string, files: readonly Deliverable[]): Promise<string[]> {
  return writeDeliverables(run.id, folder, files).catch((error: unknown) => {
    if (run.status !== "finished" && error instanceof DissensusError) return [];
    throw error;
  });
}

/** Checks the flags with which a group is resumed, and gives those that bear on its settings. */
export async function getResumeOptions(
  run: RunRecord,
  stored: Settings,
  options: PlayOptions,
  hasAddress = stored.baseUrl !== undefined,
): Promise<PlayOptions> {
  const { model, seed = stored.seed, baseUrl } = options;
  const named = model === undefined ? stored : await newSettings([], { model, baseUrl: baseUrl ?? stored.baseUrl });
  if (seed !== stored.seed || named.model !== stored.model) {
    const message = `A ${run.protocol} keeps its models and seeds, or its results could not be compared.`;
    throw usage(message, "Resume it without --model and --seed, or start another.");
  }
  if (options.effort !== undefined && options.effort !== stored.effort) {
    throw usage(
      `A ${run.protocol} keeps its effort, or its results could not be compared.`,
      "Resume it without --effort.",
    );
  }
  if (baseUrl !== undefined && !hasAddress)
    throw usage(`The ${run.protocol} has no --base-url to change.`, "Resume it without --base-url.");
  const maxCost = options.maxCost ?? run.budget.maxCost ?? Infinity;
  if (maxCost !== Infinity && run.usage.cost === null)
    throw createUnpricedError(`what the ${run.protocol} has cost so far`);
  return { model: stored.model, seed, baseUrl: baseUrl ?? stored.baseUrl, window: options.window, maxCost };
}
