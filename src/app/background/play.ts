import { DissensusError } from "../../core/errors.js";
import { type RunRecord, type Store, UNREACHABLE, unlessDeleted } from "../../core/store.js";
import { toEnding } from "../../engine/stop.js";
import { DISCONNECTED } from "../../store/dialect.js";
import { type PendingPlay, readPendingPlay } from "./pending.js";

/** `later`: another process holds the run, or the store is down. `returned`: this process is shutting down. */
export type PlayResult = "done" | "later" | "returned";

export interface BackgroundPlay {
  readonly store: Store;
  readonly id: string;
  /** Aborts when the process shuts down. The request to play the run is kept. */
  readonly closing: AbortSignal;
  /** Aborted when the request to play the run is withdrawn. */
  readonly stop: AbortController;
  play(due: PendingPlay, signal: AbortSignal): Promise<Pick<RunRecord, "pause" | "failure">>;
  onFault(error: unknown): void;
}

/** How often to look for a pause that was asked of another process. */
export const WATCH_MILLISECONDS = 1000;

/** Stops that are no fault of the run: another process holds it, or the store is down. */
const TEMPORARY_STOPS = ["run.busy", "run.lease-lost", UNREACHABLE, DISCONNECTED];

export function isTemporaryStop({ pause, failure }: Pick<RunRecord, "pause" | "failure">): boolean {
  return TEMPORARY_STOPS.includes((pause ?? failure)?.code ?? "");
}

/** If a request to play the run is pending, plays it to its next stop and removes the request. */
export async function playIfPending({ store, id, closing, stop, play, onFault }: BackgroundPlay): Promise<PlayResult> {
  if (closing.aborted) return "returned";
  const due = await readPendingPlay(store, id);
  if (!due) return "done";
  const run = await store.run(id).catch(unlessDeleted);
  if (!run) return due.settle().then(() => "done");
  if (run.status === "running") return "later";

  /** Pausing a study pauses its runs, even while no process is conducting it. */
  async function obey(): Promise<void> {
    if (!(await readPendingPlay(store, id)) || (due?.part && !(await readPendingPlay(store, due.part.of))))
      stop.abort();
  }
  let obeying: Promise<void> | undefined;
  const watch = setInterval(() => {
    obeying ??= obey()
      .catch(onFault)
      .finally(() => {
        obeying = undefined;
      });
  }, WATCH_MILLISECONDS);
  try {
    if (due.part) await obey();
    if (isTemporaryStop(await play(due, AbortSignal.any([stop.signal, closing])))) return "later";
  } catch (error) {
    if (!(error instanceof DissensusError)) onFault(error);
    else if (TEMPORARY_STOPS.includes(error.code)) return "later";
    // Nobody is waiting for the error, so the run itself has to show it.
    await (await store.lease(id).catch(unlessDeleted))?.end(toEnding(error));
  } finally {
    clearInterval(watch);
    await obeying;
  }
  if (closing.aborted) return "returned";
  await due.settle();
  return "done";
}
