import { existsSync } from "node:fs";
import { stat, statfs } from "node:fs/promises";
import { totalmem } from "node:os";
import { dirname } from "node:path";
import { DissensusError } from "../../core/errors.js";
import { splitIntoGroups, sum } from "../../core/groups.js";
import { formatGigabytes, readNvidiaMebibytes } from "../local/room.js";

/** Python, PyTorch, and the activations of a long example. */
const WORKING_BYTES = 4e9;

/** The weights are merged in float32, which is twice their size, and saved from a copy. */
const COPIES_IN_MEMORY = 3;

export interface Claim {
  readonly folder: string;
  readonly bytes: number;
}

/** Throws unless this machine can train weights of this size. */
export async function checkMemory(base: string, weightBytes: number): Promise<void> {
  const remedy = "Give --base a smaller model, or write the examples with --data-only and train elsewhere.";
  const refuse = (needed: number, what: string, present: number): never => {
    const message = `Training ${base} needs about ${formatGigabytes(needed)} of ${what}, and this machine has ${formatGigabytes(present)}.`;
    throw new DissensusError("input.memory", message, remedy);
  };
  const [needed, memory] = [
    COPIES_IN_MEMORY * weightBytes + WORKING_BYTES,
    Math.min(totalmem(), process.constrainedMemory() || Infinity),
  ];
  if (needed > memory) refuse(needed, "memory", memory);
  // An empty CUDA_VISIBLE_DEVICES hides every GPU from the trainer.
  const graphics = process.env.CUDA_VISIBLE_DEVICES === "" ? 0 : (await readNvidiaMebibytes()) * 2 ** 20;
  const onGraphics = weightBytes + WORKING_BYTES / 2;
  if (graphics > 0 && onGraphics > graphics)
    refuse(onGraphics, "GPU memory (an empty CUDA_VISIBLE_DEVICES trains without the GPU)", graphics);
}

function findExisting(folder: string): string {
  return existsSync(folder) ? folder : findExisting(dirname(folder));
}

/** Throws unless each disk can take all that is claimed on it. */
export async function checkDisks(claims: readonly Claim[]): Promise<void> {
  const placed = await Promise.all(
    claims.map(async (claim) => ({ ...claim, disk: (await stat(findExisting(claim.folder))).dev })),
  );
  for (const together of splitIntoGroups(placed, ({ disk }) => disk)) {
    const [folder = "", needed] = [together[0]?.folder, sum(together.map(({ bytes }) => bytes))];
    const { bavail, bsize, blocks } = await statfs(findExisting(folder));
    // Some network file systems state no size.
    if (blocks === 0 || needed <= bavail * bsize) continue;
    throw new DissensusError(
      "input.disk",
      `Training needs ${formatGigabytes(needed)} on the disk that holds ${folder}, and ${formatGigabytes(bavail * bsize)} is free.`,
      "Free some space, or put DISSENSUS_MODELS or --out on another disk.",
    );
  }
}
