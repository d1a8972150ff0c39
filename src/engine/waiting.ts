import { setTimeout as sleep } from "node:timers/promises";
import { DissensusError } from "../core/errors.js";
import type { Event } from "../core/event.js";
import { own } from "../core/groups.js";
import type { Model } from "../core/model.js";
import { NO_MODEL, type Settings } from "../core/settings.js";
import type { Lease, RunRecord, Store } from "../core/store.js";
import type { Usage } from "../core/usage.js";
import type { Voice } from "../core/voice.js";
import { openLedger } from "./budget.js";
import { type CallLine, openCalls } from "./calls.js";
import { openHealth } from "./health.js";
import { createVoice } from "./voice.js";

/** A run that waits for a person, and what a call on their behalf needs. */
export interface WaitingRun {
  readonly store: Store;
  readonly id: string;
  readonly models: (name: string) => Promise<Model>;
  readonly signal?: AbortSignal;
  readonly onUsage?: (usage: Usage) => void;
}

const MILLISECONDS_BETWEEN_LOOKS = 100;
const LONGEST_WAIT_MILLISECONDS = 120_000;

/** Others in a person's batch may still be acting, or another person's words being read. Gives the run as it then stands. */
export async function waitWhilePlayed(store: Store, id: string): Promise<RunRecord> {
  for (let waited = 0; ; waited += MILLISECONDS_BETWEEN_LOOKS) {
    const run = await store.run(id);
    if (run.status !== "running" || waited >= LONGEST_WAIT_MILLISECONDS) return run;
    await sleep(MILLISECONDS_BETWEEN_LOOKS);
  }
}

/** Works as the run's one writer, and leaves it stopped as it was. */
async function withLease<T>(store: Store, id: string, work: (lease: Lease) => Promise<T>): Promise<T> {
  const { pause, failure } = await waitWhilePlayed(store, id);
  const ending = pause ? ({ status: "paused", pause } as const) : failure && ({ status: "failed", failure } as const);
  if (!ending) throw new DissensusError("run.not-your-turn", "The run is not waiting for you.", "Try again shortly.");
  const lease = await store.lease(id).catch((error: unknown) => {
    if (error instanceof DissensusError && error.code === "run.busy") return null;
    throw error;
  });
  return lease ? work(lease).finally(() => lease.end(ending)) : withLease(store, id, work);
}

/** Appends at once, where the inbox would keep the event until the run plays on. */
export function appendWhileWaiting({ store, id }: WaitingRun, event: Event): Promise<void> {
  return withLease(store, id, async (lease) => {
    await lease.append([{ seq: (await store.log(id)).length, step: "@seat", ...event }]);
  });
}

/** The run's model, for a person's sake. Its calls draw on the run's budget, and are recorded and replayed under `step`. */
export function createWaitingVoice(
  run: WaitingRun,
  caller: { readonly step: string; readonly actor: string; readonly settings: Settings },
  onCall?: () => void,
): Voice | null {
  const { store, id, signal = new AbortController().signal } = run;
  const { model, profiles } = caller.settings;
  const profile = own(profiles, model);
  if (model === NO_MODEL || !profile) return null;

  function call<T>(make: (line: CallLine) => Promise<T>): Promise<T> {
    onCall?.();
    return withLease(store, id, (lease) => {
      const ledger = openLedger(lease, lease.run.budget, signal, run.onUsage);
      const calls = openCalls({ ...run, lease, ledger, signal, health: openHealth(undefined) });
      return make(calls.line({ ...caller, model }, []));
    });
  }
  return createVoice({
    profile,
    say: (...request) => call((line) => line.say(...request)),
    weigh: (...request) => call((line) => line.weigh(...request)),
  });
}
