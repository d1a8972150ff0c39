import { tmpdir } from "node:os";
import { join } from "node:path";
import { DissensusError } from "../../core/errors.js";
import { type LockWait, lock } from "./lock.js";

/**
 * Makes one call while no other model of this user's does, in any process. llama.cpp's threads wait for each other by
 * spinning, so two models at once are each many times slower than two in turn.
 */
export async function withCores<Result>(
  call: () => Promise<Result>,
  waiting: LockWait,
  folder: string = tmpdir(),
): Promise<Result> {
  const cores = join(folder, `dissensus-cores-${process.getuid?.() ?? "user"}`);
  // A waiter holds a second lock, so the process that has just made a call cannot go again before it.
  const release = await lock(`${cores}-next`, waiting)
    .then((leave) => lock(cores, waiting).finally(leave))
    .catch((cause: unknown) => {
      waiting.signal?.throwIfAborted();
      throw new DissensusError(
        "model.folder",
        `Could not take a turn on the cores through ${folder}: ${(cause as Error).message}.`,
        "Free some space there, or set TMPDIR to a folder that you can write to.",
        { cause },
      );
    });
  return call().finally(release);
}
