import { randomUUID } from "node:crypto";
import { constants } from "node:fs";
import { access, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve, sep } from "node:path";
import type { Deliverable } from "../core/descriptor.js";
import { DissensusError } from "../core/errors.js";
import { isInPrivateFolder } from "../core/sharing.js";
import { unlessDeleted } from "../core/store.js";
import { explainError } from "../store/failures.js";
import { runFolder, runsFolder } from "./folders.js";
import { removeRunFolder } from "./run-folder.js";
import { withStore } from "./store.js";
import { hasUploader, sendArtifacts } from "./team/artifacts.js";
import { claimNames, placeFiles } from "./write-without-overwriting.js";

/** A folder in the home is for its owner alone. One that the user names is as open as their others. */
async function makeFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: folder.startsWith(runsFolder() + sep) ? 0o700 : 0o777 });
}

/**
 * Creates the folder that `--out` names, proves that files of these names can be written there without replacing
 * anything of the user's, and gives its full path. `inputs` are the paths of the files and folders that the command reads.
 */
export async function prepareOut(
  out: string,
  files: readonly string[],
  inputs: readonly string[] = [],
): Promise<string> {
  const remedy = "Give --out a folder that you can write to.";
  if (out.trim() === "") throw new DissensusError("input.out", "--out is empty.", remedy);
  const folder = resolve(out);
  try {
    await makeFolder(folder);
    await access(folder, constants.W_OK | constants.X_OK);
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const why = code === "EEXIST" || code === "ENOTDIR" ? "a file is in the way" : message;
    throw new DissensusError("input.out", `The deliverables cannot go in ${folder}: ${why}.`, remedy, { cause });
  }
  const obstacles = await claimNames(folder, files, inputs);
  if (obstacles.length === 0) return folder;
  throw new DissensusError(
    "input.out",
    `The deliverables cannot go in ${folder}: ${obstacles.join("; ")}.`,
    "Dissensus replaces only files that it wrote and nobody has changed. Give --out another folder, or move those away.",
  );
}

/** The file that remembers a run's --out. A path means nothing on another machine, so it is kept out of the log. */
function locateReminder(id: string): string {
  return join(runFolder(id), ".out");
}

export async function rememberOut(id: string, folder: string): Promise<void> {
  try {
    await mkdir(runFolder(id), { recursive: true, mode: 0o700 });
    await writeFile(locateReminder(id), folder);
  } catch (error) {
    throw explainError(error, runFolder(id));
  }
}

export function recallOut(id: string): Promise<string | undefined> {
  return readFile(locateReminder(id), "utf8").catch(() => undefined);
}

/** The folder for a resumption. In the one that is remembered, a file that has been edited since must not stop the run. */
export async function prepareResumedOut(
  id: string,
  out: string | undefined,
  files: readonly string[],
): Promise<string | undefined> {
  if (out !== undefined) return prepareOut(out, files);
  const remembered = await recallOut(id);
  return remembered === undefined ? undefined : prepareOut(remembered, []);
}

/** A temporary path for a file while it is being written. */
export function createStagingPath(folder: string): string {
  return join(folder, `.dissensus-${randomUUID()}`);
}

/**
 * Gives the path of each file, whose name may hold a subfolder. They also go to the bucket, if there is one, and from a
 * server or worker only there. `id` is empty for files that belong to no run.
 */
export async function writeDeliverables(id: string, folder: string, files: readonly Deliverable[]): Promise<string[]> {
  const sent = id === "" ? [] : await sendArtifacts(id, files);
  if (hasUploader()) return sent;
  const staged = files.map((file) => ({ ...file, path: createStagingPath(folder) }));
  // A drafted scenario is for the user to edit, so it replaces no file and no later run replaces it.
  const author = files.every(({ editable }) => editable) ? undefined : { id, kind: id === "" ? "other" : "run" };
  try {
    await makeFolder(folder);
    for (const { name, path, content, encoding } of staged)
      await writeFile(path, content, { encoding, flag: "wx", mode: isInPrivateFolder(name) ? 0o600 : 0o666 });
    return await placeFiles(folder, staged, author);
  } catch (cause) {
    const message = `The deliverables could not be written to ${folder}: ${(cause as Error).message}.`;
    const remedy = `The run is stored. Write them elsewhere with: dissensus report ${id} --out DIR`;
    throw new DissensusError("out.unwritable", message, remedy, { cause });
  } finally {
    await Promise.allSettled(staged.map(({ path }) => rm(path)));
    // The run may have been deleted between its last step and now.
    const isOwn = id !== "" && folder === runFolder(id);
    if (isOwn && !(await withStore((store) => store.run(id).catch(unlessDeleted)))) await removeRunFolder(id);
  }
}
