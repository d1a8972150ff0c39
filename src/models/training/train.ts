import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { z } from "zod";
import { DissensusError } from "../../core/errors.js";
import { sum } from "../../core/groups.js";
import type { OnProgress } from "../../core/model.js";
import { awaitFailure } from "./child.js";
import { type Python, TRAINER_FOLDER } from "./python.js";

/** What `trainer/train.py` takes. All three paths are full ones. */
export interface TrainingJob {
  readonly base: string;
  readonly examples: string;
  /** Holds the checkpoints, and at the end the weights. */
  readonly folder: string;
  /** Each learns from one example. */
  readonly steps: number;
  readonly seed: number;
}

export interface Training {
  /** The path of the merged safetensors. */
  readonly weights: string;
  readonly device: string;
  readonly losses: readonly number[];
  /** Spent on steps, in every sitting. */
  readonly seconds: number;
}

const reportSchema = z.union([
  z.object({ step: z.int(), steps: z.int() }),
  z.object({ device: z.string(), losses: z.array(z.number()) }),
]);

/** The trainer is given files only, and tells nobody that it ran. */
const OFFLINE = { HF_HUB_OFFLINE: "1", HF_HUB_DISABLE_TELEMETRY: "1" };

/** On Linux, threads that spin while they wait starve each other on a busy machine, and memory that is given back after a step must be mapped again for the next. */
const TUNING = { GOMP_SPINCOUNT: "10000", MALLOC_MMAP_THRESHOLD_: "1000000000", MALLOC_TRIM_THRESHOLD_: "16000000000" };

function describeTimeLeft(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (minutes > 90) return `about ${Math.round(minutes / 60)} hours left`;
  return minutes > 1 ? `about ${minutes} minutes left` : "a minute or less left";
}

function readReport(line: string): z.infer<typeof reportSchema> | undefined {
  try {
    return reportSchema.parse(JSON.parse(line));
  } catch {
    // A native library may write to standard output too.
    return undefined;
  }
}

/** Trains from the job's last checkpoint, if it has one. Gives nothing if it was stopped first. */
export async function train(
  { program }: Python,
  job: TrainingJob,
  signal?: AbortSignal,
  onProgress?: OnProgress,
): Promise<Training | undefined> {
  const clock = join(job.folder, "seconds");
  const child = spawn(program, [join(TRAINER_FOLDER, "train.py"), JSON.stringify(job)], {
    env: { ...TUNING, ...process.env, ...OFFLINE },
  });
  // The trainer saves and stops when its input closes, so it also stops when this process is killed.
  const stop = (): void => void child.stdin.destroy();
  if (signal?.aborted) stop();
  signal?.addEventListener("abort", stop);
  onProgress?.({ task: "Starting the trainer" });

  const times: number[] = [];
  let ending: Pick<Training, "device" | "losses"> | undefined;
  createInterface({ input: child.stdout }).on("line", (line) => {
    const report = readReport(line);
    if (!report) return;
    if ("device" in report) {
      ending = report;
      return;
    }
    const { step, steps } = report;
    const [now, first, previous] = [performance.now() / 1000, times[0], times.at(-1)];
    if (first === undefined || previous === undefined) {
      if (step > 0) onProgress?.({ task: `Going on from step ${step} of ${steps}` });
    } else {
      appendFileSync(clock, `${now - previous}\n`);
      const left = describeTimeLeft(((now - first) / times.length) * (steps - step));
      onProgress?.({ task: `Training, ${left}`, done: step, total: steps });
    }
    times.push(now);
  });

  const failure = await awaitFailure(child).finally(() => signal?.removeEventListener("abort", stop));
  if (failure !== undefined && !signal?.aborted) {
    const remedy =
      "Give the same command again to go on from the last checkpoint, or try a smaller --base with another --out.";
    throw new DissensusError("distil.training", `The trainer failed:\n${failure}`, remedy);
  }
  if (!ending) return undefined;
  const seconds = sum((await readFile(clock, "utf8")).split("\n").map(Number));
  return { ...ending, seconds, weights: join(job.folder, "merged", "model.safetensors") };
}
