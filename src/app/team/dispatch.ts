import type { Store } from "../../core/store.js";
import { STUDY } from "../../lab/study/record.js";
import type { Queues } from "../../queue/queue.js";
import { allDue, makeDue, readPendingPlay, withdraw } from "../background/pending.js";
import type { Players } from "../background/players.js";
import { openLiveText } from "./relay.js";
import { warn } from "./warn.js";

const REPEAT_MILLISECONDS = 30_000;

/** The queue in the store's database. An outage makes the same complaint many times a second, which is told once. */
export async function queuesAt(url: string): Promise<Queues> {
  const told = new Map<string, number>();
  return (await import("../../queue/queue.js")).openQueues(url, ({ message }) => {
    const kind = message.replace(/\S*\d\S*/g, "");
    if (Date.now() - (told.get(kind) ?? 0) < REPEAT_MILLISECONDS) return;
    told.set(kind, Date.now());
    warn(`The queue will try again: ${message}`);
  });
}

/** Puts a run in the queue if it is due, unless it is there already. */
export async function dispatch(store: Store, queues: Queues, id: string): Promise<void> {
  const due = await readPendingPlay(store, id);
  if (!due) return;
  const lane = !due.part && (await store.run(id)).protocol === STUDY ? "studies" : "runs";
  await queues.add({ id, nonce: due.nonce, lane, part: due.part !== undefined });
}

/** A process may die between making a run due and queueing it, and a restored backup may lack the queue. */
export async function dispatchAll(store: Store, queues: Queues, signal: AbortSignal): Promise<void> {
  for (const id of await allDue(store)) if (!signal.aborted) await dispatch(store, queues, id);
}

/** Leaves the playing to workers, so that a server holds nothing. */
export function queuedPlayers(store: Store, queues: Queues): Players {
  return {
    async play(id, changes) {
      await makeDue(store, id, changes);
      await dispatch(store, queues, id);
    },
    pause: (id) => withdraw(store, id),
    live: (id) => openLiveText(store, id),
    recover: async () => {},
    close: () => queues.close(),
  };
}
