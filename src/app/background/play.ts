import { DissensusError } from "../../core/errors.js";
import { type RunRecord, type Store, UNREACHABLE, unlessDeleted } from "../../core/store.js";
import { toEnding } from "../../engine/stop.js";
import { DISCONNECTED } from "../../store/dialect.js";
import { type PendingPlay, readPendingPlay } from "./pending.js";

/** `later`: the run is another process's for now, or the store was away. `returned`: this process is leaving. */
export type PlayResult = "done" | "later" | "returned";

export interface BackgroundPlay {
  readonly store: Store;
  readonly id: string;
  /** Aborts when the process is leaving. The run stays due. */
  readonly closing: AbortSignal;
  /** Aborted when the run is no longer due. */
  readonly stop: AbortController;
  play(due: PendingPlay, signal: AbortSignal): Promise<Pick<RunRecord, "pause" | "failure">>;
  onFault(error: unknown): void;
}

/** How soon a pause that another process took is obeyed. */
export const WATCH_MILLISECONDS = 1000;

/** Stops that say nothing of the run, only of who may play it now. */
const PASSING = ["run.busy", "run.lease-lost", UNREACHABLE, DISCONNECTED];

export function isPassing({ pause, failure }: Pick<RunRecord, "pause" | "failure">): boolean {
  return PASSING.includes((pause ?? failure)?.code ?? "");
}

/** Plays a run to its next stop if it is due, and then withdraws the word that it is. */
export async function sitIfDue({ store, id, closing, stop, play, onFault }: BackgroundPlay): Promise<PlayResult> {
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
    if (isPassing(await play(due, AbortSignal.any([stop.signal, closing])))) return "later";
  } catch (error) {
    if (!(error instanceof DissensusError)) onFault(error);
    else if (PASSING.includes(error.code)) return "later";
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
