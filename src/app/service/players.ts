import { setTimeout } from "node:timers/promises";
import pLimit from "p-limit";
import { DissensusError } from "../../core/errors.js";
import type { OnProgress } from "../../core/model.js";
import type { Store } from "../../core/store.js";
import { endingOf } from "../../engine/stop.js";
import { goOn } from "../onward.js";
import type { Watcher } from "../watcher.js";
import { allDue, type Changes, dueOf, makeDue, withdraw } from "./due.js";

/** What is happening in a run this moment. None of it is stored, and nothing depends on it. */
export interface Live {
  /** Speeches that are being written, and have not been checked. */
  readonly texts: readonly { readonly actor: string; readonly text: string }[];
  /** Slow preparation, such as a download, or how many of a study's runs are done. */
  readonly progress: Parameters<OnProgress>[0] | null;
}

/** Whoever plays the runs that are due. */
export interface Players {
  play(id: string, changes?: Changes): Promise<void>;
  pause(id: string): Promise<void>;
  live(id: string): Live;
  /** Takes up whatever was due when the last server stopped. */
  recover(): Promise<void>;
  /** Interrupts every run, and leaves it due. */
  close(): Promise<void>;
}

export const RUNS_AT_ONCE = 4;
/** How soon a pause that another server took is obeyed, and a run that another process holds is tried again. */
const WATCH_MILLISECONDS = 1000;
export const QUIET: Live = { texts: [], progress: null };

/** Plays in this process. `onFault` hears of bugs, and of a store that cannot be written. */
export function openPlayers(store: Store, onFault: (error: unknown) => void): Players {
  const limit = pLimit(RUNS_AT_ONCE);
  const closing = new AbortController();
  const tending = new Map<string, Promise<void>>();
  const sittings = new Map<string, { readonly stop: AbortController; live: Live }>();

  /** False when another process holds the run. */
  async function sit(id: string): Promise<boolean> {
    const due = closing.signal.aborted ? undefined : await dueOf(store, id);
    if (!due) return true;
    const sitting = { stop: new AbortController(), live: QUIET };
    sittings.set(id, sitting);
    const obey = (): Promise<void> => dueOf(store, id).then((still) => (still ? undefined : sitting.stop.abort()));
    const watch = setInterval(() => obey().catch(onFault), WATCH_MILLISECONDS);
    try {
      const signal = AbortSignal.any([sitting.stop.signal, closing.signal]);
      await goOn(id, { ...due.changes, signal }, watcherOf(sitting));
    } catch (error) {
      if (error instanceof DissensusError && error.code === "run.busy") return false;
      if (!(error instanceof DissensusError)) onFault(error);
      // Nobody is waiting for the error, so the run itself has to show it.
      await (await store.lease(id))?.end(endingOf(error));
    } finally {
      clearInterval(watch);
      sittings.delete(id);
    }
    if (!closing.signal.aborted) await due.settle();
    return true;
  }

  /** Each call adds a sitting after those that the run already waits for, which does nothing unless it is still due. */
  function tend(id: string): void {
    const work = async (): Promise<void> => {
      while (!(await limit(sit, id))) await setTimeout(WATCH_MILLISECONDS);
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
    live: (id) => sittings.get(id)?.live ?? QUIET,
    recover: async () => (await allDue(store)).forEach(tend),
    async close() {
      closing.abort();
      await Promise.all(tending.values());
    },
  };
}

function watcherOf(sitting: { live: Live }): Watcher {
  return {
    begin() {},
    usage() {},
    event() {
      const { progress } = sitting.live;
      sitting.live = { texts: [], progress: progress?.total === undefined ? null : progress };
    },
    text(actor, text) {
      const texts = new Map(sitting.live.texts.map((each) => [each.actor, each])).set(actor, { actor, text });
      sitting.live = { texts: [...texts.values()], progress: null };
    },
    progress(progress) {
      sitting.live = { ...sitting.live, progress };
    },
  };
}
