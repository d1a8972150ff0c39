import type { Descriptor } from "../core/descriptor.js";
import { DissensusError } from "../core/errors.js";
import type { Logged } from "../core/event.js";
import type { EscalationVerdict, HeldOrder, Holds } from "../core/held-orders.js";
import type { RunRecord, Store } from "../core/store.js";
import type { Watcher } from "../core/watcher.js";
import { getSettings } from "../engine/journal.js";
import { getRunDescriptor } from "./jobs.js";
import { checkNumbers, type PlayOptions } from "./options.js";
import { prepareOut } from "./out-folder.js";
import { resumeById } from "./play.js";
import type { RunResult } from "./result.js";
import { changedSettings } from "./settings.js";
import { withStore } from "./store.js";

export interface ReviewOptions extends PlayOptions {
  readonly verdict: EscalationVerdict;
  /** The number of the one order that the verdict is for. By default it is for all that wait. */
  readonly order?: number;
  /** Kept in the log. A team that is asked again hears it. */
  readonly note?: string;
}

const LONGEST_NOTE = 1000;

const FATES = {
  approve: "has already been approved",
  replace: "has already been replaced by the milder one",
  again: "has already been sent back",
  dropped: "was withdrawn when another of its orders was sent back",
};

async function listWaiting(
  store: Store,
  typed: string,
): Promise<{ run: RunRecord; descriptor: Descriptor; log: Logged[] } & Holds> {
  const run = await store.run(typed);
  const descriptor = await getRunDescriptor(run.protocol);
  if (!descriptor.held) {
    throw new DissensusError(
      "input.review",
      `A ${run.protocol} has nothing to review.`,
      "Only orders and moves with a severity are held.",
    );
  }
  const log = await store.log(run.id);
  return { run, descriptor, log, ...descriptor.held(log) };
}

/** The orders of a run that wait for a verdict, each beside the milder one that would serve as well. */
export async function listHeldOrders(id: string): Promise<{ readonly id: string; readonly held: HeldOrder[] }> {
  const { run, waiting } = await withStore((store) => listWaiting(store, id));
  return { id: run.id, held: waiting.map(({ order }) => order) };
}

/** Gives a verdict on held orders, and plays on. */
export async function review(id: string, options: ReviewOptions, watcher?: Watcher): Promise<RunResult> {
  await withStore((store) => postVerdict(store, id, options));
  return resumeById(id, options, watcher);
}

/** A verdict is final, so all else is checked before it is posted. */
export async function postVerdict(store: Store, id: string, options: ReviewOptions): Promise<void> {
  checkNumbers(options);
  const { verdict, order, note } = options;
  const refuse = (message: string, remedy: string) => new DissensusError("input.review", message, remedy);
  if (note !== undefined && note.length > LONGEST_NOTE) {
    throw refuse(`The note has ${note.length} characters.`, `Keep to ${LONGEST_NOTE}.`);
  }
  const { run, descriptor, log, waiting, settled } = await listWaiting(store, id);
  const listing = `See what waits now with: dissensus review ${run.id}`;
  const stale = settled.find(({ number }) => number === order);
  if (stale) {
    const message = `Order ${order}, by ${stale.team}, ${FATES[stale.fate]}, so this verdict was not given.`;
    throw new DissensusError("input.review-stale", message, listing);
  }
  if (waiting.length === 0) {
    const remedy = run.status === "finished" ? "It has finished." : `Go on with: dissensus resume ${run.id}`;
    throw refuse(`Run ${run.id} has no order that waits for review.`, remedy);
  }
  const chosen = waiting.filter((each) => order === undefined || order === each.order.number);
  if (chosen.length === 0) {
    const numbers = waiting.map((each) => each.order.number).join(", ");
    throw refuse(`No order ${order} has been held. Waiting: ${numbers}.`, listing);
  }
  await changedSettings(getSettings(log), options);
  if (options.out !== undefined) await prepareOut(options.out, descriptor.files);
  const verdicts = chosen.map(({ reviewed }) => reviewed(verdict, note));
  await store.post(run.id, verdicts);
}
