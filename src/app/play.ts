import type { Descriptor, Playable } from "../core/descriptor.js";
import { DissensusError } from "../core/errors.js";
import { type EngineEvent, isModelRefused, type Logged } from "../core/event.js";
import { WAITING } from "../core/person.js";
import type { Settings } from "../core/settings.js";
import type { RunRecord, Store } from "../core/store.js";
import { computeState } from "../core/view.js";
import type { Line, Watcher } from "../core/watcher.js";
import { buildStarted, createRun } from "../engine/create.js";
import { getSettings } from "../engine/journal.js";
import { play } from "../engine/play.js";
import { coachAfterPlay } from "./coach/session.js";
import { getDescriptor } from "./descriptors.js";
import { announceDuration } from "./estimate.js";
import { runFolder } from "./folders.js";
import { announceStart, prepareEngine } from "./models.js";
import { buildBudget, checkNumbers, createUnpricedError, type PlayOptions, usage } from "./options.js";
import { prepareOut, prepareResumedOut, rememberOut } from "./out-folder.js";
import { askWaitingPerson, createNoSeatError, createSharedScreen } from "./people.js";
import { buildResult, type RunResult } from "./result.js";
import { changedSettings, newSettings } from "./settings.js";
import { withStore } from "./store.js";

export interface RunSession {
  readonly store: Store;
  readonly descriptor: Descriptor;
  readonly run: RunRecord;
  readonly settings: Settings;
  readonly out: string | undefined;
  readonly resumed: boolean;
}

/** Gives the scenario's descriptor, or throws if these settings cannot play the scenario. */
export async function admitPlayable({ protocol, scenario }: Playable, settings: Settings): Promise<Descriptor> {
  const descriptor = await getDescriptor(protocol);
  if (settings.people && !descriptor.places) throw createNoSeatError(protocol);
  if (settings.difficulty && !(settings.people && descriptor.hasDifficulty)) {
    const cause = descriptor.hasDifficulty ? "No person has a seat" : `A ${protocol} has no bargaining with a person`;
    throw usage(
      `${cause}, so there is no difficulty to set.`,
      "Leave out --difficulty, or take a seat in a conference with --play.",
    );
  }
  descriptor.admit(computeState(descriptor.protocol, [buildStarted(protocol, scenario, settings)]), settings);
  return descriptor;
}

/** Stores a new run and plays it. Nothing is stored until all of the input has been checked. */
export async function start(playable: Playable, options: PlayOptions, watcher?: Watcher): Promise<RunResult> {
  checkNumbers(options);
  const { title, scenario, seats } = playable;
  const { needsChallenger = false } = await getDescriptor(playable.protocol);
  const settings = await newSettings(seats, { ...options, needsChallenger });
  const descriptor = await admitPlayable(playable, settings);
  const out = options.out === undefined ? undefined : await prepareOut(options.out, descriptor.files, playable.inputs);
  return withStore(async (store) => {
    const budget = buildBudget(options);
    const id = await createRun(store, { protocol: descriptor.protocol, scenario, settings, title, budget });
    const run = await store.run(id);
    if (watcher) await announceDuration(() => descriptor.survey(scenario, settings), settings, watcher.progress);
    return playStoredRun({ store, descriptor, run, settings, out, resumed: false }, options, watcher);
  });
}

/** Goes on with a paused or failed run. A finished one only has its deliverables written again. */
export async function resumeRun(
  store: Store,
  descriptor: Descriptor,
  run: RunRecord,
  options: PlayOptions,
  watcher?: Watcher,
): Promise<RunResult> {
  const prepared = (): Promise<string | undefined> => prepareResumedOut(run.id, options.out, descriptor.files);
  if (run.status === "finished") return buildResult(store, descriptor, run, (await prepared()) ?? runFolder(run.id));

  const log = await store.log(run.id);
  const maxCost = options.maxCost ?? run.budget.maxCost ?? Infinity;
  if (maxCost !== Infinity && run.usage.cost === null) throw createUnpricedError("what the run has cost so far");
  const settings = await changedSettings(getSettings(log), { ...options, maxCost });
  descriptor.admit(computeState(descriptor.protocol, log), settings);
  return playStoredRun({ store, descriptor, run, settings, out: await prepared(), resumed: true }, options, watcher);
}

export function resumeById(id: string, options: PlayOptions, watcher?: Watcher): Promise<RunResult> {
  return withStore(async (store) => {
    const run = await store.run(id);
    return resumeRun(store, await getDescriptor(run.protocol), run, options, watcher);
  });
}

/** Plays a stored run, and writes its deliverables. */
export async function playStoredRun(session: RunSession, options: PlayOptions, watcher?: Watcher): Promise<RunResult> {
  const { store, descriptor, run, settings, out, resumed } = session;
  const { id } = run;
  if (out !== undefined) await rememberOut(id, out);
  announceStart(run, settings, resumed, watcher);
  watcher?.usage(run.usage);

  const [first] = descriptor.atOnce ? await store.log<EngineEvent>(id) : [];
  const atOnce = first?.type === "started" ? descriptor.atOnce?.(first.scenario) : undefined;
  const { engine, close } = prepareEngine(settings, options, watcher, atOnce);
  const seen = settings.people && createSharedScreen(settings.people, descriptor, await store.log(id));
  function describe(event: Logged, state: unknown): Line[] {
    if (!isModelRefused(event)) return (seen ?? descriptor.lines)(event, state);
    // A person at the table is not told who was asked something in private.
    return seen ? [] : [{ kind: "note", text: `A request of ${event.actor} was refused by ${event.by}.` }];
  }
  const playOn = (): Promise<RunRecord> =>
    play({
      ...engine,
      store,
      id,
      protocol: descriptor.protocol,
      settings,
      needsWorkingModel: true,
      onEvent: watcher && ((event, state) => watcher.event(describe(event, state), descriptor.stage(state))),
      // Unchecked speech may hold a secret, so it never reaches a person at the table.
      onText: watcher && !seen ? ({ actor, text }) => watcher.text(actor, text) : undefined,
    });
  async function playThrough(): Promise<RunRecord> {
    for (;;) {
      const now = await playOn();
      if (now.pause?.code !== WAITING || !watcher?.ask) return now;
      if (!(await askWaitingPerson({ ...engine, store, id }, descriptor, watcher.ask))) return now;
    }
  }
  const ended = await playThrough().finally(close);
  // The deliverables would show a person, who has yet to finish, what the others hide.
  if (seen && ended.status !== "finished") return buildResult(store, descriptor, ended);
  const folder = out ?? runFolder(id);
  if (ended.status !== "finished") return buildPartialResult(store, descriptor, ended, folder);
  const account = seen ? await coachAfterPlay(store, descriptor, ended, options, watcher) : [];
  const result = await buildResult(store, descriptor, ended, folder);
  return { ...result, summary: [...result.summary, ...account] };
}

/** Writes no files until a model has answered, because empty deliverables would replace those of an earlier run. */
async function buildPartialResult(
  store: Store,
  descriptor: Descriptor,
  run: RunRecord,
  folder: string,
): Promise<RunResult> {
  const answered = (await store.calls(run.id)).some(({ reply }) => reply !== null);
  try {
    return await buildResult(store, descriptor, run, answered ? folder : undefined);
  } catch (error) {
    // A full disk may have stopped the run too, and the user must see why it stopped, not this second error.
    if (error instanceof DissensusError && error.code === "out.unwritable") return buildResult(store, descriptor, run);
    throw error;
  }
}
