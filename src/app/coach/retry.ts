import { DissensusError } from "../../core/errors.js";
import type { Store } from "../../core/store.js";
import type { Watcher } from "../../core/watcher.js";
import { storeFork } from "../inquiries/fork.js";
import { getRunDescriptor } from "../jobs.js";
import type { PlayOptions } from "../options.js";
import { playStoredRun, type RunSession } from "../play.js";
import type { RunResult } from "../result.js";
import { withStore } from "../store.js";
import { readCoachRecords } from "./records.js";

export interface RetryOptions extends PlayOptions {
  /** One of the person's turns. By default, the one that cost most. */
  readonly turn?: string;
  /** Who tries again, where several people played. Models then play the rest. */
  readonly actor?: string;
}

/** Stores a fork from one of a person's turns, with the same limits as their first try unless others are given. */
export async function storeRetry(store: Store, id: string, options: RetryOptions): Promise<RunSession> {
  const run = await store.run(id);
  const [descriptor, log] = [await getRunDescriptor(run.protocol), await store.log(run.id)];
  const coached = await readCoachRecords(store, descriptor, run, log);
  const [actor, ...more] = [...coached.keys()].filter((person) => person === (options.actor ?? person));
  const coaching = actor === undefined ? undefined : descriptor.debrief?.({ run, log, coached }, actor)?.coaching;
  if (!coaching || more.length > 0) {
    const [message, remedy] =
      coached.size > 0
        ? ["It is unclear who is to try again.", `Name one of these as the actor: ${[...coached.keys()].join(", ")}.`]
        : [`Run ${run.id} has no coach's debrief.`, "Play an actor's seat in a conference to the end first."];
    throw new DissensusError("input.retry", message, remedy);
  }
  const { mistakes, turns } = coaching;
  const turn = options.turn ?? mistakes[0]?.turn ?? turns[0];
  if (turn === undefined || !turns.includes(turn))
    throw new DissensusError("input.turn", "That is not one of your turns.", `Yours were: ${turns.join(", ")}.`);
  return storeFork(store, run.id, { ...run.budget, ...options, turn, alone: actor });
}

/** Replays a finished run from one of a person's turns, as a new run. */
export function retry(id: string, options: RetryOptions = {}, watcher?: Watcher): Promise<RunResult> {
  return withStore(async (store) => playStoredRun(await storeRetry(store, id, options), options, watcher));
}
