import { existsSync, statSync } from "node:fs";
import { homedir, totalmem } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { DissensusError } from "../../core/errors.js";
import { readNvidiaMebibytes } from "./room.js";

const CPU_SOURCE = "HuggingFaceTB/SmolLM3-3B";
const GPU_SOURCE = "Qwen/Qwen3-4B-GGUF:Q4_K_M";

export type ModelSource =
  | { readonly kind: "file"; readonly path: string }
  | { readonly kind: "folder"; readonly path: string }
  | { readonly kind: "hub"; readonly repo: string; readonly quant?: string };

const HUB_NAME = /^(\w[\w.-]*\/\w[\w.-]*)(?::(\w[\w.-]*))?$/;
const FORMS = `Give a hub repo (local:${CPU_SOURCE}), a repo and a quant (local:${GPU_SOURCE}), a folder of safetensors or a .gguf file.`;

/** Reads what follows `local:`. A path that exists wins over a hub repo of the same name. Uses no network. */
export function parseSource(source: string): ModelSource {
  // A shell does not expand a tilde that follows `local:`.
  const path = resolve(source.replace(/^~(?=[/\\])/, homedir));
  if (source !== "" && existsSync(path)) return readDiskSource(path);
  if (/^[.~]|\.gguf$/i.test(source) || isAbsolute(source)) {
    throw new DissensusError("input.model-missing", `There is no model at ${path}.`, `Check the path. ${FORMS}`);
  }
  const [, repo, quant] = HUB_NAME.exec(source) ?? [];
  if (!repo) throw new DissensusError("input.model-name", `"local:${source}" does not name a model.`, FORMS);
  return quant ? { kind: "hub", repo, quant } : { kind: "hub", repo };
}

function readDiskSource(path: string): ModelSource {
  if (!statSync(path).isDirectory()) {
    if (/\.gguf$/i.test(path)) return { kind: "file", path };
    throw new DissensusError("input.model-name", `${path} is not a .gguf file.`, FORMS);
  }
  if (existsSync(join(path, "config.json"))) return { kind: "folder", path };
  throw new DissensusError("input.model-missing", `The folder ${path} has no config.json.`, FORMS);
}

/** `distil` writes this beside a student's weights. */
export const STUDENT_FILE = "student.json";

export function isStudent(source: ModelSource): boolean {
  return source.kind === "folder" && existsSync(join(source.path, STUDENT_FILE));
}

/** What plain `local` means here. Asks the system, because loading the inference library takes seconds. */
export async function defaultSource(): Promise<string> {
  if (process.platform === "darwin") {
    return process.arch === "arm64" && totalmem() >= 16 * 2 ** 30 ? GPU_SOURCE : CPU_SOURCE;
  }
  return (await readNvidiaMebibytes()) >= 6000 ? GPU_SOURCE : CPU_SOURCE;
}
