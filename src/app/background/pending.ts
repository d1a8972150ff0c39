import { randomUUID } from "node:crypto";
import type { Settings } from "../../core/settings.js";
import type { RunRecord, Store } from "../../core/store.js";
import type { Budget } from "../../core/usage.js";
import type { ModelOptions } from "../options.js";
import { type Run, toRun } from "../result.js";

const KIND = "due";

/** What a resumption changes. A limit that is left out is lifted. */
export type Changes = ModelOptions & Budget;

/** The store's word that a run is to be played to its next stop, by whichever process gets to it. */
export interface PendingPlay {
  /** Sets this word apart from an earlier or a later one. */
  readonly nonce: string;
  readonly changes?: Changes;
  /** Present when the run is part of a study, which says how it is played. */
  readonly part?: { readonly of: string; readonly settings: Settings };
  /** Withdraws this word, but not a later one: a move that was posted meanwhile still needs playing. */
  settle(): Promise<void>;
}

export function makeDue({ notes }: Store, id: string, changes?: Changes): Promise<void> {
  const finite = changes && Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== Infinity));
  return notes.put(KIND, id, JSON.stringify({ nonce: randomUUID(), changes: finite }));
}

/** A part that is due already is being played for an earlier sitting of its study, and is left to go on. */
export async function makePartDue({ notes }: Store, id: string, part: NonNullable<PendingPlay["part"]>): Promise<void> {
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

export function withdraw({ notes }: Store, id: string): Promise<void> {
  return notes.remove(KIND, id);
}

export function allDue({ notes }: Store): Promise<string[]> {
  return notes.names(KIND);
}

/** A run that is due will go on with nothing more from its caller, to whom it is therefore `running`. */
export function shown(record: RunRecord, due: boolean): Run {
  const run = toRun(record);
  if (!due || run.status === "finished") return run;
  const { pause: _pause, failure: _failure, ...rest } = run;
  return { ...rest, status: "running" };
}

/** Read in this order, a sitting that ends meanwhile never shows the stop before it. */
export async function buildStanding(store: Store, id: string): Promise<Run> {
  const due = await readPendingPlay(store, id);
  return shown(await store.run(id), due !== undefined);
}
