import { existsSync } from "node:fs";
import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, isAbsolute, join } from "node:path";
import { z } from "zod";
import type { Deliverable } from "../../core/descriptor.js";
import { DissensusError } from "../../core/errors.js";
import type { OnProgress } from "../../core/model.js";
import { isInPrivateFolder } from "../../core/sharing.js";
import type { Student } from "../../lab/distil/card.js";
import { DATA_FILES } from "../../lab/distil/data-files.js";
import { lock } from "../../models/local/lock.js";
import { readJson } from "../../models/local/refusals.js";
import { STUDENT_FILE } from "../../models/local/source.js";
import { type Base, listDescriptions } from "../../models/training/base.js";
import { createStagingPath, prepareOut } from "../out-folder.js";
import { placeFiles, type StagedFile } from "../write-without-overwriting.js";

const RUNS_FILE = "runs.txt";
export const CARD_FILE = "README.md";
export const REPLIES_FILE = "private/replies.jsonl";
const WEIGHTS_FILE = "model.safetensors";
const DESCRIPTION_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "chat_template.jinja"];

const AUTHOR = { id: "student", kind: "student" };

/** Holds what the same command needs to go on: its recipe, the checkpoints, and the test's calls. */
export function locateWork(out: string): string {
  return join(out, ".distil");
}

/** Proves that nothing of the user's would be replaced, and gives the folder's full path. */
export function prepareStudentOut(out: string, dataOnly = false): Promise<string> {
  const ofStudent = [CARD_FILE, REPLIES_FILE, WEIGHTS_FILE, STUDENT_FILE, ...DESCRIPTION_FILES];
  return prepareOut(out, [...Object.values(DATA_FILES), ...(dataOnly ? [] : ofStudent)]);
}

export async function readStudent(out: string): Promise<Student | undefined> {
  const isWhole = [STUDENT_FILE, WEIGHTS_FILE].every((name) => existsSync(join(out, name)));
  return isWhole ? readJson(join(out, STUDENT_FILE), z.custom<Student>()) : undefined;
}

/** Hours of training are never replaced by those of another recipe. Without a recipe, any student is in the way. */
export async function checkRecipe(out: string, recipe?: string): Promise<void> {
  const begun = await readFile(join(locateWork(out), "recipe"), "utf8").catch(() => undefined);
  const present = begun ?? (await readStudent(out))?.recipe;
  if (present === undefined || present === recipe) return;
  throw new DissensusError(
    "input.out",
    `${out} holds a student, or the beginning of one, from other examples or settings.`,
    `To go on with it, give the same runs (${join(locateWork(out), RUNS_FILE)} lists them), --hold-out, --base, --steps and --seed. Or give --out another folder.`,
  );
}

/** Checks again, since another process may have begun while this one waited for the folder. */
export async function recordRecipe(out: string, recipe: string, ids: readonly string[]): Promise<void> {
  await checkRecipe(out, recipe);
  await writeFile(join(locateWork(out), RUNS_FILE), `${ids.join("\n")}\n`);
  await writeFile(join(locateWork(out), "recipe"), recipe);
}

/** A model's name, for the files that may be shared: one on disk is named without its folder. */
export function hideFolder(model: string): string {
  const path = model.replace(/^local:/, "");
  return isAbsolute(path) ? `local:${basename(path)}` : model;
}

/** Waits until no other process works in the folder, and gives its release. */
export async function holdFolder(
  out: string,
  signal?: AbortSignal,
  onProgress?: OnProgress,
): Promise<() => Promise<void>> {
  await mkdir(locateWork(out), { recursive: true, mode: 0o700 });
  const onWait = (): void => onProgress?.({ task: `Waiting until no other process is using ${out}` });
  return lock(join(locateWork(out), "folder"), { signal, onWait });
}

/** Gives a failure of the file system a remedy, and leaves any other error as it is. */
export function explainWriting(cause: unknown, out: string): unknown {
  const { syscall, message } = cause as NodeJS.ErrnoException;
  if (!syscall) return cause;
  const remedy = "Free some space or mend the permissions, and give the same command again.";
  return new DissensusError("out.unwritable", `The student in ${out} could not be made: ${message}.`, remedy, {
    cause,
  });
}

async function place(out: string, ready: readonly StagedFile[], files: readonly Deliverable[]): Promise<string[]> {
  const staged = files.map((file) => ({ ...file, path: createStagingPath(out) }));
  try {
    for (const { name, path, content } of staged)
      await writeFile(path, content, { mode: isInPrivateFolder(name) ? 0o600 : 0o666 });
    const all = [...ready, ...staged];
    // A file that has appeared since would send these to a subfolder, where they would be no model.
    await prepareOut(
      out,
      all.map(({ name }) => name),
    );
    return await placeFiles(out, all, AUTHOR);
  } finally {
    await Promise.allSettled(staged.map(({ path }) => rm(path)));
  }
}

export function writeFiles(out: string, files: readonly Deliverable[]): Promise<string[]> {
  return place(out, [], files);
}

/** Puts the weights beside the base's own config and tokenizer. The student's file comes last, and marks it as whole. */
export async function placeStudent(out: string, weights: string, base: Base, student: Student): Promise<void> {
  const copies = (await listDescriptions(base)).map((name) => ({ name, path: join(locateWork(out), name) }));
  for (const { name, path } of copies) await copyFile(join(base.folder, name), path);
  const record = { name: STUDENT_FILE, content: `${JSON.stringify(student)}\n` };
  await place(out, [{ name: WEIGHTS_FILE, path: weights }, ...copies], [record]);
}
