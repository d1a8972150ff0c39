import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { setTimeout } from "node:timers/promises";
import { CLAIM_MILLISECONDS, RENEWAL_MILLISECONDS } from "../../core/revise.js";
import type { Store } from "../../core/store.js";
import { Handover } from "../../engine/stop.js";
import { keepModelsWhileIdle } from "../models.js";
import { refuseFlag, usage } from "../options.js";
import { borrowStore, databaseUrl } from "../store.js";
import { countWaitingArtifacts, runUploader } from "./artifacts.js";
import { connectQueues, dispatch, dispatchAll } from "./dispatch.js";
import { createHandler } from "./handle.js";
import { openOperatorLog } from "./log.js";
import { registerRemoteWorkers } from "./remote-workers.js";
import { getTelemetry } from "./telemetry.js";

const HEARTBEATS = "workers";
const SWEEP_MILLISECONDS = 60_000;

interface Heartbeats {
  workers: Record<string, { readonly places: number; readonly until: number }>;
  sweepAt: number;
}

export interface WorkerCount {
  readonly workers: number;
  /** How many runs they can play at once, all together. */
  readonly places: number;
  /** Whether it is this worker's turn to look for runs that are pending and not queued. */
  readonly sweeps: boolean;
}

/** Says that a worker is alive, or with no places that it is leaving, and counts those that are. */
function sendHeartbeat(store: Store, worker: string, places: number): Promise<WorkerCount> {
  return store.state<Heartbeats>(HEARTBEATS)((state) => {
    const now = Date.now();
    const all = Object.entries({ ...state.workers, [worker]: { places, until: now + CLAIM_MILLISECONDS } });
    const alive = all.filter(([, each]) => each.until > now && each.places > 0);
    const sweeps = places > 0 && (state.sweepAt ?? 0) <= now;
    state.workers = Object.fromEntries(alive);
    if (sweeps) state.sweepAt = now + SWEEP_MILLISECONDS;
    return { workers: alive.length, places: alive.reduce((sum, [, each]) => sum + each.places, 0), sweeps };
  });
}

export interface WorkerOptions {
  /** How many runs it plays at once. */
  readonly runs: number;
}

const MOST_RUNS = 1000;
/** Conducting a study is mostly waiting for its runs. */
const STUDIES_AT_ONCE = 8;
/** Within the 30 s that Kubernetes allows between its two signals. */
const DRAIN_MILLISECONDS = 20_000;

function checkOptions({ runs }: WorkerOptions): string {
  if (!Number.isInteger(runs) || runs < 1 || runs > MOST_RUNS)
    refuseFlag("--runs", `a whole number from 1 to ${MOST_RUNS}`, "8");
  const url = databaseUrl();
  if (url !== undefined) return url;
  throw usage(
    "A worker needs a PostgreSQL database, and DISSENSUS_DATABASE_URL names none.",
    "Set it as the server has it. On one machine no worker is needed: `dissensus serve` plays its own runs.",
  );
}

/** Plays queued runs until `stopped` resolves. Then calls in flight may return, and the runs go to other workers. */
export async function work(options: WorkerOptions, stopped: Promise<void>): Promise<void> {
  const url = checkOptions(options);
  const log = openOperatorLog(true);
  const { value: store, release } = await borrowStore();
  const queues = await connectQueues(url).catch((error: unknown) => release().then(() => Promise.reject(error)));
  const onFault = (err: unknown): void => log.error({ err }, "fault");
  const [closing, name] = [new AbortController(), randomUUID()];
  const { signal } = closing;
  setMaxListeners(0, signal);
  keepModelsWhileIdle();

  let team = { workers: 1, places: options.runs, sweeps: false };
  async function keepHeartbeat(): Promise<void> {
    let sweep: Promise<void> | undefined;
    do {
      try {
        team = await sendHeartbeat(store, name, options.runs);
        if (team.sweeps) sweep = dispatchAll(store, queues, signal).catch(onFault);
      } catch (error) {
        onFault(error);
      }
    } while (await setTimeout(RENEWAL_MILLISECONDS, true, { signal }).catch(() => false));
    await Promise.all([sweep, sendHeartbeat(store, name, 0).catch(onFault)]);
  }
  registerRemoteWorkers(
    store,
    (id) => dispatch(store, queues, id),
    () => team.places,
  );
  const gauges = Object.entries({
    "dissensus.workers": async () => team.workers,
    "dissensus.queue.waiting": () => queues.count("waiting"),
    "dissensus.queue.active": () => queues.count("active"),
    "dissensus.artifacts.waiting": () => countWaitingArtifacts(store),
  });
  const metrics = await getTelemetry();
  const ungauge = gauges.map(([gauge, read]) => metrics?.gauge(gauge, read));

  const drained = new AbortController();
  const chores = [keepHeartbeat(), runUploader(store, drained.signal)];
  const lanes: (() => Promise<void>)[] = [];
  try {
    const handle = createHandler(store, signal, log);
    lanes.push(await queues.work("runs", options.runs, handle));
    lanes.push(await queues.work("studies", STUDIES_AT_ONCE, handle));
    log.info({ runs: options.runs }, "worker ready");
    await stopped;
    log.info("worker draining");
  } finally {
    const left = Promise.all(lanes.map((leave) => leave()));
    closing.abort(new Handover(DRAIN_MILLISECONDS));
    await left;
    drained.abort();
    await Promise.all(chores);
    for (const forget of ungauge) forget?.();
    await queues.close().finally(release);
  }
  log.info("worker stopped");
}
