import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import type { OnProgress } from "../../core/model.js";
import { computeHash } from "../../engine/hash.js";
import { interruption } from "../../engine/stop.js";
import type { Student } from "../../lab/distil/card.js";
import type { Curriculum } from "../../lab/distil/curriculum.js";
import { DATA_FILES } from "../../lab/distil/data-files.js";
import type { HubFile } from "../../models/local/hub.js";
import { type Base, DEFAULT_BASE, locateBase, readLicence, surveyBase } from "../../models/training/base.js";
import { installPython, locatePython, PYTHON_BYTES, requireUv } from "../../models/training/python.js";
import { checkDisks, checkMemory } from "../../models/training/room.js";
import { train } from "../../models/training/train.js";
import { modelsFolder } from "../folders.js";
import { listModels } from "../settings.js";
import type { DistilOptions } from "./options.js";
import { hideFolder, locateWork, placeStudent } from "./student-folder.js";

/** All that decides a student. */
export interface Recipe {
  readonly hash: string;
  readonly base: Base;
  readonly steps: number;
  readonly seed: number;
}

const PASSES = 3;

export function buildRecipe({ train: examples }: Curriculum, options: DistilOptions): Recipe {
  const base = locateBase(options.base ?? DEFAULT_BASE, modelsFolder());
  const { steps = PASSES * examples.length, seed = 1 } = options;
  const chats = examples.map(({ prompt, reply }) => [prompt, reply]);
  return {
    hash: computeHash(chats, base.isOnHub ? base.name.toLowerCase() : base.folder, steps, seed),
    base,
    steps,
    seed,
  };
}

/** Throws unless this machine can train the base, and downloads nothing. Gives the base's files that it lacks. */
export async function admitTraining(base: Base, out: string): Promise<HubFile[]> {
  const { isReady } = locatePython(modelsFolder());
  if (!isReady) await requireUv();
  const { bytes, missing } = await surveyBase(base);
  await checkMemory(base.name, bytes);
  await checkDisks([
    // Converting the student and its base for the embedded model takes about as much as the base's own weights.
    { folder: modelsFolder(), bytes: (isReady ? 0 : PYTHON_BYTES) + (missing.length > 0 ? 2 : 1) * bytes },
    // Three checkpoints, at the most, take less than half of what the weights do.
    { folder: out, bytes: 1.5 * bytes },
  ]);
  return missing;
}

/** Trains on the examples that are in `out`, from the last checkpoint there, and leaves the student beside them. */
export async function teach(
  { hash, base, steps, seed }: Recipe,
  curriculum: Curriculum,
  out: string,
  signal?: AbortSignal,
  onProgress?: OnProgress,
): Promise<Student> {
  const python = locatePython(modelsFolder());
  if (!python.isReady) await installPython(python, signal, onProgress);
  const [folder, examples] = [join(locateWork(out), "training"), join(out, DATA_FILES.train)];
  await mkdir(folder, { recursive: true });
  const job = { base: base.folder, examples, folder, steps, seed };
  const training = await train(python, job, signal, onProgress);
  if (!training) throw interruption();
  const { weights, ...how } = training;
  const teachers = [
    ...new Set(curriculum.train.flatMap(({ settings }) => listModels(settings).map(hideFolder))),
  ].sort();
  const student = { recipe: hash, base: base.name, licence: await readLicence(base), teachers, steps, ...how };
  await placeStudent(out, weights, base, student);
  await rm(folder, { recursive: true });
  return student;
}
