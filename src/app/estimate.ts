import type { Survey } from "../core/descriptor.js";
import type { OnProgress } from "../core/model.js";
import type { Settings } from "../core/settings.js";
import { addWorkloads, type Workload } from "../core/workload.js";
import { parseName } from "../models/name.js";
import { estimateReasoning, readPrice } from "../models/open.js";
import { count, dollars } from "../report/prose.js";
import { getAddress, listModels } from "./settings.js";

/** A rough guess at a run that uses every round. `cost` is in US dollars, or null when a price is unknown. */
export interface RunEstimate {
  readonly requests: number;
  readonly inputTokens: number;
  /** The part of `inputTokens` that repeats a chat, and that a provider's cache is assumed to hold. */
  readonly cachedTokens: number;
  /** Includes what reasoning is assumed to take. */
  readonly outputTokens: number;
  readonly seconds: number;
  readonly cost: number | null;
}

/**
 * The embedded rates are llama.cpp's with the default model on two cores, from `bench/speed.ts`. The share of each
 * prompt that is a reused prefix is an assumption, as is the served pace.
 */
const PACE = {
  embedded: { secondsARequest: 0, inputPerSecond: 43, outputPerSecond: 12, reusedShare: 0.6 },
  served: { secondsARequest: 0.5, inputPerSecond: 5000, outputPerSecond: 60, reusedShare: 0 },
};

/** The reasoning effort that most requests get when --effort is not given. */
export const USUAL_EFFORT = "low";

/** Says how long a run on the embedded model will take, if that is minutes. */
export async function announceDuration(
  survey: () => Survey,
  settings: Settings,
  onProgress: OnProgress,
): Promise<void> {
  if (!listModels(settings).some((model) => parseName(model).kind === "local")) return;
  const minutes = Math.round((await buildEstimate(survey(), settings)).seconds / 60);
  if (minutes < 2) return;
  onProgress({
    task: `This takes roughly ${minutes} minutes at the default model's pace on two cores, after any download.`,
  });
}

/** Each model is charged with its seats' share of the run. */
export async function buildEstimate(
  { seated, estimates }: Pick<Survey, "seated" | "estimates">,
  settings: Settings,
): Promise<RunEstimate> {
  const total = { requests: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0, seconds: 0, cost: 0 as number | null };
  for (const [model, { latitude }] of Object.entries(settings.profiles)) {
    const share = seated.filter((each) => each === model).length / seated.length;
    if (share === 0) continue;
    const whole = estimates[latitude];
    const requests = Math.ceil(share * whole.requests);
    const inputTokens = Math.ceil(share * whole.inputTokens);
    const cachedTokens = Math.floor(share * (whole.cachedTokens ?? 0));
    const cacheWriteTokens = Math.floor(share * (whole.cacheWriteTokens ?? 0));
    const reasoning = requests * estimateReasoning(model, settings.effort ?? USUAL_EFFORT);
    const outputTokens = Math.ceil(share * whole.outputTokens) + reasoning;
    const pace = parseName(model).kind === "local" ? PACE.embedded : PACE.served;
    const cost = await readPrice(
      model,
      { requests, inputTokens, cachedTokens, cacheWriteTokens, outputTokens },
      { baseUrl: getAddress(settings, model) },
    );
    total.requests += requests;
    total.inputTokens += inputTokens;
    total.cachedTokens += cachedTokens;
    total.outputTokens += outputTokens;
    const reused = Math.max(cachedTokens, pace.reusedShare * inputTokens);
    total.seconds += Math.round(
      requests * pace.secondsARequest +
        (inputTokens - reused) / pace.inputPerSecond +
        outputTokens / pace.outputPerSecond,
    );
    total.cost = total.cost === null || cost === null ? null : total.cost + cost;
  }
  return total;
}

export function addEstimates(parts: readonly RunEstimate[]): RunEstimate {
  const total = (measure: keyof RunEstimate): number => parts.reduce((sum, part) => sum + (part[measure] ?? 0), 0);
  return {
    ...{ requests: total("requests"), inputTokens: total("inputTokens"), cachedTokens: total("cachedTokens") },
    ...{ outputTokens: total("outputTokens"), seconds: total("seconds") },
    cost: parts.some(({ cost }) => cost === null) ? null : total("cost"),
  };
}

/** One run of a scenario that has been filled in already. */
export function estimatePlay({ estimates, derivation }: Survey): Workload {
  return addWorkloads([estimates], [derivation, -1]);
}

/**
 * A free actor makes its moves with or without speeches. A guided one only answers questions, and fewer of them are
 * new to the cache with every run: in scripted studies, n runs asked 0 to 0.5 √n times what a spoken one does.
 */
export function estimateSilentRuns(spoken: Workload, runs: number): Workload {
  const total = addWorkloads([spoken, { free: runs, guided: 0.3 * Math.sqrt(runs) }]);
  // What a guided model has cached are the examples before its speeches.
  const { requests, inputTokens, cachedTokens = 0 } = total.guided;
  return { ...total, guided: { requests, inputTokens: inputTokens - cachedTokens, outputTokens: requests } };
}

export function describeAmounts({ requests, inputTokens, outputTokens, seconds, cost }: RunEstimate): string {
  const amounts = [
    count(requests, "request"),
    count(inputTokens + outputTokens, "token"),
    count(Math.ceil(seconds / 60), "minute"),
  ];
  return `roughly ${amounts.join(", ")}; cost ${dollars(cost)}`;
}
