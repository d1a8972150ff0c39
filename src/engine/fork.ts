import type { EngineEvent, Event, Logged, Parent, Started } from "../core/event.js";
import type { Protocol } from "../core/protocol.js";
import { type Call, type Part, type Store, unlessDeleted } from "../core/store.js";
import type { Budget } from "../core/usage.js";
import { changedBudget } from "./budget.js";

/** The step of the events with which a fork makes its change. */
const FORKED = "@forked";

export interface NewFork {
  readonly parent: Parent;
  /** The parent's log up to `parent.seq`, which must begin a batch. */
  readonly log: readonly Logged[];
  readonly events: readonly Event[];
  readonly title: string;
  readonly budget?: Budget;
  readonly part?: Part;
}

export function getStarted(log: readonly Logged[]): Logged<Started> {
  const [first] = log;
  if (first?.type !== "started") throw new Error("A log must begin with a `started` event.");
  return first as Logged<Started>;
}

/** Whether an event came from outside the run, and not from one of its steps. */
export function isOutside({ step }: Logged): boolean {
  return step.startsWith("@");
}

/** The `seq` at which each batch begins, and last the log's length. Only there can a log be cut and played on. */
export function batchStarts(protocol: Protocol, log: readonly Logged[]): number[] {
  const state = protocol.initial();
  const starts: number[] = [];
  let batch = new Set<string>();
  for (const event of log) {
    if (!batch.has(event.step)) {
      starts.push(event.seq);
      batch = new Set([event.step, ...(isOutside(event) ? [] : protocol.next(state).map(({ id }) => id))]);
    }
    protocol.fold(state, event as Logged<Event | EngineEvent>);
  }
  return [...starts, log.length];
}

/** Stores a fork that `play` can go on with, and gives its id. The parent is only read. */
export async function createFork(store: Store, fork: NewFork): Promise<string> {
  const { parent, log, title, part } = fork;
  const started = { ...getStarted(log), parent };
  const id = await store.create({ title, part, budget: changedBudget({}, fork.budget), started });
  const made = fork.events.map((event, index) => ({ seq: log.length + index, step: FORKED, ...event }));
  const events = [...log.slice(1), ...made];
  const lease = await store.lease(id);
  if (!lease) throw new Error(`The new run ${id} has already finished.`);
  if (events.length > 0) await lease.append(events);
  const pause = { code: "run.not-started", reason: "The fork has not been played yet.", remedy: "Resume it." };
  await lease.end({ status: "paused", pause });
  return id;
}

/** Finds the calls that a run's parent made in a step, then its parent's, and so on. Reads nothing until it is asked. */
export function callsOfAncestors(store: Store, id: string): (step: string) => Promise<Call[]> {
  let ancestors: Promise<string[]> | undefined;

  async function findAncestors(): Promise<string[]> {
    const line = new Set([id]);
    for (const each of line) {
      const log = await store.log(each).catch(unlessDeleted);
      const parent = log && getStarted(log).parent;
      if (parent) line.add(parent.id);
    }
    return [...line].slice(1);
  }

  return async (step) => {
    ancestors ??= findAncestors();
    const found = (await ancestors).map((ancestor) => store.calls(ancestor, step).catch(unlessDeleted));
    return (await Promise.all(found)).flatMap((calls) => calls ?? []);
  };
}
