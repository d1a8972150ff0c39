import { setMaxListeners } from "node:events";
import { DissensusError } from "../../core/errors.js";
import type { Settings } from "../../core/settings.js";
import type { Lease, RunRecord, Store } from "../../core/store.js";
import { tracer } from "../../core/tracer.js";
import type { Budget, Usage } from "../../core/usage.js";
import { type BudgetLedger, changedBudget, openLedger, openSharedLedger } from "../../engine/budget.js";
import { openJournal } from "../../engine/journal.js";
import { toEnding } from "../../engine/stop.js";
import type { GroupResources } from "./parts.js";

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
export async function playUnderLease(
  group: RunGroup,
  spender: "run" | "study",
  work: (leased: GroupLease) => Promise<unknown>,
): Promise<RunRecord> {
  const { store, id, onUsage } = group;
  const lease = await store.lease(id);
  if (!lease) return store.run(id);
  return tracer.sitting(lease.run, async () => {
    try {
      const signal = AbortSignal.any(group.signal ? [group.signal] : []);
      setMaxListeners(0, signal);
      const budget = changedBudget(lease.run.budget, group.budget);
      await lease.update({ budget });
      const ledger = store.shared
        ? openSharedLedger(store.account(lease.run.id), signal, onUsage, spender)
        : openLedger(lease, budget, signal, onUsage, spender);
      await lease.end({ status: "finished", outcome: await work({ lease, ledger, signal }) });
    } catch (error) {
      await lease.end(toEnding(error)).catch(() => Promise.reject(error));
      if (!(error instanceof DissensusError)) throw error;
    }
    return store.run(id);
  });
}

/** Like `underLease`, for a group whose own log holds only its plan and settings. Its results are read from its runs. */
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
