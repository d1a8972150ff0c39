import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { Store } from "../../core/store.js";
import type { Bucket } from "../../store/bucket.js";
import type { Deliverable } from "../entry.js";
import { withStore } from "../store.js";
import { type Destination, destinationOf } from "./destination.js";
import { warn } from "./warn.js";

/** Artifacts wait in the store, as `ID/NAME`, until the bucket has them. */
const OUTBOX = "outbox";

const UPLOAD_MILLISECONDS = 10_000;
/** Longer than an upload may take. */
const CLAIM_MILLISECONDS = 15_000;
const ROUND_MILLISECONDS = 2000;

type Claims = Record<string, { readonly by: string; readonly until: number }>;

/** One process sends an artifact at a time, so that an older text never lands on a newer one. */
async function send(store: Store, put: (name: string, content: string) => Promise<void>, name: string): Promise<void> {
  const [revise, by] = [store.state<Claims>(OUTBOX), randomUUID()];
  const claimed = await revise((claims) => {
    for (const [each, claim] of Object.entries(claims)) if ((claim?.until ?? 0) < Date.now()) delete claims[each];
    claims[name] ??= { by, until: Date.now() + CLAIM_MILLISECONDS };
    return claims[name]?.by === by;
  });
  if (!claimed) return;
  try {
    const body = await store.notes.get(OUTBOX, name);
    if (body === undefined) return;
    await put(name, JSON.parse(body));
    await store.notes.remove(OUTBOX, name, body);
  } finally {
    await revise((claims) => claims[name]?.by === by && delete claims[name]);
  }
}

/** Sends what waits, and gives a sentence if it had to stop. */
async function deliver(store: Store, to: Destination, signal?: AbortSignal): Promise<string | undefined> {
  let bucket: Bucket | undefined;
  try {
    const names = await store.notes.names(OUTBOX);
    if (names.length === 0) return undefined;
    const opened = (await import("../../store/bucket.js")).openBucket(to.bucket);
    bucket = opened;
    const put = (name: string, content: string): Promise<void> =>
      opened.put(to.prefix + name, content, AbortSignal.timeout(UPLOAD_MILLISECONDS));
    for (const name of names) if (!signal?.aborted) await send(store, put, name);
    return undefined;
  } catch (error) {
    const { name, code, message } = error as NodeJS.ErrnoException;
    const why = name === "AbortError" ? "it did not answer in time" : (message || code || name).replace(/\.$/, "");
    return `Artifacts cannot be sent to s3://${to.bucket}: ${why}. They are kept, and sent when it can take them.`;
  } finally {
    bucket?.close();
  }
}

let couriers = 0;

/** Whether this process is a server or a worker that sends artifacts on, and so keeps none on its own disk. */
export function hasCourier(): boolean {
  return couriers > 0;
}

/** Hands a run's artifacts on, if there is a bucket, and gives their addresses. A bucket that is down stops nothing. */
export async function sendArtifacts(id: string, files: readonly Deliverable[]): Promise<string[]> {
  const to = destinationOf();
  if (!to) return [];
  await withStore(async (store) => {
    for (const { name, content } of files) await store.notes.put(OUTBOX, `${id}/${name}`, JSON.stringify(content));
    const trouble = hasCourier() ? undefined : await deliver(store, to);
    if (trouble) warn(trouble);
  });
  return files.map(({ name }) => `s3://${to.bucket}/${to.prefix}${id}/${name}`);
}

export async function artifactsWaiting(store: Store): Promise<number> {
  return (await store.notes.names(OUTBOX)).length;
}

/** Empties the outbox every few seconds, until the signal. Any process may send what another left. */
export async function runCourier(store: Store, signal: AbortSignal): Promise<void> {
  const to = destinationOf();
  if (!to) return;
  couriers += 1;
  let last: string | undefined;
  do {
    const trouble = await deliver(store, to, signal);
    if (trouble && trouble !== last) warn(trouble);
    last = trouble;
  } while (await setTimeout(ROUND_MILLISECONDS, true, { signal }).catch(() => false));
  couriers -= 1;
}
