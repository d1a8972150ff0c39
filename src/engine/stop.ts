import { setMaxListeners } from "node:events";
import { DissensusError, Pause } from "../core/errors.js";
import type { Ending, Stop } from "../core/store.js";

export function interruption(): Pause {
  return new Pause("run.interrupted", "The run was interrupted.", "Resume it to go on from where it stopped.");
}

/** A reason to abort with: nothing new starts, and calls in flight have this long to return and be recorded. */
export class Handover {
  readonly milliseconds: number;

  constructor(milliseconds: number) {
    this.milliseconds = milliseconds;
  }
}

export function getGrace({ reason }: AbortSignal): number {
  return reason instanceof Handover ? reason.milliseconds : 0;
}

/** Aborts when the signal does, or after a handover, when its time is up. */
export function afterGrace(signal: AbortSignal): AbortSignal {
  const late = new AbortController();
  setMaxListeners(0, late.signal);
  const abort = (): void => late.abort();
  signal.addEventListener("abort", () => (getGrace(signal) ? setTimeout(abort, getGrace(signal)).unref() : abort()));
  return late.signal;
}

export function throwIfInterrupted(signal: AbortSignal): void {
  if (signal.aborted) throw interruption();
}

export function toStop(error: unknown): Stop {
  if (error instanceof DissensusError) return { code: error.code, reason: error.message, remedy: error.remedy };
  return {
    code: "internal",
    reason: error instanceof Error ? error.message : String(error),
    remedy: "This is a bug: please report it. The run can be resumed once it is fixed.",
  };
}

export function toEnding(error: unknown): Ending {
  return error instanceof Pause
    ? { status: "paused", pause: toStop(error) }
    : { status: "failed", failure: toStop(error) };
}

/** Gives up on the work if it has not ended within `getWait()` milliseconds of an interruption. */
export function unlessInterrupted<T>(
  work: Promise<T>,
  signal: AbortSignal | undefined,
  getWait: () => number,
): Promise<T> {
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined;
    const giveUp = (): void => {
      timer = setTimeout(() => reject(interruption()), getWait());
    };
    if (signal?.aborted) giveUp();
    else signal?.addEventListener("abort", giveUp);
    work.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", giveUp);
    });
  });
}
