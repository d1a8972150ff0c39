import { DissensusError } from "../core/errors.js";
import type { Logged } from "../core/event.js";
import type { RunRecord, Store } from "../core/store.js";
import { settingsOf } from "../engine/journal.js";
import type { Verdict } from "../mind/escalation.js";
import type { Entry } from "./entry.js";
import type { HeldOrder, Waiting } from "./hold.js";
import { checkNumbers, type PlayOptions } from "./options.js";
import { prepareOut } from "./output.js";
import { resume } from "./play.js";
import { entryOf } from "./registry.js";
import type { RunResult } from "./result.js";
import { changedSettings } from "./settings.js";
import { withStore } from "./store.js";
import type { Watcher } from "./watcher.js";

export interface ReviewOptions extends PlayOptions {
  readonly verdict: Verdict;
  /** The number of the one order that the verdict is for. By default it is for all that wait. */
  readonly order?: number;
  /** Kept in the log. A team that is asked again hears it. */
  readonly note?: string;
}

const LONGEST_NOTE = 1000;

async function waitingIn(
  store: Store,
  typed: string,
): Promise<{ run: RunRecord; entry: Entry; log: Logged[]; waiting: Waiting[] }> {
  const run = await store.run(typed);
  const entry = await entryOf(run.protocol);
  if (!entry.held) {
    throw new DissensusError(
      "input.review",
      `A ${run.protocol} has nothing to review.`,
      "Only orders and moves with a severity are held.",
    );
  }
  const log = await store.log(run.id);
  return { run, entry, log, waiting: entry.held(log) };
}

/** The orders of a run that wait for a verdict, each beside the milder one that would serve as well. */
export function heldOrders(id: string): Promise<{ readonly id: string; readonly held: HeldOrder[] }> {
  return withStore((store) => heldIn(store, id));
}

export async function heldIn(store: Store, id: string): ReturnType<typeof heldOrders> {
  const { run, waiting } = await waitingIn(store, id);
  return { id: run.id, held: waiting.map(({ order }, at) => ({ number: at + 1, ...order })) };
}

/** Gives a verdict on held orders, and plays on. */
export async function review(id: string, options: ReviewOptions, watcher?: Watcher): Promise<RunResult> {
  await withStore((store) => postVerdict(store, id, options));
  return resume(id, options, watcher);
}

/** A verdict is final, so all else is checked before it is posted. */
export async function postVerdict(store: Store, id: string, options: ReviewOptions): Promise<void> {
  checkNumbers(options);
  const { verdict, order, note } = options;
  const refuse = (message: string, remedy: string) => new DissensusError("input.review", message, remedy);
  if (note !== undefined && note.length > LONGEST_NOTE) {
    throw refuse(`The note has ${note.length} characters.`, `Keep to ${LONGEST_NOTE}.`);
  }
  const { run, entry, log, waiting } = await waitingIn(store, id);
  if (waiting.length === 0) {
    const remedy = run.status === "finished" ? "It has finished." : `Go on with: dissensus resume ${run.id}`;
    throw refuse(`Run ${run.id} has no order that waits for review.`, remedy);
  }
  const chosen = waiting.filter((_, at) => order === undefined || order === at + 1);
  if (chosen.length === 0) {
    throw refuse(`--order must be from 1 to ${waiting.length}.`, `See them with: dissensus review ${run.id}`);
  }
  await changedSettings(settingsOf(log), options);
  if (options.out !== undefined) await prepareOut(options.out, entry.files);
  const verdicts = chosen.map(({ reviewed }) => reviewed(verdict, note));
  await store.post(run.id, verdicts);
}
