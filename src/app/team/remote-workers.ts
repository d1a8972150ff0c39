import { setTimeout } from "node:timers/promises";
import { untilTick } from "../../core/revise.js";
import type { Store } from "../../core/store.js";
import { getGrace, interruption } from "../../engine/stop.js";
import type { RemoteWorkers } from "../../lab/group/parts.js";
import { listPending, markPartPending, withdrawPending } from "../background/pending.js";
import { isTemporaryStop } from "../background/play.js";

const POLL_MILLISECONDS = 200;
/** Pauses that only mean that the process that was playing the run has stopped. */
const LET_GO = ["run.waiting", "run.abandoned", "run.interrupted"];

const registered = new WeakMap<Store, RemoteWorkers>();

/** Present in a worker. Any other process plays a study's runs itself. */
export function findRemoteWorkers(store: Store): RemoteWorkers | undefined {
  return registered.get(store);
}

/** Makes this process's studies hand their runs to the workers, who can play `places()` runs at once in all. */
export function registerRemoteWorkers(
  store: Store,
  dispatch: (id: string) => Promise<void>,
  places: () => number,
): void {
  let polled: Promise<Set<string>> | undefined;

  /** All waiting runs share one query, which starts only after each of them has been marked pending. */
  function awaitPoll(): Promise<Set<string>> {
    polled ??= setTimeout(untilTick(POLL_MILLISECONDS)).then(async () => {
      polled = undefined;
      return new Set(await listPending(store));
    });
    return polled;
  }

  /** If this worker is shutting down, the runs go on, and the worker that takes over the study finds them. */
  async function letGo(id: string, signal: AbortSignal): Promise<never> {
    if (getGrace(signal) > 0) throw interruption();
    await withdrawPending(store, id);
    while ((await store.run(id)).status === "running") await setTimeout(POLL_MILLISECONDS);
    throw interruption();
  }

  registered.set(store, {
    // Twice the places, so that workers have a next run while the study records a finished one.
    width: () => 2 * Math.max(1, places()),
    async play(id, settings, signal) {
      let run = await store.run(id);
      while (run.status !== "finished") {
        if (signal.aborted) return letGo(id, signal);
        await markPartPending(store, id, { of: run.part?.of ?? "", settings });
        await dispatch(id);
        while ((await awaitPoll()).has(id)) if (signal.aborted) return letGo(id, signal);
        run = await store.run(id);
        if (run.status !== "running" && !isTemporaryStop(run) && !LET_GO.includes(run.pause?.code ?? "")) break;
      }
      return run;
    },
  });
}
