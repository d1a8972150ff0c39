import { isDeepStrictEqual } from "node:util";
import { DissensusError } from "../../core/errors.js";
import { type Event, type Logged, type Reconfigured, withoutForkMark } from "../../core/event.js";
import { HUMAN } from "../../core/person.js";
import type { Settings } from "../../core/settings.js";
import type { Store } from "../../core/store.js";
import { START, type Turn, turnNumbered } from "../../core/turns.js";
import { computeState } from "../../core/view.js";
import type { Watcher } from "../../core/watcher.js";
import { createFork, getStarted, isOutside } from "../../engine/fork.js";
import { getSettings } from "../../engine/journal.js";
import { describeNews, describeScenarioChanges, describeSettingsChanges, LEFT_BEHIND } from "../../lab/fork/changes.js";
import { buildNews, checkNews, type TypedNews } from "../../lab/fork/news.js";
import { buildBudget, checkNumbers, type PlayOptions } from "../options.js";
import { prepareOut } from "../out-folder.js";
import { playStoredRun, type RunSession } from "../play.js";
import type { RunResult } from "../result.js";
import { changedSettings } from "../settings.js";
import { withStore } from "../store.js";
import { applyChanges, getScenario, type ScenarioChanges } from "./change.js";
import { getSubject, type InquirySubject } from "./inquiry.js";

export interface ForkOptions extends PlayOptions, TypedNews, ScenarioChanges {
  /** The first turn to play again. By default 0, the start, or with `inject` the first turn. */
  readonly turn?: string | number;
  /** The one person who keeps a seat. Models play those of any others. */
  readonly alone?: string;
}

interface ForkPlan {
  readonly log: readonly Logged[];
  readonly events: readonly Event[];
  readonly settings: Settings;
  readonly changes: readonly string[];
  readonly inputs?: readonly string[];
}

/** Plays a run again from one of its turns, as a new run. */
export function fork(id: string, options: ForkOptions = {}, watcher?: Watcher): Promise<RunResult> {
  return withStore(async (store) => playStoredRun(await storeFork(store, id, options), options, watcher));
}

/** Nothing is stored until all of the input has been checked. */
export async function storeFork(store: Store, id: string, options: ForkOptions): Promise<RunSession> {
  checkNumbers(options);
  checkNews(options);
  const subject = await getSubject(store, id);
  const { run, entry, history } = subject;
  const first = options.inject === undefined ? undefined : history.turns[0]?.number;
  const turn = turnNumbered(history.turns, options.turn ?? first ?? START);
  const { log, events, settings, changes, inputs } = await planFork(subject, turn, options);
  const made = events.map((event, index) => ({ ...event, seq: log.length + index, step: "" }));
  entry.admit(computeState(entry.protocol, [...log, ...made]), settings);
  const out = options.out === undefined ? undefined : await prepareOut(options.out, entry.files, inputs);

  const parent = { id: run.id, seq: log.length, turn: turn?.number ?? START, changes };
  const title = `${withoutForkMark(run.title)} (fork of ${run.id})`;
  const child = await createFork(store, { parent, log, events, title, budget: buildBudget(options) });
  return { store, descriptor: entry, run: await store.run(child), settings, out, resumed: false };
}

/** At the start, changes go into the first event. Later they follow the parent's events, which stay as they were. */
async function planFork(subject: InquirySubject, turn: Turn | null, options: ForkOptions): Promise<ForkPlan> {
  const { entry, history } = subject;
  const { lens, protocol } = history;
  const log = turn ? history.before(turn) : history.log.slice(0, 1);
  const [stored, before] = [getSettings(log), getScenario(log)];

  const revising = (options.change ?? options.sent?.change) !== undefined || (options.card?.length ?? 0) > 0;
  if (revising && !lens.revise) throw createUnsupportedError(subject, "a changed scenario or card");
  const revised = revising ? await applyChanges(entry, before, options) : undefined;
  const inputs = revised?.inputs;
  const scenario = revised ? JSON.parse(JSON.stringify(revised.scenario)) : before;
  const { people = [], ...unseated } = stored;
  const modelled = revised?.seats ?? stored.seats;
  // A person keeps a seat unless the change gives it a model that the scenario did not.
  const authored = revised ? (await applyChanges(entry, before, {})).seats : modelled;
  const findModel = (seats: Settings["seats"], name: string): string | undefined =>
    seats.find(({ actor }) => actor === name)?.model;
  const staying = people.filter(
    (name) => name === (options.alone ?? name) && findModel(modelled, name) === findModel(authored, name),
  );
  const seats = [
    ...modelled.filter(({ actor }) => !staying.includes(actor)),
    ...staying.map((actor) => ({ actor, model: HUMAN })),
  ];
  const settings = await changedSettings(
    unseated,
    { escalation: stored.escalation, ...options, ...options.sent?.modelsFor(seats) },
    seats,
  );
  const revisions = describeScenarioChanges(before, scenario);
  const changes = [
    ...revisions,
    ...describeSettingsChanges(stored, settings),
    ...(history.log.slice(log.length).some(isOutside) ? [LEFT_BEHIND] : []),
  ];
  if (!turn) {
    if (options.inject === undefined) {
      return { log: [{ ...getStarted(log), scenario, settings } as Logged], events: [], settings, changes, inputs };
    }
    const remedy = 'Fork from turn 1 or later, or list the news under "injects" among the changes.';
    throw new DissensusError("input.inject", "At the start, nobody is there yet to hear the news.", remedy);
  }

  const state = computeState(protocol, log);
  const events = revisions.length > 0 ? (lens.revise?.(scenario, state, getStarted(log).settings.seed) ?? []) : [];
  if (!isDeepStrictEqual(stored, settings)) events.push({ type: "reconfigured", settings } as Reconfigured);
  if (options.inject !== undefined) {
    if (!lens.announce) throw createUnsupportedError(subject, "news");
    const { cast } = lens.observe(log);
    const news = buildNews(`news/${log.length}`, options, cast, turn.decision?.topic ?? turn.speech?.topic ?? null);
    events.push(...lens.announce(news, state));
    changes.push(describeNews(news, cast));
  }
  return { log, events, settings, changes, inputs };
}

function createUnsupportedError({ run }: InquirySubject, what: string): DissensusError {
  const remedy = "Fork it with another model or seed, or start a new run.";
  return new DissensusError("input.change", `A fork of a ${run.protocol} run cannot take ${what}.`, remedy);
}
