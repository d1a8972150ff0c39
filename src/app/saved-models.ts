import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import { z } from "zod";
import { DissensusError } from "../core/errors.js";
import type { SavedKey } from "../models/endpoint.js";
import { parseName } from "../models/name.js";
import { homeFolder } from "./folders.js";

const savedSchema = z.object({
  /** The model that was last made the default. */
  chosen: z.string().optional(),
  models: z.array(
    z.object({ name: z.string(), url: z.string(), key: z.string().optional(), isRemoved: z.boolean().optional() }),
  ),
});

/** The models that were added in the browser. They are in a file of their own, so that no key is ever in the store. */
export type SavedModels = z.output<typeof savedSchema>;

function getPath(): string {
  return join(homeFolder(), "models.json");
}

export async function readSavedModels(): Promise<SavedModels> {
  try {
    return savedSchema.parse(JSON.parse(await readFile(getPath(), "utf8")));
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return { models: [] };
    // A parser's own message may quote a key.
    const remedy = "Delete that file, and add the models again.";
    throw new DissensusError("input.saved-models", `The models in ${getPath()} cannot be read.`, remedy);
  }
}

/** What was saved for a model. One that needs no key never has the file read. */
export async function readSavedKeys(model: string): Promise<readonly SavedKey[]> {
  return ["local", "none"].includes(parseName(model).kind) ? [] : (await readSavedModels()).models;
}

const oneAtATime = pLimit(1);

/** Only its owner can read the file, and nobody reads half of it. */
export function changeSavedModels(change: (saved: SavedModels) => SavedModels): Promise<void> {
  return oneAtATime(async () => {
    const text = `${JSON.stringify(change(await readSavedModels()), null, 2)}\n`;
    const draft = `${getPath()}.${randomUUID()}`;
    try {
      await mkdir(homeFolder(), { recursive: true, mode: 0o700 });
      await writeFile(draft, text, { mode: 0o600 });
      await rename(draft, getPath());
    } catch (cause) {
      const message = `The models could not be saved: ${(cause as Error).message}.`;
      throw new DissensusError("store.disk", message, "Free some space, or check the folder's permissions.", { cause });
    }
  });
}
