import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { DissensusError, Pause } from "../core/errors.js";
import type { CallContext } from "../core/model.js";
import { CLAIM_MILLISECONDS, RENEWAL_MILLISECONDS, type Revise, untilTick } from "../core/revise.js";
import type { Account, Lease } from "../core/store.js";
import { addUsage, type Budget, type Usage } from "../core/usage.js";
import { throwIfInterrupted } from "./stop.js";

interface Limit {
  readonly key: keyof Budget;
  readonly flag: string;
  /** Null when it cannot be known. */
  amount(usage: Usage): number | null;
  show(amount: number): string;
}

const LIMITS: readonly Limit[] = [
  {
    key: "maxRequests",
    flag: "--max-requests",
    amount: (usage) => usage.requests,
    show: (count) => `${count} ${count === 1 ? "request" : "requests"}`,
  },
  {
    key: "maxTokens",
    flag: "--max-tokens",
    amount: (usage) => usage.inputTokens + usage.outputTokens,
    show: (count) => `${count} ${count === 1 ? "token" : "tokens"}`,
  },
  { key: "maxCost", flag: "--max-cost", amount: (usage) => usage.cost, show: (cost) => `$${Number(cost.toFixed(6))}` },
];

/** Each limit in `changes` replaces the stored one, and `Infinity` lifts it. */
export function changedBudget(stored: Budget, changes: Budget = {}): Budget {
  const limits = LIMITS.map(({ key }) => [key, changes[key] ?? stored[key] ?? Infinity] as const);
  return Object.fromEntries(limits.filter(([, most]) => most !== Infinity));
}

function passes(limit: Limit, budget: Budget, usage: Usage): boolean {
  const most = budget[limit.key];
  return most !== undefined && !((limit.amount(usage) ?? Infinity) <= most);
}

/** What this usage has too much of, such as "requests". */
export function listPassedLimits(budget: Budget, usage: Usage): string[] {
  return LIMITS.filter((limit) => passes(limit, budget, usage)).map(({ flag }) => flag.replace("--max-", ""));
}

/** What a budget is the total of. */
type Spender = "run" | "study";

function refusal(limit: Limit, budget: Budget, spent: Usage, next: Usage, spender: Spender): DissensusError {
  const used = limit.amount(spent);
  const needed = limit.amount(next);
  if (used === null || needed === null) {
    return new DissensusError(
      "budget.unpriced",
      `${limit.flag} cannot be kept, because the price of a model that this ${spender} uses is unknown.`,
      "Run it with --max-tokens or --max-requests instead.",
    );
  }
  return new Pause(
    "budget.spent",
    `The ${spender} has used ${limit.show(used)} of its limit of ${limit.show(budget[limit.key] ?? 0)}, ` +
      `and its next call needs up to ${limit.show(needed)}.`,
    `Resume it with a higher ${limit.flag}. The limit is a total for the ${spender}, and counts what it has already used.`,
  );
}

export type BudgetLedger = Pick<CallContext, "reserve">;

/**
 * Keeps a run within its budget. The stored total includes every open reservation before its request is sent, so a
 * request lost in a crash stays charged at the most that it could have consumed.
 */
export function openLedger(
  lease: Lease,
  budget: Budget,
  signal: AbortSignal,
  onUsage?: (usage: Usage) => void,
  spender: Spender = "run",
): BudgetLedger {
  let spent = lease.run.usage;
  const open = new Set<Usage>();
  const waiting: (() => void)[] = [];
  let saving: Promise<unknown> = Promise.resolve();

  const total = (): Usage => [...open].reduce(addUsage, spent);

  /** One write at a time, so that an older total never replaces a newer one. */
  function save(): Promise<void> {
    const saved = saving.then(() => lease.update({ usage: total() }));
    saving = saved.catch(() => undefined);
    return saved;
  }

  function close(reservation: Usage): void {
    open.delete(reservation);
    for (const wake of waiting.splice(0)) wake();
  }

  return {
    async reserve(most) {
      for (;;) {
        throwIfInterrupted(signal);
        const passed = LIMITS.find((limit) => passes(limit, budget, addUsage(spent, most)));
        if (passed) throw refusal(passed, budget, spent, most, spender);
        if (!LIMITS.some((limit) => passes(limit, budget, addUsage(total(), most)))) break;
        // Only other reservations are in the way, and they usually consume less than they reserved.
        await new Promise<void>((wake) => waiting.push(wake));
      }
      const reservation = { ...most, estimated: true };
      open.add(reservation);
      try {
        await save();
      } catch (error) {
        close(reservation);
        throw error;
      }
      return async (used) => {
        spent = addUsage(spent, used);
        close(reservation);
        await save();
        onUsage?.(spent);
      };
    },
  };
}

/** A process that only froze may yet report what a request consumed. After this long nobody will. */
const FORGOTTEN_MILLISECONDS = 600_000;

/** Opens the reservation if it fits. One whose process has stopped renewing it counts as consumed in full. */
function tryToOpen(account: Account, id: string, most: Usage, spender: Spender): DissensusError | boolean {
  const { budget, open } = account;
  if (open[id]) return true;
  const now = Date.now();
  for (const [each, lost] of Object.entries(open)) {
    if (now - lost.until < FORGOTTEN_MILLISECONDS) continue;
    account.spent = addUsage(account.spent, lost.most);
    delete open[each];
  }
  const upTo = (time: number): Usage =>
    Object.values(open).reduce((sum, each) => (each.until < time ? addUsage(sum, each.most) : sum), account.spent);
  const passed = LIMITS.find((limit) => passes(limit, budget, addUsage(upTo(now), most)));
  if (passed) return refusal(passed, budget, upTo(now), most, spender);
  if (LIMITS.some((limit) => passes(limit, budget, addUsage(upTo(Infinity), most)))) return false;
  open[id] = { most: { ...most, estimated: true }, until: now + CLAIM_MILLISECONDS };
  return true;
}

/** Keeps the same promises as `openLedger`, for a budget that the runs of any number of processes draw on. */
export function openSharedLedger(
  revise: Revise<Account>,
  signal: AbortSignal,
  onUsage?: (usage: Usage) => void,
  spender: Spender = "study",
): BudgetLedger {
  return {
    async reserve(most) {
      const id = randomBytes(6).toString("base64url");
      for (;;) {
        throwIfInterrupted(signal);
        const opened = await revise((account) => tryToOpen(account, id, most, spender));
        if (opened instanceof DissensusError) throw opened;
        if (opened) break;
        await sleep(untilTick());
      }
      const renew = ({ open }: Account): void => {
        if (open[id]) open[id].until = Date.now() + CLAIM_MILLISECONDS;
      };
      const renewal = setInterval(() => revise(renew).catch(() => undefined), RENEWAL_MILLISECONDS).unref();
      return async (used) => {
        clearInterval(renewal);
        const spent = await revise((account) => {
          if (account.open[id]) account.spent = addUsage(account.spent, used);
          delete account.open[id];
          return account.spent;
        });
        onUsage?.(spent);
      };
    },
  };
}
