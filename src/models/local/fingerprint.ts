import { createHash } from "node:crypto";
import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { WEIGHTS } from "./safetensors.js";
import type { ModelSource } from "./source.js";

export const DESCRIPTIONS = /^(config\.json|tokenizer\.json|tokenizer_config\.json|chat_template\.jinja)$/;

/** Changes when a model on disk is replaced, or trained again into the same folder. */
export async function fingerprint({ kind, path }: Exclude<ModelSource, { kind: "hub" }>): Promise<string> {
  const folder = kind === "file" ? dirname(path) : path;
  const names =
    kind === "file"
      ? [basename(path)]
      : (await readdir(folder)).filter((name) => DESCRIPTIONS.test(name) || WEIGHTS.test(name));
  const hash = createHash("sha256").update(folder);
  for (const name of names.sort()) {
    const { size, mtimeMs } = await stat(join(folder, name));
    hash.update(`${name} ${size} ${mtimeMs}`);
  }
  return hash.digest("hex").slice(0, 12);
}
