import { CLAIM_MILLISECONDS } from "../../core/revise.js";
import type { Store } from "../../core/store.js";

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
export function sendHeartbeat(store: Store, worker: string, places: number): Promise<WorkerCount> {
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
