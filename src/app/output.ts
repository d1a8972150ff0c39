import { constants } from "node:fs";
import { access, mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { join, parse, resolve } from "node:path";
import { DissensusError } from "../core/errors.js";
import { explained } from "../store/failures.js";
import type { Deliverable } from "./entry.js";
import { runFolder } from "./folders.js";
import { hasCourier, sendArtifacts } from "./team/artifacts.js";

/** Creates the folder that `--out` names, proves that the files can be written there, and gives its full path. */
export async function prepareOut(out: string, files: readonly string[]): Promise<string> {
  const remedy = "Give --out a folder that you can write to.";
  if (out.trim() === "") throw new DissensusError("input.out", "--out is empty.", remedy);
  const folder = resolve(out);
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK | constants.X_OK);
    for (const path of files.map((file) => join(folder, file))) {
      const found = await stat(path).catch(() => undefined);
      if (found?.isDirectory()) throw new Error(`${path} is a folder`);
      if (found) await access(path, constants.W_OK);
    }
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const why = code === "EEXIST" || code === "ENOTDIR" ? "a file is in the way" : message;
    throw new DissensusError("input.out", `The deliverables cannot go in ${folder}: ${why}.`, remedy, { cause });
  }
  return folder;
}

// A path belongs to this machine, so it is kept beside the run and not in its log.
function reminderOf(id: string): string {
  return join(runFolder(id), ".out");
}

export async function rememberOut(id: string, folder: string): Promise<void> {
  try {
    await mkdir(runFolder(id), { recursive: true });
    await writeFile(reminderOf(id), folder);
  } catch (error) {
    throw explained(error, runFolder(id));
  }
}

export function recallOut(id: string): Promise<string | undefined> {
  return readFile(reminderOf(id), "utf8").catch(() => undefined);
}

/** Gives the path of each file. They also go to the bucket, if there is one, and from a server or worker only there. */
export async function writeDeliverables(id: string, folder: string, files: readonly Deliverable[]): Promise<string[]> {
  const sent = id === "" ? [] : await sendArtifacts(id, files);
  if (hasCourier()) return sent;
  try {
    await mkdir(folder, { recursive: true });
    return await Promise.all(
      files.map(async ({ name, content, editable }) => {
        const path = editable ? await freePath(join(folder, name), content) : join(folder, name);
        await writeFile(path, content);
        return path;
      }),
    );
  } catch (cause) {
    const message = `The deliverables could not be written to ${folder}: ${(cause as Error).message}.`;
    const remedy = `The run is stored. Write them elsewhere with: dissensus report ${id} --out DIR`;
    throw new DissensusError("out.unwritable", message, remedy, { cause });
  }
}

/** The first of `name.ext`, `name-2.ext` and so on that is unused, or already holds this content. */
async function freePath(wanted: string, content: string): Promise<string> {
  const { dir, name, ext } = parse(wanted);
  for (let copy = 1; ; copy++) {
    const path = copy === 1 ? wanted : join(dir, `${name}-${copy}${ext}`);
    if (!(await stat(path).catch(() => undefined))) return path;
    if ((await readFile(path, "utf8").catch(() => undefined)) === content) return path;
  }
}
