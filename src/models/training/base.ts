import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { DissensusError } from "../../core/errors.js";
import { sum } from "../../core/groups.js";
import type { OnProgress } from "../../core/model.js";
import { readArchitecture } from "../local/convert.js";
import { DESCRIPTIONS } from "../local/fingerprint.js";
import { download, type HubFile, listFiles, measureSize } from "../local/hub.js";
import { lock } from "../local/lock.js";
import { explainDisk } from "../local/obtain.js";
import { PINS } from "../local/pins.js";
import { WEIGHTS } from "../local/safetensors.js";
import { parseSource } from "../local/source.js";
import { readTokenizer } from "../local/tokenizer.js";

export const DEFAULT_BASE = "HuggingFaceTB/SmolLM2-360M-Instruct";

const CARD = "README.md";
const SHARD_INDEX = "model.safetensors.index.json";
/** Marks a download as complete, after which the hub is not asked again. */
const WHOLE = "whole";

/** The model that a student is trained from. */
export interface Base {
  /** Its hub repo, or its folder's name. */
  readonly name: string;
  /** Where its files are, or will be. */
  readonly folder: string;
  readonly isOnHub: boolean;
}

/** Uses no network. `models` holds downloaded models. */
export function locateBase(typed: string, models: string): Base {
  const source = parseSource(typed.replace(/^local:/, ""));
  if (source.kind === "folder") return { name: basename(source.path), folder: source.path, isOnHub: false };
  if (source.kind === "hub" && !source.quant) {
    const folder = join(models, "bases", source.repo.replace("/", "--").toLowerCase());
    return { name: source.repo, folder, isOnHub: true };
  }
  throw new DissensusError(
    "input.base",
    `${typed} is a GGUF model, which cannot be trained.`,
    `Give --base a hub repo or a folder with safetensors, such as ${DEFAULT_BASE}.`,
  );
}

/** The size of its weights, and the files that have yet to be downloaded. Downloads nothing. */
export async function surveyBase({ name, folder, isOnHub }: Base): Promise<{ bytes: number; missing: HubFile[] }> {
  const pins = PINS.get(name.toLowerCase());
  const files =
    isOnHub && !existsSync(join(folder, WHOLE))
      ? (await listFiles(name)).map((file) => ({ ...file, sha256: pins?.[file.path] ?? file.sha256 }))
      : await Promise.all(
          (await readdir(folder)).map(async (path) => ({
            path,
            size: await measureSize(join(folder, path)),
            sha256: undefined,
          })),
        );
  const weights = files.filter(({ path }) => WEIGHTS.test(path));
  if (weights.length === 0) {
    const remedy = `Give --base a Llama or SmolLM model in safetensors, such as ${DEFAULT_BASE}.`;
    throw new DissensusError("input.base", `${name} has no model.safetensors.`, remedy);
  }
  const wanted = [
    ...files.filter(({ path }) => DESCRIPTIONS.test(path) || [CARD, SHARD_INDEX].includes(path)),
    ...weights,
  ];
  return {
    bytes: sum(weights.map(({ size }) => size)),
    missing: wanted.filter(({ path }) => !existsSync(join(folder, path))),
  };
}

/** Refuses a model that the embedded one could not load after training, before its weights are fetched. */
export async function fetchBase(base: Base, missing: readonly HubFile[], onProgress?: OnProgress): Promise<void> {
  const { name, folder } = base;
  async function fetchAll(files: readonly HubFile[]): Promise<void> {
    if (files.length === 0) return;
    await mkdir(folder, { recursive: true });
    const release = await lock(folder, {});
    try {
      for (const file of files) await download(name, file, join(folder, file.path), onProgress);
    } finally {
      await release();
    }
  }
  try {
    await fetchAll(missing.filter(({ path }) => !WEIGHTS.test(path)));
    await readTokenizer(folder, (await readArchitecture(folder)).vocab_size);
    await fetchAll(missing.filter(({ path }) => WEIGHTS.test(path)));
    if (base.isOnHub) await writeFile(join(folder, WHOLE), "");
  } catch (error) {
    if (!(error instanceof DissensusError && error.code === "input.model-unsupported"))
      throw explainDisk(error, folder);
    const remedy = `Give --base a Llama or SmolLM model that the embedded model can load, such as ${DEFAULT_BASE}.`;
    throw new DissensusError("input.base", error.message, remedy, { cause: error });
  }
}

/** The config, tokenizer and chat template, which a student shares with its base. */
export async function listDescriptions({ folder }: Base): Promise<string[]> {
  return (await readdir(folder)).filter((name) => DESCRIPTIONS.test(name));
}

/** As the head of its model card states it. */
export async function readLicence({ folder }: Base): Promise<string | null> {
  const card = await readFile(join(folder, CARD), "utf8").catch(() => "");
  const [, head = ""] = /^---\r?\n(.*?)^---/ms.exec(card) ?? [];
  return /^license: *["']?([\w.+-]+)/m.exec(head)?.[1] ?? null;
}
