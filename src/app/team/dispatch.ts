import type { Store } from "../../core/store.js";
import { STUDY } from "../../lab/study/record.js";
import type { Queues } from "../../queue/queue.js";
import { readLiveText } from "../background/live.js";
import { listPending, markPending, readPendingPlay, withdrawPending } from "../background/pending.js";
import type { Players } from "../background/players.js";
import { warn } from "./warn.js";

const REPEAT_MILLISECONDS = 30_000;

/** Opens the queue in the store's database. An outage repeats one error many times a second, so repeats are dropped. */
export async function connectQueues(url: string): Promise<Queues> {
  const told = new Map<string, number>();
  return (await import("../../queue/queue.js")).openQueues(url, ({ message }) => {
    const kind = message.replace(/\S*\d\S*/g, "");
    if (Date.now() - (told.get(kind) ?? 0) < REPEAT_MILLISECONDS) return;
    told.set(kind, Date.now());
    warn(`The queue will try again: ${message}`);
  });
}

/** Puts a pending run in the queue, unless it is there already. */
export async function dispatch(store: Store, queues: Queues, id: string): Promise<void> {
  const due = await readPendingPlay(store, id);
  if (!due) return;
  const lane = !due.part && (await store.run(id)).protocol === STUDY ? "studies" : "runs";
  await queues.add({ id, nonce: due.nonce, lane, part: due.part !== undefined });
}

/** A process may die between marking a run pending and queueing it, and a restored backup may lack the queue. */
export async function dispatchAll(store: Store, queues: Queues, signal: AbortSignal): Promise<void> {
  for (const id of await listPending(store)) if (!signal.aborted) await dispatch(store, queues, id);
}

/** Hands every run to the workers, so that the server keeps no state. */
export function createQueuedPlayers(store: Store, queues: Queues): Players {
  return {
    async play(id, changes) {
      await markPending(store, id, changes);
      await dispatch(store, queues, id);
    },
    pause: (id) => withdrawPending(store, id),
    live: (id) => readLiveText(store, id),
    recover: async () => {},
    close: () => queues.close(),
  };
}
