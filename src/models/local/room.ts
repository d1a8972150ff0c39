import { execFile } from "node:child_process";
import { statfs } from "node:fs/promises";
import { totalmem } from "node:os";
import { promisify } from "node:util";
import { DissensusError } from "../../core/errors.js";

/** The most that the cache of prompts takes. With the default model's weights, it keeps the process under 4 GB. */
export const CACHE_BYTES = 1.35e9;
const PROGRAM_BYTES = 0.3e9;

export const SMALLER_MODEL = "use a smaller model, such as --model local:HuggingFaceTB/SmolLM2-360M-Instruct";

export function formatGigabytes(bytes: number): string {
  return `${Math.max(0.1, bytes / 1e9).toFixed(1)} GB`;
}

/** Throws unless `folder` can take `toWrite` more bytes, and this machine could run weights of `kept` bytes. */
export async function checkRoom(repo: string, folder: string, toWrite: number, kept: number): Promise<void> {
  const needed = kept + Math.min(kept, CACHE_BYTES) + PROGRAM_BYTES;
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  if (needed > memory && needed > memory + (await readNvidiaMebibytes()) * 2 ** 20) {
    throw new DissensusError(
      "model.memory",
      `${repo} needs about ${formatGigabytes(needed)} of memory and this machine has ${formatGigabytes(memory)}, so it was not downloaded.`,
      `Use a hosted model, or ${SMALLER_MODEL}.`,
    );
  }
  const { bavail, bsize, blocks } = await statfs(folder);
  // Some network file systems state no size.
  if (blocks > 0 && toWrite > bavail * bsize) {
    throw new DissensusError(
      "model.disk-full",
      `Preparing ${repo} needs ${formatGigabytes(toWrite)} of disk, and ${formatGigabytes(bavail * bsize)} is free at ${folder}.`,
      `Free some space, set DISSENSUS_MODELS to a folder on another disk, or ${SMALLER_MODEL}.`,
    );
  }
}

/** Total rather than free memory, so that the answer does not change from one run to the next. */
export async function readNvidiaMebibytes(): Promise<number> {
  const query = ["--query-gpu=memory.total", "--format=csv,noheader,nounits"];
  try {
    const { stdout } = await promisify(execFile)("nvidia-smi", query, { timeout: 5000 });
    return Math.max(...stdout.split("\n").map((line) => Number(line) || 0));
  } catch {
    return 0;
  }
}
