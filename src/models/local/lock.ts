import { setTimeout } from "node:timers/promises";
import lockfile from "proper-lockfile";

/** A process that has not renewed its lock for this long is taken for dead. */
const STALE_MILLISECONDS = 20_000;
const POLL_MILLISECONDS = 25;

export interface LockWait {
  readonly signal?: AbortSignal;
  /** Hears once that another process has the lock. */
  readonly onWait?: () => void;
}

/** Waits for a lock that processes share, and gives its release. One may be lost, as when the machine sleeps. */
export async function lock(target: string, { signal, onWait }: LockWait): Promise<() => Promise<void>> {
  for (let waited = false; ; waited = true) {
    signal?.throwIfAborted();
    try {
      const release = await lockfile.lock(target, { realpath: false, stale: STALE_MILLISECONDS, onCompromised() {} });
      return () => release().catch(() => {});
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
      if (!waited) onWait?.();
      await setTimeout(POLL_MILLISECONDS);
    }
  }
}
