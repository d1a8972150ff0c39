import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import pLimit from "p-limit";
import type { Deliverable } from "../../core/descriptor.js";
import { DissensusError } from "../../core/errors.js";
import { type Store, unlessDeleted } from "../../core/store.js";
import type { Bucket } from "../../store/bucket.js";
import { withStore } from "../store.js";
import { type Destination, findDestination } from "./destination.js";
import { warn } from "./warn.js";

/** Artifacts wait in the store, as `ID/NAME`, until the bucket has them. */
const OUTBOX = "outbox";

const UPLOAD_MILLISECONDS = 10_000;
/** Longer than an upload may take. */
const CLAIM_MILLISECONDS = 15_000;
const REMOVALS_AT_ONCE = 8;
const ROUND_MILLISECONDS = 2000;

const TOO_SLOW = "it did not answer in time";

type Claims = Record<string, { readonly by: string; readonly until: number; readonly timedOut?: true }>;

type Put = (name: string, content: string | Uint8Array) => Promise<void>;

function writeBody({ content, encoding }: Deliverable): string {
  return JSON.stringify(encoding ? { base64: content } : content);
}

function readBody(body: string): string | Uint8Array {
  const read: string | { base64: string } = JSON.parse(body);
  return typeof read === "string" ? read : Buffer.from(read.base64, "base64");
}

function getRun(name: string): string {
  return name.slice(0, name.indexOf("/"));
}

function isTimeout(error: unknown): boolean {
  return (error as Error).name === "AbortError";
}

function describeTrouble(error: unknown): string {
  const { name, code, message } = error as NodeJS.ErrnoException;
  return isTimeout(error) ? TOO_SLOW : (message || code || name).replace(/\.$/, "");
}

/** One process sends an artifact at a time, so that an older text never lands on a newer one. */
async function send(store: Store, put: Put, name: string): Promise<"timed out" | undefined> {
  const [revise, by] = [store.state<Claims>(OUTBOX), randomUUID()];
  const holder = await revise((claims) => {
    for (const [each, claim] of Object.entries(claims)) if ((claim?.until ?? 0) < Date.now()) delete claims[each];
    claims[name] ??= { by, until: Date.now() + CLAIM_MILLISECONDS };
    return claims[name];
  });
  if (holder?.by !== by) return holder?.timedOut && "timed out";
  let mayStillLand = false;
  try {
    const body = await store.notes.get(OUTBOX, name);
    if (body === undefined) return undefined;
    if (await store.run(getRun(name)).catch(unlessDeleted)) await put(name, readBody(body));
    await store.notes.remove(OUTBOX, name, body);
    return undefined;
  } catch (error) {
    mayStillLand = isTimeout(error);
    throw error;
  } finally {
    await revise((claims) => {
      if (claims[name]?.by !== by) return;
      // A slow server finishes an upload that we gave up on, so a deletion or a newer text must wait for it.
      if (mayStillLand) claims[name] = { by, until: Date.now() + CLAIM_MILLISECONDS, timedOut: true };
      else delete claims[name];
    });
  }
}

/** Sends what waits, and gives a sentence if something must wait on. */
async function deliver(store: Store, to: Destination, signal?: AbortSignal): Promise<string | undefined> {
  const describe = (why: string): string =>
    `Artifacts cannot be sent to s3://${to.bucket}: ${why}. They are kept, and sent when it can take them.`;
  let bucket: Bucket | undefined;
  try {
    const names = await store.notes.names(OUTBOX);
    if (names.length === 0) return undefined;
    const opened = (await import("../../store/bucket.js")).openBucket(to.bucket);
    bucket = opened;
    const put: Put = (name, content) => opened.put(to.prefix + name, content, AbortSignal.timeout(UPLOAD_MILLISECONDS));
    let trouble: string | undefined;
    for (const name of names) if (!signal?.aborted && (await send(store, put, name))) trouble = describe(TOO_SLOW);
    return trouble;
  } catch (error) {
    return describe(describeTrouble(error));
  } finally {
    bucket?.close();
  }
}

let uploaders = 0;

/** Whether this process is a server or a worker that sends artifacts on, and so keeps none on its own disk. */
export function hasUploader(): boolean {
  return uploaders > 0;
}

/** Hands a run's artifacts on, if there is a bucket, and gives their addresses. A bucket that is down stops nothing. */
export async function sendArtifacts(id: string, files: readonly Deliverable[]): Promise<string[]> {
  const to = findDestination();
  if (!to) return [];
  await withStore(async (store) => {
    for (const file of files) await store.notes.put(OUTBOX, `${id}/${file.name}`, writeBody(file));
    const trouble = hasUploader() ? undefined : await deliver(store, to);
    if (trouble) warn(trouble);
  });
  return files.map(({ name }) => `s3://${to.bucket}/${to.prefix}${id}/${name}`);
}

/** Removes these runs' artifacts from the outbox and the bucket, after waiting for uploads in progress. */
export async function removeArtifacts(store: Store, ids: readonly string[]): Promise<void> {
  const wanted = new Set(ids);
  for (const name of await store.notes.names(OUTBOX))
    if (wanted.has(getRun(name))) await store.notes.remove(OUTBOX, name);
  const to = findDestination();
  if (!to) return;
  const isSending = (claims: Partial<Claims>): boolean =>
    Object.entries(claims).some(([name, claim]) => wanted.has(getRun(name)) && (claim?.until ?? 0) > Date.now());
  while (await store.state<Claims>(OUTBOX)(isSending)) await setTimeout(ROUND_MILLISECONDS / 10);

  const bucket = (await import("../../store/bucket.js")).openBucket(to.bucket);
  const limit = pLimit(REMOVALS_AT_ONCE);
  try {
    const remove = (id: string) => bucket.removeAll(`${to.prefix}${id}/`, AbortSignal.timeout(UPLOAD_MILLISECONDS));
    await Promise.all(ids.map((id) => limit(remove, id)));
  } catch (cause) {
    limit.clearQueue();
    const message = `Artifacts cannot be removed from s3://${to.bucket}: ${describeTrouble(cause)}.`;
    const remedy = "Check that the bucket answers, and that its objects may be listed and deleted. Then delete again.";
    throw new DissensusError("store.bucket", message, remedy, { cause });
  } finally {
    bucket.close();
  }
}

export async function countWaitingArtifacts(store: Store): Promise<number> {
  return (await store.notes.names(OUTBOX)).length;
}

/** Empties the outbox every few seconds, until the signal. Any process may send what another left. */
export async function runUploader(store: Store, signal: AbortSignal): Promise<void> {
  const to = findDestination();
  if (!to) return;
  uploaders += 1;
  let last: string | undefined;
  do {
    const trouble = await deliver(store, to, signal);
    if (trouble && trouble !== last) warn(trouble);
    last = trouble;
  } while (await setTimeout(ROUND_MILLISECONDS, true, { signal }).catch(() => false));
  uploaders -= 1;
}
