/** What requests consumed. `inputTokens` includes `cachedTokens`; `cost` is in US dollars, or null when unknown. */
export interface Usage {
  readonly requests: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly cachedTokens: number;
  readonly cost: number | null;
  /** Some of the tokens were estimated, because a provider did not report them. */
  readonly estimated?: boolean;
}

export const NO_USAGE: Usage = { requests: 0, inputTokens: 0, outputTokens: 0, cachedTokens: 0, cost: 0 };

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    requests: a.requests + b.requests,
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    cachedTokens: a.cachedTokens + b.cachedTokens,
    cost: a.cost === null || b.cost === null ? null : a.cost + b.cost,
    ...(a.estimated || b.estimated ? { estimated: true } : {}),
  };
}

/** The most that a run may consume in all, over every resumption. */
export interface Budget {
  readonly maxRequests?: number;
  readonly maxTokens?: number;
  readonly maxCost?: number;
}

/** A cautious count without a tokenizer: three bytes a token overestimates English and suits other scripts. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3);
}
