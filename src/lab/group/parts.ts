import { setMaxListeners } from "node:events";
import { DissensusError, Pause } from "../../core/errors.js";
import type { Logged } from "../../core/event.js";
import type { CallContext, Model } from "../../core/model.js";
import type { Protocol } from "../../core/protocol.js";
import type { Settings } from "../../core/settings.js";
import type { Lease, RunRecord, Stop, Store } from "../../core/store.js";
import { type Budget, NO_USAGE, type Usage } from "../../core/usage.js";
import { type BudgetLedger, changedBudget, openLedger, openSharedLedger } from "../../engine/budget.js";
import { createRun } from "../../engine/create.js";
import { openJournal } from "../../engine/journal.js";
import { holdLease, play } from "../../engine/play.js";
import { throwIfInterrupted } from "../../engine/stop.js";

/** Stored work that is made of runs, which share its budget: a study, a qualification or a sweep. */
export interface RunGroup {
  readonly store: Store;
  readonly id: string;
  /** Each limit given replaces the stored one; `Infinity` lifts it. */
  readonly budget?: Budget;
  /** Aborting pauses it. */
  readonly signal?: AbortSignal;
  readonly onUsage?: (usage: Usage) => void;
}

export interface GroupLease {
  readonly lease: Lease;
  readonly ledger: BudgetLedger;
  readonly signal: AbortSignal;
}

/** Works until it finishes, with the outcome that `work` gives, or pauses or fails. A finished one is left as it is. */
export function playUnderLease(
  group: RunGroup,
  spender: "run" | "study",
  work: (leased: GroupLease) => Promise<unknown>,
): Promise<RunRecord> {
  const { store, id, onUsage } = group;
  return holdLease(store, id, async (lease) => {
    const signal = AbortSignal.any(group.signal ? [group.signal] : []);
    setMaxListeners(0, signal);
    const budget = changedBudget(lease.run.budget, group.budget);
    await lease.update({ budget });
    const ledger = store.shared
      ? openSharedLedger(store.account(lease.run.id), signal, onUsage, spender)
      : openLedger(lease, budget, signal, onUsage, spender);
    return work({ lease, ledger, signal });
  });
}

/** Like `playUnderLease`, for a group whose own log holds only its plan and settings. Its results are read from its runs. */
export function playPlannedGroup(
  group: RunGroup & Pick<GroupResources, "models"> & { readonly settings: Settings },
  work: (group: GroupResources) => Promise<unknown>,
): Promise<RunRecord> {
  const { store, models, settings } = group;
  return playUnderLease(group, "run", async ({ lease, ledger, signal }) => {
    await (await openJournal(store, lease, { initial: () => null, fold() {} })).reconfigure(settings);
    return work({ store, study: lease.run, ledger, signal, models });
  });
}

/** What all the runs of a study, a sweep or a qualification share. */
export interface GroupResources {
  readonly store: Store;
  readonly study: Pick<RunRecord, "id" | "title">;
  readonly ledger: BudgetLedger;
  readonly signal: AbortSignal;
  /** Opens each model once for the whole study. */
  models(name: string, settings: Settings): Promise<Model>;
}

export interface WantedRun {
  /** Unique in the group. A stored run of this name is resumed, or left as it is if it has finished. */
  readonly name: string;
  readonly protocol: Protocol;
  readonly scenario: unknown;
  readonly settings: Settings;
  /** Pauses the study when the model mostly fails. */
  readonly needsWorkingModel?: boolean;
  /** Hears of each event, if the run is played in this process. */
  onEvent?(event: Logged, state: unknown): void;
}

/** Other processes, which play a study's runs and charge them to its account. They find a protocol by its name. */
export interface RemoteWorkers {
  /** How many runs keep them busy, which changes as workers come and go. */
  width(): number;
  /** Resolves when the stored run has stopped. */
  play(id: string, settings: Settings, signal: AbortSignal): Promise<RunRecord>;
}

/** Every request is charged to the study before it is charged to its own run. */
function chargeToGroup(model: Model, ledger: BudgetLedger): Model {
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
function deferWrites(lease: Lease): Lease {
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

export function toError({ code, reason, remedy }: Stop): DissensusError {
  return new DissensusError(code, reason, remedy);
}

/** Plays a stored run of a study in this process, until it stops. */
export function playHere(
  { store, ledger, signal, models }: Omit<GroupResources, "study">,
  id: string,
  { protocol, settings, needsWorkingModel, onEvent }: Omit<WantedRun, "name" | "scenario">,
): Promise<RunRecord> {
  const quick: Store = { ...store, lease: (run) => store.lease(run).then((lease) => lease && deferWrites(lease)) };
  return play({
    store: needsModel(settings) ? store : quick,
    id,
    protocol,
    settings,
    needsWorkingModel,
    onEvent,
    signal,
    models: async (model) => chargeToGroup(await models(model, settings), ledger),
  });
}

/** A run that needs no model ends sooner than it could be handed to a remote worker. */
export function needsModel({ profiles }: Settings): boolean {
  return Object.keys(profiles).length > 0;
}

/** Plays one of the study's runs until it finishes or fails. If it pauses, the pause is thrown, so that the group pauses too. */
export async function playPart(group: GroupResources, wanted: WantedRun, workers?: RemoteWorkers): Promise<RunRecord> {
  const { store, study, signal } = group;
  const { name, protocol, scenario, settings } = wanted;
  throwIfInterrupted(signal);
  const part = { of: study.id, name };
  const id = await createRun(store, { protocol, scenario, settings, title: study.title, part });
  const run = await (workers && needsModel(settings)
    ? workers.play(id, settings, signal)
    : playHere(group, id, wanted));
  if (!run.pause) return run;
  throwIfInterrupted(signal);
  throw new Pause(run.pause.code, run.pause.reason, run.pause.remedy);
}

/** Plays a run without which the group cannot go on, so its failure is thrown too. */
export async function finishPart(group: GroupResources, wanted: WantedRun): Promise<RunRecord> {
  const run = await playPart(group, wanted);
  if (run.failure) throw toError(run.failure);
  return run;
}
