import { DissensusError } from "../../core/errors.js";
import type { RunRecord, Store } from "../../core/store.js";
import { openSharedLedger } from "../../engine/budget.js";
import { playHere } from "../../lab/group/parts.js";
import type { Handler } from "../../queue/queue.js";
import { createWatcher, QUIET, relayLiveText } from "../background/live.js";
import type { PendingPlay } from "../background/pending.js";
import { playIfPending } from "../background/play.js";
import { getSubject } from "../descriptors.js";
import { resumeJob } from "../jobs.js";
import { createPool } from "../models.js";
import type { Log } from "./log.js";

/** If this many workers have died while playing one run, the run is probably the cause. */
const MOST_LOSSES = 20;

type Stopped = Pick<RunRecord, "status" | "pause" | "failure" | "usage">;

async function playPart(store: Store, id: string, part: NonNullable<PendingPlay["part"]>, signal: AbortSignal) {
  const { protocol } = await getSubject((await store.run(id)).protocol);
  const ledger = openSharedLedger(store.account(part.of), signal);
  const models = createPool(signal);
  const bench = { store, ledger, signal, models: models.open };
  return playHere(bench, id, { protocol, settings: part.settings, needsWorkingModel: true }).finally(models.close);
}

function playWhole(store: Store, id: string, { changes }: PendingPlay, signal: AbortSignal): Promise<Stopped> {
  const now = { live: QUIET };
  const work = (): Promise<Stopped> => resumeJob(id, { ...changes, signal }, createWatcher(now));
  return relayLiveText(store, id, () => now.live, work);
}

/** What a worker does with a ticket. The log has ids and codes, and nothing that a user or a model wrote. */
export function createHandler(store: Store, closing: AbortSignal, log: Log): Handler {
  const playing = new Set<string>();

  async function play(id: string, losses: number, due: PendingPlay, signal: AbortSignal): Promise<Stopped> {
    if (losses >= MOST_LOSSES) {
      const message = `${losses} workers died or froze while they played this run.`;
      throw new DissensusError("run.workers-lost", message, "Look at their logs and their memory, then resume it.");
    }
    const [about, began] = [{ run: id, partOf: due.part?.of }, Date.now()];
    log.info({ ...about, losses }, "run taken");
    try {
      const run = await (due.part ? playPart(store, id, due.part, signal) : playWhole(store, id, due, signal));
      const { status, pause, failure, usage } = run;
      const stop = (pause ?? failure)?.code;
      log[failure ? "warn" : "info"](
        { ...about, status, stop, usage, milliseconds: Date.now() - began },
        "run stopped",
      );
      return run;
    } catch (error) {
      if (error instanceof DissensusError) log.warn({ ...about, stop: error.code }, "run dropped");
      throw error;
    }
  }

  return async (id, losses) => {
    // After an outage the queue may hand a worker the very run that it is still playing.
    if (playing.has(id)) return "later";
    playing.add(id);
    const onFault = (err: unknown): void => log.error({ run: id, err }, "fault");
    try {
      const stop = new AbortController();
      return await playIfPending({
        store,
        id,
        closing,
        stop,
        onFault,
        play: (due, signal) => play(id, losses, due, signal),
      });
    } catch (error) {
      onFault(error);
      return "later";
    } finally {
      playing.delete(id);
    }
  };
}
