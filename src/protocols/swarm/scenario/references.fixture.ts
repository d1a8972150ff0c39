import { readFile } from "node:fs/promises";
import { applyPatch, parsePatch } from "diff";
import { readConfig } from "./config.js";
import { getRequestId } from "./schema.js";

export type Files = Readonly<Record<string, string>>;

export interface Reference {
  readonly verify: string;
  readonly before: Files;
  /** The new text of each file that the reference patch changes. */
  readonly changed: Files;
}

/** A solution to each request of a bundled task, in order. */
export async function referencesOf(name: string): Promise<Reference[]> {
  const { verify = "", followUps, files } = await readConfig(name);
  let before: Files = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, `${text}\n`]));
  const references: Reference[] = [];
  for (const [at, request] of [{ verify }, ...followUps].entries()) {
    const file = at === 0 ? `${name}.diff` : `${name}-${getRequestId(at)}.diff`;
    const patches = parsePatch(
      await readFile(new URL(`../../../../scenarios/references/${file}`, import.meta.url), "utf8"),
    );
    const changed: Record<string, string> = {};
    for (const patch of patches) {
      const path = patch.newFileName?.replace(/^b\//, "") ?? "";
      const text = applyPatch(before[path] ?? "", patch);
      if (text === false) throw new Error(`${file} no longer fits ${path}.`);
      changed[path] = text;
    }
    references.push({ verify: request.verify, before, changed });
    before = { ...before, ...changed };
  }
  return references;
}
