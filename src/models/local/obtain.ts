import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, rename, rm, rmdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { DissensusError } from "../../core/errors.js";
import { sum } from "../../core/groups.js";
import type { OnProgress } from "../../core/model.js";
import { convert, planEncoding, readArchitecture, shrinkShard } from "./convert.js";
import { DESCRIPTIONS, fingerprint } from "./fingerprint.js";
import { download, type HubFile, listFiles, measureSize } from "./hub.js";
import { lock } from "./lock.js";
import { PINS } from "./pins.js";
import { checkRoom, formatGigabytes } from "./room.js";
import { WEIGHTS } from "./safetensors.js";
import type { ModelSource } from "./source.js";
import { readTokenizer } from "./tokenizer.js";

/** The path of the source's GGUF file, which is downloaded and converted into `folder` the first time. */
export async function obtain(source: ModelSource, folder: string, onProgress?: OnProgress): Promise<string> {
  if (source.kind === "file") return source.path;
  const name =
    source.kind === "folder"
      ? `${basename(source.path)}--${await fingerprint(source)}`
      : [...source.repo.split("/"), ...(source.quant ? [source.quant] : [])].join("--").toLowerCase();
  const target = join(folder, `${name}.gguf`);
  if (existsSync(target)) return target;
  try {
    await mkdir(folder, { recursive: true });
    // A lost lock is harmless: only a whole, checked file is ever renamed into place.
    const release = await lock(target, {
      onWait: () => onProgress?.({ task: "Waiting for another process that is preparing the same model" }),
    });
    try {
      if (!existsSync(target)) await build(source, target, onProgress);
    } catch (error) {
      // The files of a refused model are removed, or they would be used in place of a corrected upload.
      if (error instanceof DissensusError && /^input\.model-(unsupported|damaged)/.test(error.code)) {
        await rm(`${target}.partial`, { recursive: true, force: true });
      }
      // Succeeds only when nothing was downloaded.
      await rmdir(`${target}.partial`).catch(() => {});
      throw error;
    } finally {
      await release();
    }
  } catch (error) {
    throw explainDisk(error, folder);
  }
  return target;
}

async function build(
  source: Exclude<ModelSource, { kind: "file" }>,
  target: string,
  onProgress?: OnProgress,
): Promise<void> {
  const work = `${target}.partial`;
  await mkdir(work, { recursive: true });
  if (source.kind === "hub" && source.quant) {
    const file = chooseQuant(source.repo, source.quant, await listFiles(source.repo));
    await admitDownload(source.repo, work, { download: file.size, peak: file.size, kept: file.size }, onProgress);
    await download(source.repo, file, join(work, "model.gguf"), onProgress);
    await rename(join(work, "model.gguf"), target);
  } else {
    if (source.kind === "hub") await downloadSafetensors(source.repo, work, onProgress);
    const converted = join(work, `${randomUUID()}.gguf`);
    try {
      await convert(source.kind === "hub" ? work : source.path, converted, onProgress);
      await rename(converted, target);
    } finally {
      await rm(converted, { force: true });
    }
  }
  await rm(work, { recursive: true });
}

async function downloadSafetensors(repo: string, work: string, onProgress?: OnProgress): Promise<void> {
  const pins = PINS.get(repo.toLowerCase());
  const listed = await listFiles(repo);
  const files = pins
    ? listed.filter(({ path }) => Object.hasOwn(pins, path)).map((file) => ({ ...file, sha256: pins[file.path] }))
    : listed;
  const weights = files.filter(({ path }) => WEIGHTS.test(path));
  if (weights.length === 0) {
    throw new DissensusError("input.model-missing", `${repo} has no model.safetensors.`, suggestQuants(repo, listed));
  }
  for (const file of files.filter(({ path }) => DESCRIPTIONS.test(path))) {
    await download(repo, file, join(work, file.path), onProgress);
  }
  // Refuses a model that cannot be converted before gigabytes are fetched.
  const config = await readArchitecture(work);
  await readTokenizer(work, config.vocab_size);
  const [sizes, kept] = [weights.map(({ size }) => size), planEncoding(config).bytes];
  await admitDownload(repo, work, { download: sum(sizes), peak: kept + Math.max(kept, ...sizes), kept }, onProgress);
  for (const file of weights) {
    await download(repo, file, join(work, file.path), onProgress);
    if (weights.length === 1) continue;
    onProgress?.({ task: `Converting ${file.path}` });
    await shrinkShard(work, file.path);
  }
}

/** Checks disk and memory before any weights are fetched, and says what they will take. */
async function admitDownload(
  repo: string,
  work: string,
  bytes: Record<"download" | "peak" | "kept", number>,
  onProgress?: OnProgress,
): Promise<void> {
  const present = sum(await Promise.all((await readdir(work)).map((name) => measureSize(join(work, name)))));
  await checkRoom(repo, dirname(work), bytes.peak - present, bytes.kept);
  const sizes = `a download of ${formatGigabytes(bytes.download)}, kept as ${formatGigabytes(bytes.kept)}`;
  onProgress?.({ task: `${repo} is ${sizes}. If it is interrupted, the same command goes on with it.` });
}

function chooseQuant(repo: string, quant: string, files: readonly HubFile[]): HubFile {
  const found = files.find((file) => getQuant(file)?.toLowerCase() === quant.toLowerCase());
  if (found) return found;
  throw new DissensusError("input.model-missing", `${repo} has no single ${quant} file.`, suggestQuants(repo, files));
}

function getQuant({ path }: HubFile): string | undefined {
  // An `mmproj` file is a vision adapter, named like the model that it goes with.
  return path.includes("mmproj") ? undefined : /[-.]([a-z]\w*)\.gguf$/i.exec(path)?.[1];
}

function suggestQuants(repo: string, files: readonly HubFile[]): string {
  const quants = [...new Set(files.flatMap((file) => getQuant(file) ?? []))];
  return quants.length > 0
    ? `Name one of its quants (${quants.join(", ")}), as in local:${repo}:${quants[0]}.`
    : "Name a repo with Llama safetensors, or a GGUF repo and a quant. For a GGUF in several parts, download them and give the path of the first.";
}

/** Gives a failure of the file system a remedy, and leaves any other error as it is. */
export function explainDisk(cause: unknown, folder: string): unknown {
  const { code, syscall, message } = cause as NodeJS.ErrnoException;
  if (!syscall) return cause;
  if (code === "ENOSPC" || code === "EDQUOT") {
    return new DissensusError(
      "model.disk-full",
      `The disk that holds ${folder} is full.`,
      "Free some space and run the command again, which keeps what was downloaded; or set DISSENSUS_MODELS to a folder on another disk.",
      { cause },
    );
  }
  return new DissensusError(
    "model.folder",
    `Could not prepare the model in ${folder}: ${message}.`,
    "Check the permissions of that path, or set DISSENSUS_MODELS to a folder that you can write to.",
    { cause },
  );
}
