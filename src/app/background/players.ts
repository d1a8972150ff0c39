import { setTimeout } from "node:timers/promises";
import pLimit from "p-limit";
import type { Store } from "../../core/store.js";
import { resumeJob } from "../jobs.js";
import { createWatcher, type Live, QUIET } from "./live.js";
import { type Changes, listPending, markPending, withdrawPending } from "./pending.js";
import { type PlayResult, playIfPending, WATCH_MILLISECONDS } from "./play.js";

/** Plays the runs that are pending, in this process or through workers. */
export interface Players {
  play(id: string, changes?: Changes): Promise<void>;
  pause(id: string): Promise<void>;
  live(id: string): Promise<Live>;
  /** Takes up the runs that were pending when the last server stopped. */
  recover(): Promise<void>;
  /** Interrupts every run, and leaves it pending. */
  close(): Promise<void>;
}

export const RUNS_AT_ONCE = 4;

/** Plays in this process. `onFault` hears of bugs, and of a store that cannot be written. */
export function openPlayers(store: Store, onFault: (error: unknown) => void): Players {
  const limit = pLimit(RUNS_AT_ONCE);
  const closing = new AbortController();
  const queued = new Map<string, Promise<void>>();
  const active = new Map<string, { readonly stop: AbortController; live: Live }>();

  function playOnce(id: string): Promise<PlayResult> {
    const current = { stop: new AbortController(), live: QUIET };
    active.set(id, current);
    return playIfPending({
      ...{ store, id, closing: closing.signal, stop: current.stop, onFault },
      play: ({ changes }, signal) => resumeJob(id, { ...changes, signal }, createWatcher(current)),
    }).finally(() => active.delete(id));
  }

  /** Plays of one run go one after another, and each does nothing unless the run is still pending. */
  function enqueue(id: string): void {
    const work = async (): Promise<void> => {
      while ((await limit(playOnce, id)) === "later") await setTimeout(WATCH_MILLISECONDS);
    };
    const next: Promise<void> = (queued.get(id) ?? Promise.resolve())
      .then(work)
      .catch(onFault)
      .finally(() => queued.get(id) === next && queued.delete(id));
    queued.set(id, next);
  }

  return {
    async play(id, changes) {
      await markPending(store, id, changes);
      enqueue(id);
    },
    async pause(id) {
      await withdrawPending(store, id);
      active.get(id)?.stop.abort();
    },
    live: async (id) => active.get(id)?.live ?? QUIET,
    recover: async () => (await listPending(store)).forEach(enqueue),
    async close() {
      closing.abort();
      await Promise.all(queued.values());
    },
  };
}
