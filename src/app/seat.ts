import { DissensusError } from "../core/errors.js";
import type { Entered, PlanPart, Reading, SeatTurn, ShownCue } from "../core/person.js";
import type { Store } from "../core/store.js";
import { getSettings } from "../engine/journal.js";
import { getRunDescriptor, resumeJob } from "./jobs.js";
import { prepareEngine } from "./models.js";
import type { PlayOptions } from "./options.js";
import { findWaitingPerson } from "./people.js";
import type { RunResult } from "./result.js";
import { openTurn, type WaitingPerson } from "./seat-turn.js";
import { withStore } from "./store.js";

/** One way to read a person's words. If it is `guessed`, they must pick it; if `harmless`, they need not confirm it. */
export interface ShownReading {
  readonly words: string;
  readonly guessed: boolean;
  readonly harmless: boolean;
}

export type TypedPlan = Partial<Record<PlanPart, string>>;

/** The turn of the person for whom a run waits. */
export interface PersonTurn extends ShownCue {
  readonly actor: string;
  /** The ways to read what they typed, the likeliest first. Makes no move. */
  read(text: string): Promise<ShownReading[]>;
  /** Makes the move whose reading had these `words`, and plays on. A harmless reading or a form of the menu needs none. */
  move(text: string, words?: string, options?: PlayOptions): Promise<RunResult>;
  hint(): Promise<string>;
  /** Before their first move. Gives a line on how each part was read. */
  plan(plan: TypedPlan): Promise<string[]>;
}

/** One reading of a person's words, by its place or as it was shown. */
export interface PickedReading {
  readonly reading?: number;
  readonly words?: string;
}

export function createTurnError(): DissensusError {
  return new DissensusError("run.not-your-turn", "That turn is over, or has not come.", "Wait for your next cue.");
}

export function showReading({ words, guessed = false, harmless = false }: Reading): ShownReading {
  return { words, guessed, harmless };
}

/** The first act that waits for any of a run's people, or for one of them. */
export async function findWaiting(store: Store, id: string, actor?: string): Promise<WaitingPerson | null> {
  const [run, log] = [await store.run(id), await store.log(id)];
  const people = (getSettings(log).people ?? []).filter((name) => name === (actor ?? name));
  return people.length === 0 ? null : findWaitingPerson(people, await getRunDescriptor(run.protocol), log);
}

/** Works on a turn with the run's model at hand. */
export function withTurn<T>(
  store: Store,
  id: string,
  waiting: WaitingPerson,
  work: (turn: SeatTurn) => Promise<T>,
): Promise<T> {
  const { engine, close } = prepareEngine(getSettings(waiting.log), {});
  return work(openTurn({ store, id, models: engine.models }, waiting)).finally(close);
}

export async function requireReadings(turn: SeatTurn, text: string): Promise<readonly Reading[]> {
  const readings = await turn.read(text);
  if (typeof readings === "string") throw new DissensusError("input.move", readings, "Put it another way.");
  return readings;
}

export async function requireHint({ hint }: SeatTurn): Promise<string> {
  if (!hint) throw new DissensusError("input.hint", "This seat has no hints.", "The cue's help says what to type.");
  return hint();
}

export async function requirePlan({ plan }: SeatTurn, typed: TypedPlan): Promise<string[]> {
  if (!plan) throw new DissensusError("input.plan", "No plan can be written now.", "Write it before your first move.");
  return plan(typed);
}

function pickReading(readings: readonly Reading[], { reading, words }: PickedReading): Reading {
  const chosen = readings.find((each, at) => (words === undefined ? at === (reading ?? 0) : each.words === words));
  if (words !== undefined && (!chosen || (reading !== undefined && readings[reading] !== chosen))) {
    throw new DissensusError("run.stale-reading", "That is not how the words read now.", "Read them again.");
  }
  if (!chosen) throw new DissensusError("input.move", "There is no such reading.", "Count the readings from 0.");
  if (reading === undefined && words === undefined && (chosen.guessed || (chosen.byModel && !chosen.harmless))) {
    const remedy = "Show the person the readings, and send the one that they pick.";
    throw new DissensusError("input.move", "These words could mean several moves, so none is the default.", remedy);
  }
  return chosen;
}

/** The events come from reading the words again, never from the caller, so a seat can do only what its cue allows. */
export async function buildEntered(turn: SeatTurn, text: string, pick: PickedReading): Promise<Entered> {
  return { type: "entered", for: turn.step, events: pickReading(await requireReadings(turn, text), pick).events };
}

/** Null when the run waits for nobody, or not for this actor. */
export async function getTurn(typedId: string, actor?: string): Promise<PersonTurn | null> {
  const { id, first } = await withStore(async (store) => {
    const run = await store.run(typedId);
    return { id: run.id, first: await findWaiting(store, run.id, actor) };
  });
  if (!first) return null;
  const { read: _read, advise: _advise, readAim: _readAim, ...shown } = first.cue;
  const work = <T>(task: (turn: SeatTurn, store: Store) => Promise<T>): Promise<T> =>
    withStore(async (store) => {
      const waiting = await findWaiting(store, id, first.actor);
      if (waiting?.step !== first.step) throw createTurnError();
      return withTurn(store, id, waiting, (turn) => task(turn, store));
    });
  return {
    ...shown,
    actor: first.actor,
    read: async (text) => (await work((turn) => requireReadings(turn, text))).map(showReading),
    async move(text, words, options = {}) {
      await work(async (turn, store) => store.post(id, [await buildEntered(turn, text, { words })]));
      return resumeJob(id, options) as Promise<RunResult>;
    },
    hint: () => work(requireHint),
    plan: (plan) => work((turn) => requirePlan(turn, plan)),
  };
}
