import { sum } from "../../core/groups.js";
import { type Call, sumUsage } from "../../core/store.js";

/** What some answers took. */
export interface Work {
  readonly requests: number;
  readonly tokens: number;
  readonly times: readonly Pick<Call, "startedAt" | "milliseconds">[];
}

/** A call that failed or was interrupted says nothing of what an answer takes. */
export function measureWork(calls: readonly Call[]): Work {
  const answered = calls.filter(({ reply }) => reply !== null);
  const { requests, inputTokens, outputTokens } = sumUsage(answered);
  const times = answered.map(({ startedAt, milliseconds }) => ({ startedAt, milliseconds }));
  return { requests, tokens: inputTokens + outputTokens, times };
}

export function addWork(works: readonly Work[]): Work {
  return {
    requests: sum(works.map(({ requests }) => requests)),
    tokens: sum(works.map(({ tokens }) => tokens)),
    times: works.flatMap(({ times }) => times),
  };
}
