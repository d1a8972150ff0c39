import { setTimeout } from "node:timers/promises";
import { createPostgresBackend, DelayedError, type Job, Queue, WaitingError, Worker } from "bullmq";
import { Pause } from "../core/errors.js";
import { CLAIM_MILLISECONDS, RENEWAL_MILLISECONDS } from "../core/revise.js";
import { UNREACHABLE } from "../core/store.js";

/** A study spends its time waiting for its runs, so it must never take a place that they need. */
export type Lane = "runs" | "studies";

/**
 * A request to play a run. The store decides whether it is still wanted, so a ticket may safely be lost or come twice.
 */
export interface Ticket {
  readonly id: string;
  /** A ticket whose run and nonce are in the queue already is not added again. */
  readonly nonce: string;
  readonly lane: Lane;
  /** One of a study's many runs, which gives way to those that somebody is watching. */
  readonly part: boolean;
}

/** `later`: somebody else still holds the run. `returned`: this worker is leaving, and another should go on at once. */
export type Handled = "done" | "later" | "returned";

/** `losses` counts the workers that died or froze with this ticket. */
export type Handler = (id: string, losses: number) => Promise<Handled>;

export interface Queues {
  add(ticket: Ticket): Promise<void>;
  /** Takes these runs' tickets out of the queue. One that a worker holds ends by itself. */
  remove(ids: readonly string[]): Promise<void>;
  /** How many runs wait for a worker, or are being played. */
  count(state: "waiting" | "active"): Promise<number>;
  /** Takes tickets until the function that it gives is called, which waits for the handlers. */
  work(lane: Lane, atOnce: number, handle: Handler): Promise<() => Promise<void>>;
  close(): Promise<void>;
}

const SCHEMA = "dissensus_queue";
const RETRY_MILLISECONDS = 500;
const PATIENCE_MILLISECONDS = 60_000;
const STALL_CHECK_MILLISECONDS = 1000;

/** BullMQ takes lower numbers first. A run that was under way goes before any that has not begun. */
const PRIORITY = { begun: 0, run: 1, part: 2 };

/** `onTrouble` hears of errors that the queue outlasts, such as those of a database that is restarting. */
export async function openQueues(url: string, onTrouble: (error: Error) => void): Promise<Queues> {
  const connection = {
    connectionString: url,
    schema: SCHEMA,
    max: 2,
    keepAlive: true,
    connectionTimeoutMillis: 10_000,
  };
  async function open(lane: Lane) {
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    const options = { connection: { ...connection, migrate: true }, defaultJobOptions };
    const queue = new Queue(lane, options, createPostgresBackend).on("error", onTrouble);
    await queue.waitUntilReady().catch((error) => queue.close().finally(() => Promise.reject(error)));
    return queue;
  }
  const queues = { runs: await open("runs"), studies: await open("studies") };

  /** Waits out a restart of the database, as the store does. */
  async function sendPatiently(send: () => Promise<unknown>): Promise<unknown> {
    const deadline = Date.now() + PATIENCE_MILLISECONDS;
    for (;;) {
      try {
        return await send();
      } catch (cause) {
        const message = `The queue cannot be reached: ${(cause as Error).message}.`;
        if (Date.now() > deadline) throw new Pause(UNREACHABLE, message, "Check PostgreSQL, and try again.", { cause });
        onTrouble(cause as Error);
        await setTimeout(RETRY_MILLISECONDS);
      }
    }
  }

  async function work(lane: Lane, concurrency: number, handle: Handler): Promise<() => Promise<void>> {
    async function process(job: Job<{ id: string }>, token?: string): Promise<void> {
      if (job.priority !== PRIORITY.begun) await job.changePriority({ priority: PRIORITY.begun });
      const handled = await handle(job.data.id, job.stalledCounter);
      if (handled === "done") return;
      await (handled === "later" ? job.moveToDelayed(Date.now() + RETRY_MILLISECONDS, token) : job.moveToWait(token));
      throw handled === "later" ? new DelayedError() : new WaitingError();
    }
    const options = {
      ...{ connection, concurrency, runRetryDelay: RETRY_MILLISECONDS },
      // BullMQ renews a lock twice in each `lockRenewTime`.
      ...{ lockDuration: CLAIM_MILLISECONDS, lockRenewTime: 2 * RENEWAL_MILLISECONDS },
      ...{ stalledInterval: STALL_CHECK_MILLISECONDS, maxStalledCount: 2 ** 31 - 1 },
    };
    const worker = new Worker(lane, process, options, createPostgresBackend).on("error", onTrouble);
    await worker.waitUntilReady();
    return () => worker.close();
  }

  return {
    async add({ id, nonce, lane, part }) {
      await sendPatiently(() =>
        queues[lane].add("play", { id }, { jobId: `${id}-${nonce}`, priority: part ? PRIORITY.part : PRIORITY.run }),
      );
    },
    async remove(ids) {
      const wanted = new Set(ids);
      for (const queue of Object.values(queues)) {
        for (const job of await queue.getJobs(["waiting", "prioritized", "delayed"])) {
          if (job.id && wanted.has(job.data.id)) await queue.remove(job.id);
        }
      }
    },
    count: (state) =>
      state === "active" ? queues.runs.getActiveCount() : queues.runs.getJobCountByTypes("waiting", "prioritized"),
    work,
    close: async () => void (await Promise.all(Object.values(queues).map((queue) => queue.close()))),
  };
}
