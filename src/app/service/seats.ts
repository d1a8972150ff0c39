import { randomBytes, timingSafeEqual } from "node:crypto";
import type { SeatDebrief } from "../../core/board.js";
import { DissensusError } from "../../core/errors.js";
import { type Logged, withoutForkMark } from "../../core/event.js";
import {
  findPlan,
  formatRoom,
  listHints,
  PLAN_PARTS,
  type SeatTurn,
  type ShownCue,
  WAITING,
} from "../../core/person.js";
import type { NoteName, RunStatus, Store } from "../../core/store.js";
import { computeHash } from "../../engine/hash.js";
import { getSettings } from "../../engine/journal.js";
import { waitWhilePlayed } from "../../engine/waiting.js";
import { type Changes, readPendingPlay, readShownRun } from "../background/pending.js";
import { readCoachRecords } from "../coach/records.js";
import { getRunDescriptor } from "../jobs.js";
import { buildEntered, createTurnError, findWaiting, type PickedReading, type TypedPlan, withTurn } from "../seat.js";
import type { WaitingPerson } from "../seat-turn.js";
import { requirePlayable } from "./permit.js";
import type { Service } from "./service.js";
import { readResumeChanges } from "./steer.js";

/** One person's place in one run. */
export interface PersonSeat {
  readonly run: string;
  readonly actor: string;
}

/** A cue as it is sent to a seat. `room` is its background and menu as text. */
export type SeatCue = Omit<ShownCue, "brief"> & {
  readonly step: string;
  readonly room: readonly string[];
  readonly hasHints: boolean;
  /** A plan can be written until the person's first move. */
  readonly mayPlan: boolean;
  /** In the person's own words. */
  readonly plan: TypedPlan;
  /** The last that was given for this step. */
  readonly hint: string | null;
};

/**
 * What a person is told besides their view. It omits why the run stopped and its cost, which could reveal the others'
 * secrets.
 */
export interface SeatStanding extends PersonSeat {
  readonly title: string;
  readonly protocol: string;
  readonly status: RunStatus;
  /** The run is paused for another person's move. */
  readonly waitsForOthers: boolean;
  readonly hasDebriefs: boolean;
  readonly cue: SeatCue | null;
  /** Only once the run has finished, and its operator has released the debriefs. */
  readonly debrief: SeatDebrief | null;
  /** The run has finished, and the coach is still at work, so the debrief may yet gain notes. */
  readonly coachAtWork: boolean;
}

const SECRET_BYTES = 24;

/** The token of each person's seat. It is made when it is first asked for, and then stays the same. */
export async function getSeatTokens(store: Store, id: string): Promise<{ actor: string; token: string }[]> {
  const { people = [] } = getSettings(await store.log(id));
  const made = people.map((actor) => ({
    actor,
    token: `seat.${id}.${randomBytes(SECRET_BYTES).toString("base64url")}`,
  }));
  if (made.length === 0 || (await store.notes.add("seats", id, JSON.stringify(made)))) return made;
  return JSON.parse((await store.notes.get("seats", id)) ?? "[]");
}

/** Compares in constant time. */
export function isSameToken(given: string, known: string): boolean {
  return timingSafeEqual(Buffer.from(computeHash(given)), Buffer.from(computeHash(known)));
}

export async function getSeat({ notes }: Store, token: string): Promise<PersonSeat | undefined> {
  const run = /^seat\.([0-9a-z]+)\./.exec(token)?.[1];
  if (run === undefined) return undefined;
  const tokens: Awaited<ReturnType<typeof getSeatTokens>> = JSON.parse((await notes.get("seats", run)) ?? "[]");
  const found = tokens.find((each) => isSameToken(token, each.token));
  return found && { run, actor: found.actor };
}

/** A debrief shows the others' limits and secrets, so no seat gets one unless the operator says so. */
export function releaseDebriefs({ notes }: Store, id: string): Promise<void> {
  return notes.put("debriefed", id, "");
}

export async function isDebriefed({ notes }: Store, id: string): Promise<boolean> {
  return (await notes.get("debriefed", id)) !== undefined;
}

/** The names of the notes that record each person's last move in a run. */
export function listMoveNotes(run: string, log: readonly Logged[]): NoteName[] {
  const people = log.length === 0 ? [] : (getSettings(log).people ?? []);
  return people.map((actor) => ({ kind: "moved", name: computeHash(run, actor) }));
}

/** A move stays in the inbox for a moment, during which the log still asks for it. */
async function findAsked(store: Store, { run, actor }: PersonSeat): Promise<WaitingPerson | null> {
  const waiting = await findWaiting(store, run, actor);
  return waiting && (await store.notes.get("moved", computeHash(run, actor))) !== computeHash(waiting.step)
    ? waiting
    : null;
}

async function findDebrief(store: Store, { run: id, actor }: PersonSeat): Promise<SeatDebrief | null> {
  const run = await store.run(id);
  if (run.status !== "finished" || !(await isDebriefed(store, id))) return null;
  const [descriptor, log] = [await getRunDescriptor(run.protocol), await store.log(id)];
  return (
    descriptor.debrief?.({ run, log, coached: await readCoachRecords(store, descriptor, run, log) }, actor) ?? null
  );
}

function toSeatCue({ step, actor, cue, log }: WaitingPerson): SeatCue {
  const { question, background, menu, help, answers } = cue;
  const offers = { hasHints: cue.advise !== undefined, mayPlan: cue.readAim !== undefined };
  const written = findPlan(log, actor);
  const plan = Object.fromEntries(PLAN_PARTS.map((part) => [part, written?.[part]?.text]));
  const hint = listHints(log, actor).findLast((each) => each.for === step)?.text ?? null;
  return { step, question, background, menu, room: formatRoom(cue), help, answers, ...offers, plan, hint };
}

export async function readSeatStanding(store: Store, seat: PersonSeat): Promise<SeatStanding> {
  const { protocol, status, pause } = await readShownRun(store, seat.run);
  // The name that the operator has given the run may say what a seat must not know.
  const { title } = await store.run(seat.run);
  const asked = await findAsked(store, seat);
  const cue = asked && toSeatCue(asked);
  const waitsForOthers = pause?.code === WAITING && !cue;
  const hasDebriefs = (await getRunDescriptor(protocol)).debrief !== undefined;
  return {
    ...seat,
    title: withoutForkMark(title),
    protocol,
    status,
    waitsForOthers,
    hasDebriefs,
    cue,
    coachAtWork: status === "finished" && (await readPendingPlay(store, seat.run)) !== undefined,
    debrief: await findDebrief(store, seat),
  };
}

/** Works on the turn for which a seat is waited for, if that is still `step`. */
export async function withSeatTurn<T>(
  service: Service,
  seat: PersonSeat,
  step: string,
  work: (turn: SeatTurn) => Promise<T>,
): Promise<T> {
  const asked = await findAsked(service.store, seat);
  if (asked?.step !== step) throw createTurnError();
  await readSeatChanges(service, seat);
  return withTurn(service.store, seat.run, asked, work);
}

/** Throws unless this server may play the run on its model. */
async function readSeatChanges(service: Service, { run }: PersonSeat): Promise<Changes> {
  const permitted = await requirePlayable(service, run);
  // The reason would name the run's models, which are not the seat's to know.
  return readResumeChanges(service, permitted).catch((cause: unknown) => {
    throw new DissensusError("access.protocol", "This server cannot play the run on.", "Tell its operator.", { cause });
  });
}

/** What a person confirms: their words for one step, and one reading of them. */
export interface Confirmation extends PickedReading {
  readonly step: string;
  readonly text: string;
}

export async function makeMove(service: Service, seat: PersonSeat, confirmation: Confirmation): Promise<void> {
  const { store, players } = service;
  const { step, text } = confirmation;
  const entered = await withSeatTurn(service, seat, step, (turn) => buildEntered(turn, text, confirmation));
  const changes = await readSeatChanges(service, seat);
  await store.post(seat.run, [entered]);
  await store.notes.put("moved", computeHash(seat.run, seat.actor), computeHash(step));
  // A run that its operator paused stays paused, and finds the move when it is resumed.
  const due = await readPendingPlay(store, seat.run);
  if (due || (await waitWhilePlayed(store, seat.run)).pause?.code === WAITING)
    await players.play(seat.run, due?.changes ?? changes);
}
