import { setTimeout } from "node:timers/promises";
import type { Logged } from "../../core/event.js";
import { type Live, QUIET } from "../background/live.js";
import { readShownRun } from "../background/pending.js";
import type { Run } from "../result.js";
import { openScenes, type RunScene } from "./scene.js";
import { isDebriefed, type PersonSeat, readSeatStanding, type SeatStanding } from "./seats.js";
import type { Service } from "./service.js";
import { filterKnown, readRunAs } from "./view.js";

/** `seq` is that of the last event in the message: a stream that is opened after it misses and repeats nothing. */
export type StreamMessage =
  | { readonly kind: "event"; readonly seq: number; readonly data: Logged }
  | { readonly kind: "scene"; readonly seq?: number; readonly data: RunScene }
  | { readonly kind: "run"; readonly data: Run }
  | { readonly kind: "seat"; readonly data: SeatStanding }
  | { readonly kind: "live"; readonly data: Live };

export interface Following {
  /** The events themselves, or how they read. */
  readonly as: "events" | "scenes";
  /** The first `seq` to send. */
  readonly from: number;
  readonly signal: AbortSignal;
}

const POLL_MILLISECONDS = 120;
/** A paused run changes only when somebody acts. */
const PAUSED_POLL_MILLISECONDS = 400;

/** Reads what the store has gained since it last looked, so any server can follow any run. */
async function openReader(
  { store }: Service,
  id: string,
  actor: string | undefined,
  { as, from }: Following,
): Promise<() => Promise<{ messages: StreamMessage[]; length: number }>> {
  const buildScene = as === "scenes" ? await openScenes((await store.run(id)).protocol, actor) : undefined;
  let length = buildScene ? 0 : from;
  let waiting: number | undefined;
  return async () => {
    const gained = await store.log(id, length);
    length += gained.length;
    const events = filterKnown(actor, gained);
    if (!buildScene) return { length, messages: events.map((data) => ({ kind: "event", seq: data.seq, data })) };
    // No actor knows of a post until it is in the log.
    const inbox = actor === undefined ? await store.inbox(id) : [];
    const changed = events.length > 0 || inbox.length !== waiting;
    waiting = inbox.length;
    return {
      length,
      messages: changed ? [{ kind: "scene", seq: events.at(-1)?.seq, data: buildScene(events, from, inbox) }] : [],
    };
  };
}

/** Gives a message only when it differs from the last of its kind. */
function createChangeFilter(): (message: StreamMessage) => StreamMessage[] {
  const last = new Map([["live", JSON.stringify(QUIET)]]);
  return (message) => {
    const json = JSON.stringify(message.data);
    if (last.get(message.kind) === json) return [];
    last.set(message.kind, json);
    return [message];
  };
}

/** False once the follower has gone. */
function waitToPoll({ status }: Run, signal: AbortSignal): Promise<boolean> {
  const milliseconds = status === "running" ? POLL_MILLISECONDS : PAUSED_POLL_MILLISECONDS;
  return setTimeout(milliseconds, true, { signal }).catch(() => false);
}

/** Follows a run until it has finished. Given an actor, it sends only what that actor may know of the events. */
export async function* followRun(
  service: Service,
  id: string,
  actor: string | undefined,
  following: Following,
): AsyncGenerator<StreamMessage> {
  const [read, ifChanged] = [await openReader(service, id, actor, following), createChangeFilter()];
  for (;;) {
    // The status is read first, so that it is never ahead of the events that are sent before it.
    const run = await readRunAs(service.store, id, actor);
    yield* (await read()).messages;
    yield* ifChanged({ kind: "run", data: run });
    // Words that are still being written are in nobody's view, since a check may yet find a secret in them.
    if (actor === undefined) yield* ifChanged({ kind: "live", data: await service.players.live(id) });
    if (run.status === "finished" || !(await waitToPoll(run, following.signal))) return;
  }
}

/** Follows a run from a seat, until it has finished. */
export async function* followSeat(
  service: Service,
  seat: PersonSeat,
  following: Following,
): AsyncGenerator<StreamMessage> {
  const { store } = service;
  const [read, ifChanged] = [await openReader(service, seat.run, seat.actor, following), createChangeFilter()];
  let looked = "";
  for (;;) {
    const run = await readShownRun(store, seat.run);
    const { messages, length } = await read();
    yield* messages;
    // A cue takes a fold of the whole log, so it is made only when it may have changed.
    const now = JSON.stringify([length, run.status, run.pause?.code, await isDebriefed(store, seat.run)]);
    if (now !== looked) yield* ifChanged({ kind: "seat", data: await readSeatStanding(store, seat) });
    looked = now;
    if (run.status === "finished" || !(await waitToPoll(run, following.signal))) return;
  }
}

/** Waits until a run finishes, pauses or fails, or until the caller has gone. */
export async function waitForStop({ store }: Service, id: string, signal: AbortSignal): Promise<Run> {
  for (;;) {
    const run = await readShownRun(store, id);
    if (run.status !== "running" || !(await waitToPoll(run, signal))) return run;
  }
}
