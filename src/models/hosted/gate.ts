import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { type Revise, reviseInMemory } from "../../core/revise.js";
import type { Endpoint } from "../endpoint.js";
import { Failure } from "./failure.js";
import { type ProviderLimits, readLimits } from "./limits.js";
import { type RequestQueue, sendInTurn } from "./request-queue.js";

/** What every model at one address shares: a cap on requests in flight, a rate, and a cooldown. */
export interface RateGate {
  /** Runs `request` in its turn. Throws a `Failure` rather than wait out a cooldown above `longestWait`. */
  pass<T>(request: () => Promise<T>, signal: AbortSignal, longestWait: number): Promise<T>;
  cool(milliseconds: number): void;
  narrow(): void;
  /** Notes an answer. A narrowed cap grows back slowly. */
  answered(): void;
  /** How many answers have come. After the first, a failure is an outage and not a mistake in the set-up. */
  answers(): number;
}

const ANSWERS_PER_WIDENING = 20;

const shared = new Map<string, { readonly gate: RateGate; users: number }>();

let lineAt: ((name: string) => Revise<RequestQueue>) | undefined;

/** Makes the gates that open from now on keep their limits together with other processes, or again by themselves. */
export function shareGates(states: typeof lineAt): void {
  lineAt = states;
  for (const [name, { users }] of shared) if (users === 0) shared.delete(name);
}

export function joinGate({ kind, url }: Endpoint, atOnce?: number): { readonly gate: RateGate; leave(): void } {
  const name = `${kind} ${url}`;
  const entry = shared.get(name) ?? { gate: createGate(readLimits(kind, atOnce), lineAt?.(name)), users: 0 };
  shared.set(name, entry);
  entry.users++;
  return {
    gate: entry.gate,
    leave() {
      // Between its runs a worker remembers that the address has answered, and how much it takes.
      if (--entry.users === 0 && !lineAt) shared.delete(name);
    },
  };
}

function createGate({ concurrency: most, perMinute }: ProviderLimits, sharedLine?: Revise<RequestQueue>): RateGate {
  const limit = pLimit(most);
  const line = sharedLine ?? (perMinute === Infinity ? undefined : reviseInMemory<RequestQueue>({}));
  let coolUntil = 0;
  const terms = { perMinute, cap: () => limit.concurrency, coolUntil: () => coolUntil };
  let streak = 0;
  let answers = 0;

  async function cooledDown(signal: AbortSignal, longestWait: number): Promise<void> {
    for (let wait = coolUntil - Date.now(); wait > 0; wait = coolUntil - Date.now()) {
      if (wait > longestWait) throw new Failure("limited", "An earlier request met its rate limit.", { wait });
      // The spread keeps the waiting requests from all returning in the same instant.
      await sleep(wait * (1 + Math.random() / 4), undefined, { signal });
    }
  }

  return {
    pass(request, signal, longestWait) {
      return new Promise((resolve, reject) => {
        // Only a request still in the queue may be abandoned: one in flight must first settle what it used.
        const abandon = (): void => reject(signal.reason);
        signal.throwIfAborted();
        signal.addEventListener("abort", abandon, { once: true });
        limit(async () => {
          signal.removeEventListener("abort", abandon);
          signal.throwIfAborted();
          await cooledDown(signal, longestWait);
          return line ? sendInTurn(line, terms, request, signal, longestWait) : request();
        }).then(resolve, reject);
      });
    },
    cool(milliseconds) {
      coolUntil = Math.max(coolUntil, Date.now() + milliseconds);
    },
    narrow() {
      streak = 0;
      limit.concurrency = Math.ceil(limit.concurrency / 2);
    },
    answered() {
      answers++;
      if (++streak % ANSWERS_PER_WIDENING === 0) limit.concurrency = Math.min(most, limit.concurrency + 1);
    },
    answers: () => answers,
  };
}
