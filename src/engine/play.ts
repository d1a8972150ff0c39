import { setMaxListeners } from "node:events";
import { setImmediate } from "node:timers/promises";
import { DissensusError } from "../core/errors.js";
import type { EngineEvent, Event, Logged } from "../core/event.js";
import type { Model } from "../core/model.js";
import type { Protocol, Step } from "../core/protocol.js";
import type { Settings } from "../core/settings.js";
import type { Lease, RunRecord, Stop, Store } from "../core/store.js";
import { tracer } from "../core/tracer.js";
import type { Budget, Usage } from "../core/usage.js";
import { runBatch } from "./batch.js";
import { changedBudget, openLedger } from "./budget.js";
import { type LiveText, openCalls } from "./calls.js";
import { withFallback } from "./fallback.js";
import { openHealth } from "./health.js";
import { type Made, openJournal } from "./journal.js";
import { throwIfInterrupted, toEnding } from "./stop.js";
import { withinWindows } from "./window.js";

export interface EngineOptions<Scenario, State, E extends Event, S extends Step, Outcome> {
  readonly store: Store;
  /** The run's id, or a unique prefix of it. */
  readonly id: string;
  readonly protocol: Protocol<Scenario, State, E, S, Outcome>;
  /** Opens a model, once and only when a call needs it. Closing it is up to the caller. */
  readonly models: (name: string) => Promise<Model>;
  /** Settings that differ from the run's own replace them, with a `reconfigured` event. */
  readonly settings?: Settings;
  /** Each limit given replaces the stored one; `Infinity` lifts it. */
  readonly budget?: Budget;
  /** Stops the run when most of a model's replies are refused or unusable. Work that measures a model plays on. */
  readonly needsWorkingModel?: boolean;
  /** Aborting pauses the run. */
  readonly signal?: AbortSignal;
  /** Hears each new event once it is stored and folded. Events from before a resumption are not repeated. */
  readonly onEvent?: (event: Logged<E | EngineEvent<Scenario>>, state: State) => void;
  /** Hears the whole text so far of each `live` call. */
  readonly onText?: (text: LiveText) => void;
  /** Hears the run's total after each request. */
  readonly onUsage?: (usage: Usage) => void;
}

/** Without a model nothing waits for I/O, so signals and timers are heard only if the loop makes way for them. */
const MILLISECONDS_BETWEEN_YIELDS = 20;

/**
 * Starts or resumes a run, and plays until it finishes, pauses or fails; a finished run is left as it is. Any error
 * but a `DissensusError` is a bug: the run is marked as failed, and the error is thrown again.
 */
export async function play<Scenario, State, E extends Event, S extends Step, Outcome>(
  options: EngineOptions<Scenario, State, E, S, Outcome>,
): Promise<RunRecord<Outcome>> {
  const { store, protocol } = options;
  const { id, protocol: stored, pause, failure } = await store.run(options.id);
  if (stored !== protocol.name) throw new Error(`Run ${id} follows the protocol "${stored}", not "${protocol.name}".`);

  return (await holdLease(store, id, (lease) => loop(lease, options, pause, failure))) as RunRecord<Outcome>;
}

/** Does the work under the run's lease, and stores the outcome that it gives, or why it paused or failed. */
export async function holdLease(
  store: Store,
  id: string,
  work: (lease: Lease) => Promise<unknown>,
): Promise<RunRecord> {
  const lease = await store.lease(id);
  if (!lease) return store.run(id);
  return tracer.sitting(lease.run, async () => {
    try {
      await lease.end({ status: "finished", outcome: await work(lease) });
    } catch (error) {
      // If the store cannot take the ending either, the first error is the one that explains why.
      await lease.end(toEnding(error)).catch(() => Promise.reject(error));
      if (!(error instanceof DissensusError)) throw error;
    }
    return store.run(id);
  });
}

async function loop<Scenario, State, E extends Event, S extends Step, Outcome>(
  lease: Lease,
  options: EngineOptions<Scenario, State, E, S, Outcome>,
  pause: Stop | undefined,
  failure: Stop | undefined,
): Promise<Outcome> {
  const { store, protocol } = options;
  // Every call in flight listens, and Node warns of a leak when one signal has more than ten listeners.
  const signal = AbortSignal.any(options.signal ? [options.signal] : []);
  setMaxListeners(0, signal);
  const budget = changedBudget(lease.run.budget, options.budget);
  if (options.budget) await lease.update({ budget });
  const health = openHealth(pause ?? failure);
  const ledger = openLedger(lease, budget, signal, options.onUsage);
  const calls = openCalls({ ...options, lease, signal, health, ledger });
  const journal = await openJournal(store, lease, protocol, options.onEvent);
  if (options.settings) await journal.reconfigure(options.settings);
  if (pause && protocol.resumed) {
    await journal.takeInbox();
    const events = protocol.resumed(pause, journal.state);
    if (events.length > 0) await journal.append([{ step: "@resumed", events }]);
  }

  let yieldAt = 0;
  for (;;) {
    if (performance.now() >= yieldAt) {
      await setImmediate();
      yieldAt = performance.now() + MILLISECONDS_BETWEEN_YIELDS;
    }
    await journal.takeInbox();
    const steps = protocol.next(journal.state);
    if (steps.length === 0) {
      if (options.needsWorkingModel) health.checkAtEnd();
      return protocol.outcome(journal.state);
    }
    throwIfInterrupted(signal);
    journal.claim(steps);
    const batch = (): Promise<Made[]> => runBatch(steps, protocol, journal, calls, signal);
    const made = await withinWindows(journal, calls.windows, () => withFallback(journal, calls.down, batch));
    // Before the batch is stored, so that a resumed run plays it again.
    if (options.needsWorkingModel) health.check();
    await journal.append(made);
  }
}
