import { sum } from "../../core/groups.js";
import { type Call, countSeconds, sumUsage } from "../../core/store.js";

/** What some answers took. */
export interface Work {
  readonly requests: number;
  readonly tokens: number;
  /** For how long any request was under way, in each run. */
  readonly seconds: number;
}

/** A call that failed or was interrupted says nothing of what an answer takes. */
export function measureWork(calls: readonly Call[]): Work {
  const answered = calls.filter(({ reply }) => reply !== null);
  const { requests, inputTokens, outputTokens } = sumUsage(answered);
  return { requests, tokens: inputTokens + outputTokens, seconds: countSeconds(answered) };
}

export function addWork(works: readonly Work[]): Work {
  return {
    requests: sum(works.map(({ requests }) => requests)),
    tokens: sum(works.map(({ tokens }) => tokens)),
    seconds: sum(works.map(({ seconds }) => seconds)),
  };
}
