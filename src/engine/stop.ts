import { DissensusError, Pause } from "../core/errors.js";
import type { Ending, Stop } from "../core/store.js";

export function interruption(): Pause {
  return new Pause("run.interrupted", "The run was interrupted.", "Resume it to go on from where it stopped.");
}

export function throwIfInterrupted(signal: AbortSignal): void {
  if (signal.aborted) throw interruption();
}

export function stopOf(error: unknown): Stop {
  if (error instanceof DissensusError) return { code: error.code, reason: error.message, remedy: error.remedy };
  return {
    code: "internal",
    reason: error instanceof Error ? error.message : String(error),
    remedy: "This is a bug: please report it. The run can be resumed once it is fixed.",
  };
}

export function endingOf(error: unknown): Ending {
  return error instanceof Pause
    ? { status: "paused", pause: stopOf(error) }
    : { status: "failed", failure: stopOf(error) };
}
