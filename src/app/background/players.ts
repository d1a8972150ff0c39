import { setTimeout } from "node:timers/promises";
import pLimit from "p-limit";
import type { Store } from "../../core/store.js";
import { resumeJob } from "../jobs.js";
import { createWatcher, type Live, QUIET } from "./live.js";
import { allDue, type Changes, makeDue, withdraw } from "./pending.js";
import { type PlayResult, sitIfDue, WATCH_MILLISECONDS } from "./play.js";

/** Whoever plays the runs that are due. */
export interface Players {
  play(id: string, changes?: Changes): Promise<void>;
  pause(id: string): Promise<void>;
  live(id: string): Promise<Live>;
  /** Takes up whatever was due when the last server stopped. */
  recover(): Promise<void>;
  /** Interrupts every run, and leaves it due. */
  close(): Promise<void>;
}

export const RUNS_AT_ONCE = 4;

/** Plays in this process. `onFault` hears of bugs, and of a store that cannot be written. */
export function openPlayers(store: Store, onFault: (error: unknown) => void): Players {
  const limit = pLimit(RUNS_AT_ONCE);
  const closing = new AbortController();
  const tending = new Map<string, Promise<void>>();
  const sittings = new Map<string, { readonly stop: AbortController; live: Live }>();

  function sit(id: string): Promise<PlayResult> {
    const sitting = { stop: new AbortController(), live: QUIET };
    sittings.set(id, sitting);
    return sitIfDue({
      ...{ store, id, closing: closing.signal, stop: sitting.stop, onFault },
      play: ({ changes }, signal) => resumeJob(id, { ...changes, signal }, createWatcher(sitting)),
    }).finally(() => sittings.delete(id));
  }

  /** Each call adds a sitting after those that the run already waits for, which does nothing unless it is still due. */
  function tend(id: string): void {
    const work = async (): Promise<void> => {
      while ((await limit(sit, id)) === "later") await setTimeout(WATCH_MILLISECONDS);
    };
    const tended: Promise<void> = (tending.get(id) ?? Promise.resolve())
      .then(work)
      .catch(onFault)
      .finally(() => tending.get(id) === tended && tending.delete(id));
    tending.set(id, tended);
  }

  return {
    async play(id, changes) {
      await makeDue(store, id, changes);
      tend(id);
    },
    async pause(id) {
      await withdraw(store, id);
      sittings.get(id)?.stop.abort();
    },
    live: async (id) => sittings.get(id)?.live ?? QUIET,
    recover: async () => (await allDue(store)).forEach(tend),
    async close() {
      closing.abort();
      await Promise.all(tending.values());
    },
  };
}
