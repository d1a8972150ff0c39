import { setTimeout } from "node:timers/promises";
import { untilTick } from "../../core/revise.js";
import type { Store } from "../../core/store.js";
import { getGrace, interruption } from "../../engine/stop.js";
import type { RemoteWorkers } from "../../lab/group/parts.js";
import { allDue, makePartDue, withdraw } from "../background/pending.js";
import { isPassing } from "../background/play.js";

const POLL_MILLISECONDS = 200;
/** Pauses that a run did not choose: whoever was playing it let go. */
const LET_GO = ["run.waiting", "run.abandoned", "run.interrupted"];

const crews = new WeakMap<Store, RemoteWorkers>();

/** Present in a worker. Any other process plays a study's runs itself. */
export function createCrew(store: Store): RemoteWorkers | undefined {
  return crews.get(store);
}

/** Has the studies of this process hand their runs to all the workers, who have `places()` among them. */
export function enlistCrew(store: Store, dispatch: (id: string) => Promise<void>, places: () => number): void {
  let polled: Promise<Set<string>> | undefined;

  /** One reading serves every run that waits, and begins after each has asked. */
  function nextPoll(): Promise<Set<string>> {
    polled ??= setTimeout(untilTick(POLL_MILLISECONDS)).then(async () => {
      polled = undefined;
      return new Set(await allDue(store));
    });
    return polled;
  }

  /** A worker that is leaving lets the runs go on, for the study's next conductor to find. */
  async function letGo(id: string, signal: AbortSignal): Promise<never> {
    if (getGrace(signal) > 0) throw interruption();
    await withdraw(store, id);
    while ((await store.run(id)).status === "running") await setTimeout(POLL_MILLISECONDS);
    throw interruption();
  }

  crews.set(store, {
    // As many again wait in the queue, so that no place is empty while the study takes note of a run.
    width: () => 2 * Math.max(1, places()),
    async play(id, settings, signal) {
      let run = await store.run(id);
      while (run.status !== "finished") {
        if (signal.aborted) return letGo(id, signal);
        await makePartDue(store, id, { of: run.part?.of ?? "", settings });
        await dispatch(id);
        while ((await nextPoll()).has(id)) if (signal.aborted) return letGo(id, signal);
        run = await store.run(id);
        if (run.status !== "running" && !isPassing(run) && !LET_GO.includes(run.pause?.code ?? "")) break;
      }
      return run;
    },
  });
}
