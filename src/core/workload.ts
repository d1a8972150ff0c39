import type { Latitude } from "./profile.js";
import type { Usage } from "./usage.js";

type Amounts = Pick<Usage, "requests" | "inputTokens" | "outputTokens"> &
  Partial<Pick<Usage, "cachedTokens" | "cacheWriteTokens">>;

/** What some work is expected to ask of models, were every seat of one latitude or the other. */
export type Workload = Readonly<Record<Latitude, Amounts>>;

const MEASURES = ["requests", "inputTokens", "outputTokens", "cachedTokens", "cacheWriteTokens"] as const;

/** So many requests, of so many tokens in and out each. */
export function repeatRequest(requests: number, input: number, output: number): Amounts {
  return { requests, inputTokens: requests * input, outputTokens: requests * output };
}

export function buildWorkload(count: (latitude: Latitude) => Amounts): Workload {
  return { guided: count("guided"), free: count("free") };
}

/** How many times some work is done, which may depend on the latitude. */
type Repeated = readonly [work: Workload | undefined, times?: number | Readonly<Record<Latitude, number>>];

export function addWorkloads(...parts: readonly Repeated[]): Workload {
  return buildWorkload((latitude) => {
    const total = { requests: 0, inputTokens: 0, outputTokens: 0, cachedTokens: 0, cacheWriteTokens: 0 };
    for (const [work, times = 1] of parts) {
      const factor = typeof times === "number" ? times : times[latitude];
      for (const measure of MEASURES) total[measure] += factor * (work?.[latitude][measure] ?? 0);
    }
    return total;
  });
}
