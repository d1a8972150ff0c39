import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { Endpoint } from "../endpoint.js";
import type { HostedKind } from "../name.js";
import { Failure } from "./failure.js";

/** What every model at one address shares: a cap on requests in flight, and a cooldown. */
export interface Gate {
  /** Runs `request` in its turn. Throws a `Failure` rather than wait out a cooldown above `longestWait`. */
  pass<T>(request: () => Promise<T>, signal: AbortSignal, longestWait: number): Promise<T>;
  cool(milliseconds: number): void;
  narrow(): void;
  /** Notes an answer. A narrowed cap grows back slowly. */
  answered(): void;
  /** How many answers have come. After the first, a failure is an outage and not a mistake in the set-up. */
  answers(): number;
}

/** Ollama answers one request at a time unless it is set up otherwise. */
const CONCURRENCY: Readonly<Record<HostedKind, number>> = {
  openai: 8,
  anthropic: 8,
  google: 8,
  ollama: 1,
  "openai-compatible": 4,
};
const ANSWERS_PER_WIDENING = 20;

const shared = new Map<string, { readonly gate: Gate; users: number }>();

export function joinGate({ kind, url }: Endpoint): { readonly gate: Gate; leave(): void } {
  const name = `${kind} ${url}`;
  const entry = shared.get(name) ?? { gate: createGate(CONCURRENCY[kind]), users: 0 };
  shared.set(name, entry);
  entry.users++;
  return {
    gate: entry.gate,
    leave() {
      if (--entry.users === 0) shared.delete(name);
    },
  };
}

function createGate(most: number): Gate {
  const limit = pLimit(most);
  let coolUntil = 0;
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
          return request();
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
