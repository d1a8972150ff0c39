import { createWriteStream } from "node:fs";
import { open, rm } from "node:fs/promises";
import { pipeline as pipe, Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { DissensusError } from "../../core/errors.js";
import type { Store, Unpacked } from "../../core/store.js";
import { createStagingPath } from "../out-folder.js";
import { withStore } from "../store.js";
import { placeFiles } from "../write-without-overwriting.js";
import { createRiskCheck } from "./trust.js";

export const BUNDLE_FILE = "bundle.jsonl.gz";

/** Far above any batch of events or any call, and far below what a process can hold. */
const LONGEST_LINE = 64_000_000;

/** Gives its path, and how many runs it holds. The file takes its name only once it is whole. */
export async function writeBundle(store: Store, ids: readonly string[], folder: string, signal?: AbortSignal) {
  const draft = createStagingPath(folder);
  let last = "";
  async function* text(): AsyncGenerator<string> {
    for await (last of store.pack(ids)) yield `${last}\n`;
  }
  try {
    await pipeline(Readable.from(text()), createGzip(), createWriteStream(draft, { mode: 0o600 }), { signal });
    const [path] = await placeFiles(folder, [{ name: BUNDLE_FILE, path: draft }], { id: "bundle", kind: "bundle" });
    return { path: path as string, runs: (JSON.parse(last) as { readonly runs: number }).runs };
  } catch (cause) {
    if (signal?.aborted)
      throw new DissensusError("export.stopped", "The export was stopped.", "No file was changed. Start it again.");
    if (!(cause as NodeJS.ErrnoException).syscall) throw cause;
    const message = `The bundle could not be written to ${folder}: ${(cause as Error).message}.`;
    throw new DissensusError("out.unwritable", message, "Free some space, or give --out another folder.", { cause });
  } finally {
    await rm(draft, { force: true });
  }
}

/** Takes plain text as well as gzip, because a browser may unzip a download. */
async function* readText(file: string): AsyncGenerator<string> {
  const handle = await open(file);
  const bytes = handle.createReadStream();
  try {
    const { buffer } = await handle.read(Buffer.alloc(2), 0, 2, 0);
    const zipped = buffer.toString("hex") === "1f8b";
    const decoder = new TextDecoder("utf-8", { fatal: true });
    for await (const chunk of zipped ? pipe(bytes, createGunzip(), () => {}) : bytes)
      yield decoder.decode(chunk, { stream: true });
    yield `${decoder.decode()}\n`;
  } finally {
    bytes.destroy();
  }
}

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: `it is a folder, and not the ${BUNDLE_FILE} in one`,
  Z_BUF_ERROR: "it is cut short",
  Z_DATA_ERROR: "it is damaged",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not text in UTF-8, nor such text under gzip",
};

async function* readLines(file: string): AsyncGenerator<string> {
  let begun = "";
  try {
    for await (const text of readText(file)) {
      const lines = text.split(/[\r\n]/);
      lines[0] = begun + lines[0];
      begun = lines.pop() ?? "";
      if (begun.length > LONGEST_LINE) throw new Error("one of its lines is longer than 64 MB");
      yield* lines.filter((line) => line.trim() !== "");
    }
  } catch (cause) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    const remedy = "Nothing was imported. A bundle comes from: dissensus export ID --format bundle";
    throw new DissensusError("input.bundle", `${file} cannot be imported: ${CAUSES[code] ?? message}.`, remedy, {
      cause,
    });
  }
}

export interface Imported {
  /** Each run or study, without the runs that are part of it. */
  readonly runs: readonly (Unpacked & { readonly title: string; readonly parts: number })[];
  /** The model servers that they name. Resuming or forking one sends its prompts, and the provider's key, there. */
  readonly addresses: readonly string[];
}

export function importBundle(file: string, { trust = false } = {}): Promise<Imported> {
  const risks = createRiskCheck();
  // A line is read here once the store has found it sound, and the store commits only after the last.
  async function* surveyed(): AsyncGenerator<string> {
    for await (const line of readLines(file)) {
      yield line;
      risks.read(line);
    }
    if (!trust) risks.check();
  }
  return withStore(async (store) => {
    const runs = new Map<string, Unpacked & { readonly title: string; parts: number }>();
    for (const unpacked of await store.unpack(surveyed())) {
      const { id, title, part } = await store.run(unpacked.id);
      const whole = part && runs.get(part.of);
      if (whole) whole.parts += 1;
      else runs.set(id, { ...unpacked, title, parts: 0 });
    }
    return { runs: [...runs.values()], addresses: risks.addresses() };
  });
}
