import { CLAIM_MILLISECONDS } from "../../core/revise.js";
import type { Store } from "../../core/store.js";

const ROLL = "workers";
const SWEEP_MILLISECONDS = 60_000;

interface Roll {
  workers: Record<string, { readonly places: number; readonly until: number }>;
  sweepAt: number;
}

export interface WorkerCount {
  readonly workers: number;
  /** How many runs they can play at once, all together. */
  readonly places: number;
  /** Whether it is this worker's turn to look for runs that are due and not queued. */
  readonly sweeps: boolean;
}

/** Says that a worker is alive, or with no places that it is leaving, and counts those that are. */
export function answerRoll(store: Store, worker: string, places: number): Promise<WorkerCount> {
  return store.state<Roll>(ROLL)((roll) => {
    const now = Date.now();
    const all = Object.entries({ ...roll.workers, [worker]: { places, until: now + CLAIM_MILLISECONDS } });
    const alive = all.filter(([, each]) => each.until > now && each.places > 0);
    const sweeps = places > 0 && (roll.sweepAt ?? 0) <= now;
    roll.workers = Object.fromEntries(alive);
    if (sweeps) roll.sweepAt = now + SWEEP_MILLISECONDS;
    return { workers: alive.length, places: alive.reduce((sum, [, each]) => sum + each.places, 0), sweeps };
  });
}
