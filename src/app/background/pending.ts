import { randomUUID } from "node:crypto";
import type { Settings } from "../../core/settings.js";
import type { RunRecord, Store } from "../../core/store.js";
import type { Budget } from "../../core/usage.js";
import type { ModelOptions } from "../options.js";
import { type Run, toRun } from "../result.js";

const KIND = "due";

/** What a resumption changes. A limit that is left out is lifted. */
export type Changes = ModelOptions & Budget;

/** A request, kept in the store, that some process play a run to its next stop. */
export interface PendingPlay {
  /** Tells this request from an earlier or a later one for the same run. */
  readonly nonce: string;
  readonly changes?: Changes;
  /** Present when the run is part of a study, which says how it is played. */
  readonly part?: { readonly of: string; readonly settings: Settings };
  /** Removes this request but not a later one, because a move that was posted meanwhile still needs playing. */
  settle(): Promise<void>;
}

export function markPending({ notes }: Store, id: string, changes?: Changes): Promise<void> {
  const finite = changes && Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== Infinity));
  return notes.put(KIND, id, JSON.stringify({ nonce: randomUUID(), changes: finite }));
}

/** Keeps an earlier request for the same run, which a worker may already be playing. */
export async function markPartPending(
  { notes }: Store,
  id: string,
  part: NonNullable<PendingPlay["part"]>,
): Promise<void> {
  await notes.add(KIND, id, JSON.stringify({ nonce: randomUUID(), part }));
}

export async function readPendingPlay({ notes }: Store, id: string): Promise<PendingPlay | undefined> {
  const body = await notes.get(KIND, id);
  if (body === undefined) return undefined;
  const { nonce, changes, part } = JSON.parse(body);
  return {
    nonce,
    part,
    changes: changes && { maxRequests: Infinity, maxTokens: Infinity, maxCost: Infinity, ...changes },
    settle: () => notes.remove(KIND, id, body),
  };
}

export function withdrawPending({ notes }: Store, id: string): Promise<void> {
  return notes.remove(KIND, id);
}

export function listPending({ notes }: Store): Promise<string[]> {
  return notes.names(KIND);
}

/** A run that waits to be played needs nothing more from its caller, so it is shown as `running`. */
export function toShownRun(record: RunRecord, due: boolean): Run {
  const run = toRun(record);
  if (!due || run.status === "finished") return run;
  const { pause: _pause, failure: _failure, ...rest } = run;
  return { ...rest, status: "running" };
}

/** Reads the request before the run, so that a run that stops in between never shows its previous stop. */
export async function readShownRun(store: Store, id: string): Promise<Run> {
  const due = await readPendingPlay(store, id);
  return toShownRun(await store.run(id), due !== undefined);
}
