import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { rename, rm, stat } from "node:fs/promises";
import { basename } from "node:path";
import { pipeline } from "node:stream/promises";
import { fetch, type Response } from "undici";
import { z } from "zod";
import { DissensusError } from "../../core/errors.js";
import type { OnProgress } from "../../core/model.js";
import { describeRoute, findProxy, openDispatcher } from "../proxy.js";

export interface HubFile {
  readonly path: string;
  readonly size: number;
  /** The hub states one only for large files. */
  readonly sha256: string | undefined;
}

const Listing = z.array(
  z.object({
    type: z.string(),
    path: z.string(),
    size: z.number().default(0),
    lfs: z.object({ oid: z.string() }).nullish(),
  }),
);

/** Attempts in a row that may bring no new bytes. */
const PATIENCE = 3;

export async function listFiles(repo: string): Promise<HubFile[]> {
  try {
    const response = await get(repo, `api/models/${repo}/tree/main?recursive=true`);
    return Listing.parse(await response.json())
      .filter(({ type }) => type === "file")
      .map(({ path, size, lfs }) => ({ path, size, sha256: lfs?.oid }));
  } catch (cause) {
    if (cause instanceof DissensusError) throw cause;
    throw new DissensusError(
      "model.download",
      `Could not get the list of ${repo}'s files from ${getEndpoint()}: ${describeCause(cause)}.`,
      "Check the connection, set HF_ENDPOINT to a mirror, or give a model that is on disk with --model local:PATH.",
      { cause },
    );
  }
}

/** `target` appears only when whole and checked. Goes on from whatever an earlier attempt left. */
export async function download(repo: string, file: HubFile, target: string, onProgress?: OnProgress): Promise<void> {
  if (existsSync(target)) return;
  const part = `${target}.part`;
  const task = `Downloading ${basename(file.path)} of ${repo}`;
  let most = await measureSize(part);
  for (let stalls = 0; most < file.size; ) {
    const cause = await fetchRest(repo, file, part, (done) => onProgress?.({ task, done, total: file.size })).then(
      () => new Error("the file ended early"),
      (error: unknown) => error,
    );
    if (cause instanceof DissensusError || (cause as NodeJS.ErrnoException).syscall) throw cause;
    const size = await measureSize(part);
    stalls = size > most ? 0 : stalls + 1;
    most = Math.max(most, size);
    if (stalls === PATIENCE) {
      throw new DissensusError(
        "model.download",
        `The download of ${file.path} from ${repo} stopped at ${Math.floor((100 * size) / file.size)}%: ${describeCause(cause)}.`,
        "Check the connection and run the command again. The download goes on from where it stopped.",
        { cause },
      );
    }
  }
  onProgress?.({ task: `Checking ${basename(file.path)}` });
  if (most !== file.size || (file.sha256 && (await hashFile(part)) !== file.sha256)) {
    await rm(part);
    throw new DissensusError(
      "model.checksum",
      `${file.path} from ${repo} does not match its checksum, and was deleted.`,
      `Run the command again. If this repeats, ${getEndpoint()} serves a different file: set HF_ENDPOINT to another mirror, or download the model yourself and use --model local:PATH.`,
    );
  }
  await rename(part, target);
}

async function fetchRest(repo: string, file: HubFile, part: string, onBytes: (done: number) => void): Promise<void> {
  const from = await measureSize(part);
  const path = file.path.split("/").map(encodeURIComponent).join("/");
  const response = await get(repo, `${repo}/resolve/main/${path}`, from > 0 ? { range: `bytes=${from}-` } : {});
  const resumed = response.status === 206;
  async function* counted(): AsyncGenerator<Uint8Array> {
    let done = resumed ? from : 0;
    let told = -1;
    for await (const chunk of response.body ?? []) {
      yield chunk;
      done += chunk.length;
      const thousandths = Math.floor((1000 * done) / file.size);
      if (thousandths > told) onBytes(done);
      told = thousandths;
    }
  }
  await pipeline(counted, createWriteStream(part, { flags: resumed ? "a" : "w" }));
}

async function get(repo: string, path: string, headers: Record<string, string> = {}): Promise<Response> {
  const token = process.env.HF_TOKEN?.trim();
  // `fetch` would refuse it too, in an error that quotes it.
  if (token && /[^\x21-\x7e]/.test(token)) {
    const message = "HF_TOKEN holds a space, a line break or another character that no token has.";
    throw new DissensusError("input.key", message, "Copy the token into HF_TOKEN again.");
  }
  // A malformed proxy is refused by name here, where `fetch` would hide the cause.
  if (URL.canParse(getEndpoint())) findProxy(getEndpoint());
  const dispatcher = openDispatcher();
  // `fetch` drops the token when the hub redirects to another origin.
  const response = await fetch(`${getEndpoint()}/${path}`, {
    headers: token ? { ...headers, authorization: `Bearer ${token}` } : headers,
    dispatcher,
  });
  // Closing waits for the body to be read.
  dispatcher.close().catch(() => undefined);
  if (response.ok) return response;
  await response.body?.cancel();
  if (![401, 403, 404].includes(response.status)) throw new Error(`the hub answered ${response.status}`);
  throw new DissensusError(
    "input.model-missing",
    `${getEndpoint()} has no model ${repo} that you may read (status ${response.status}).`,
    "Check the name. For a private or gated model, accept its terms on the hub and set HF_TOKEN.",
  );
}

/** Errors name the address and are stored with the run, so one that may hold a secret is refused unquoted. */
function getEndpoint(): string {
  const address = process.env.HF_ENDPOINT?.trim() || "https://huggingface.co";
  if (!/[@?#]/.test(address)) return address.replace(/\/+$/, "");
  const remedy = "Give the plain address, and put the token in HF_TOKEN.";
  throw new DissensusError("input.hub", "HF_ENDPOINT holds a login or a query.", remedy);
}

function describeCause(error: unknown): string {
  if (error instanceof z.ZodError || error instanceof SyntaxError) return "the answer was not a list of files";
  const { cause, message } = error as Error;
  return (
    ((cause instanceof Error && cause.message) || message) +
    (URL.canParse(getEndpoint()) ? describeRoute(getEndpoint()) : "")
  );
}

export async function measureSize(path: string): Promise<number> {
  return existsSync(path) ? (await stat(path)).size : 0;
}

async function hashFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(chunk);
  return hash.digest("hex");
}
