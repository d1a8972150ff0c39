import type { Descriptor, Playable } from "../core/descriptor.js";
import { DissensusError } from "../core/errors.js";
import type { Logged } from "../core/event.js";
import { folded } from "../core/names.js";
import { type Entered, HUMAN, type Reading, type SeatTurn } from "../core/person.js";
import { computeState, createViews, mayKnow } from "../core/view.js";
import type { Line } from "../core/watcher.js";
import { findEnteredMove, getSettings } from "../engine/journal.js";
import type { WaitingRun } from "../engine/waiting.js";
import { suggestion } from "../scenario/file/names.js";
import { openTurn, type WaitingPerson } from "./seat-turn.js";

/** Finds an actor by its name, or by a part that is nobody else's. */
export function findActor(names: readonly string[], typed: string): string {
  const partly = names.filter((name) => typed.trim() !== "" && folded(name).includes(folded(typed)));
  const actor = names.find((name) => folded(name) === folded(typed)) ?? (partly.length === 1 ? partly[0] : undefined);
  if (actor !== undefined) return actor;
  throw new DissensusError("input.play", `${JSON.stringify(typed)} is not an actor.`, suggestion(typed, names));
}

/** Gives a seat to a person. */
export function withPerson(playable: Playable, descriptor: Descriptor, typed: string): Playable {
  const names = descriptor.places?.(playable.scenario);
  if (!names) throw createNoSeatError(playable.protocol);
  const actor = findActor(names, typed);
  return { ...playable, seats: [...playable.seats.filter((seat) => seat.actor !== actor), { actor, model: HUMAN }] };
}

export function createNoSeatError(protocol: string): DissensusError {
  return new DissensusError("input.play", `A ${protocol} has no seat for a person.`, "Let a model play every part.");
}

/** The first act that waits for one of these people. */
export async function findWaitingPerson(
  people: readonly string[],
  { protocol }: Pick<Descriptor, "protocol">,
  log: readonly Logged[],
): Promise<WaitingPerson | null> {
  for (const step of protocol.next(computeState(protocol, log))) {
    const { actor } = step;
    if (actor === undefined || !people.includes(actor) || findEnteredMove(log, step.id)) continue;
    const cue = await protocol.cue?.({ ...step, actor }, createViews(protocol, log)(actor));
    if (cue) return { step: step.id, actor, cue, log };
  }
  return null;
}

/** Asks the person whom a paused run waits for, and posts their act. False when they leave. */
export async function askWaitingPerson(
  run: WaitingRun,
  descriptor: Pick<Descriptor, "protocol">,
  ask: (turn: SeatTurn) => Promise<Reading | null>,
): Promise<boolean> {
  const log = await run.store.log(run.id);
  const waiting = await findWaitingPerson(getSettings(log).people ?? [], descriptor, log);
  const reading = waiting && (await ask(openTurn(run, waiting)));
  if (!waiting || !reading) return false;
  const entered: Entered = { type: "entered", for: waiting.step, events: reading.events };
  await run.store.post(run.id, [entered]);
  return true;
}

/** How each new event reads to people at one screen, who are shown only what all of them may know. */
export function createSharedScreen(
  people: readonly string[],
  descriptor: Descriptor,
  log: readonly Logged[],
): (event: Logged) => Line[] {
  const isSeen = (event: Logged): boolean => people.every((person) => mayKnow(person, event));
  const view = computeState(descriptor.protocol, log.filter(isSeen));
  return (event) => {
    if (!isSeen(event)) return [];
    descriptor.protocol.fold(view, event);
    return descriptor.lines(event, view);
  };
}
