import { DissensusError, Pause } from "../../core/errors.js";
import type { Logged } from "../../core/event.js";
import type { CallContext, Model } from "../../core/model.js";
import type { Protocol } from "../../core/protocol.js";
import type { Settings } from "../../core/settings.js";
import type { Lease, RunRecord, Stop, Store } from "../../core/store.js";
import { NO_USAGE, type Usage } from "../../core/usage.js";
import type { Ledger } from "../../engine/budget.js";
import { createRun } from "../../engine/create.js";
import { play } from "../../engine/play.js";
import { throwIfInterrupted } from "../../engine/stop.js";

/** What all the runs of a study share. */
export interface Bench {
  readonly store: Store;
  readonly study: Pick<RunRecord, "id" | "title">;
  readonly ledger: Ledger;
  readonly signal: AbortSignal;
  /** Opens each model once for the whole study. */
  models(name: string, settings: Settings): Promise<Model>;
}

export interface Wanted {
  /** Unique in the study. A part that has it already is resumed, or left as it is if it has finished. */
  readonly name: string;
  readonly protocol: Protocol;
  readonly scenario: unknown;
  readonly settings: Settings;
}

/** Every request is charged to the study before it is charged to its own run. */
function charged(model: Model, ledger: Ledger): Model {
  async function through<T>(context: CallContext, call: (context: CallContext) => Promise<T>): Promise<T> {
    const open = new Map<(used: Usage) => Promise<void>, Usage>();
    const reserve: CallContext["reserve"] = async (most) => {
      const settleStudy = await ledger.reserve(most);
      const settleRun = await context.reserve(most).catch(async (error: unknown) => {
        await settleStudy(NO_USAGE);
        throw error;
      });
      open.set(settleStudy, most);
      return async (used) => {
        if (open.delete(settleStudy)) await settleStudy(used).finally(() => settleRun(used));
      };
    };
    // A reservation that the model left open is charged in full, or other runs would wait for it for ever.
    return call({ ...context, reserve }).finally(() =>
      Promise.all([...open].map(([settle, most]) => open.delete(settle) && settle({ ...most, estimated: true }))),
    );
  }
  return {
    say: (request, context) => through(context, (own) => model.say(request, own)),
    weigh: (questions, context) => through(context, (own) => model.weigh(questions, own)),
    close: async () => {},
  };
}

/** Writes a run's events when it stops. With no model, playing it again after a crash costs less than these writes. */
function writtenOnce(lease: Lease): Lease {
  const events: Logged[] = [];
  return {
    ...lease,
    append: async (batch) => void events.push(...batch),
    inbox: async () => [],
    async end(ending) {
      await lease.append(events.splice(0));
      await lease.end(ending);
    },
  };
}

export function errorOf({ code, reason, remedy }: Stop): DissensusError {
  return new DissensusError(code, reason, remedy);
}

/** Plays one of the study's runs until it finishes or fails. Its pause is the study's, and is thrown. */
export async function playPart(bench: Bench, { name, protocol, scenario, settings }: Wanted): Promise<RunRecord> {
  const { store, study, ledger, signal } = bench;
  throwIfInterrupted(signal);
  const part = { of: study.id, name };
  const id = await createRun(store, { protocol, scenario, settings, title: study.title, part });
  const quick: Store = { ...store, lease: (run) => store.lease(run).then((lease) => lease && writtenOnce(lease)) };
  const run = await play({
    store: Object.keys(settings.profiles).length === 0 ? quick : store,
    id,
    protocol,
    settings,
    signal,
    models: async (model) => charged(await bench.models(model, settings), ledger),
  });
  if (!run.pause) return run;
  throwIfInterrupted(signal);
  throw new Pause(run.pause.code, run.pause.reason, run.pause.remedy);
}
