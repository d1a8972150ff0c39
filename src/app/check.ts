import type { Playable, Survey } from "../core/descriptor.js";
import type { Settings } from "../core/settings.js";
import { flagsPassed } from "../engine/budget.js";
import { parseName } from "../models/name.js";
import { estimateReasoning, readPrice } from "../models/open.js";
import { type CheckOptions, checkNumbers } from "./options.js";
import { admitPlayable } from "./play.js";
import { readPlayable } from "./run.js";
import { getAddress, isBaseline, listModels, newSettings } from "./settings.js";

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

export interface CheckResult {
  readonly title: string;
  readonly protocol: string;
  readonly models: readonly string[];
  readonly baseline: boolean;
  /** Whether the authored mandates let any package pass. Null when there are too many packages to tell, or none at all. */
  readonly dealPossible: boolean | null;
  readonly estimate: RunEstimate;
  /** What was found about the deal, what a model would fill in and which limits are tight, in words. */
  readonly summary: readonly string[];
}

/**
 * The embedded pace was measured with the default model on two cores, in a summit, where most of each prompt is a
 * reused prefix. The served one is an assumption.
 */
const PACE = {
  embedded: { secondsARequest: 0, inputPerSecond: 120, outputPerSecond: 12 },
  served: { secondsARequest: 0.5, inputPerSecond: 5000, outputPerSecond: 60 },
};

/** Validates a scenario and the models' names. It needs no key, and calls no model. */
export async function check(file: string, options: CheckOptions): Promise<CheckResult> {
  checkNumbers(options);
  return checkPlayable(await readPlayable(file, options), options);
}

export async function checkPlayable(playable: Playable, options: CheckOptions): Promise<CheckResult> {
  const settings = await newSettings(playable.seats, { ...options, skipKeyCheck: true });
  const descriptor = await admitPlayable(playable, settings);
  const survey = descriptor.survey(playable.scenario, settings);
  const estimate = await buildEstimate(survey, settings);
  const passed = flagsPassed(options, estimate);
  return {
    title: playable.title,
    protocol: playable.protocol,
    models: listModels(settings),
    baseline: isBaseline(settings),
    dealPossible: survey.dealPossible,
    estimate,
    summary: [
      ...survey.summary,
      ...describeModels(settings, options),
      ...(settings.warnings ?? []),
      ...passed.map((flag) => `The estimate is above ${flag}, so the run may pause.`),
    ],
  };
}

/** The reasoning effort that most requests get when --effort is not given. */
const USUAL_EFFORT = "low";

function describeModels({ profiles, effort }: Settings, { window: given }: CheckOptions): string[] {
  return Object.entries(profiles).flatMap(([model, { window }]) => {
    const { kind } = parseName(model);
    if (kind === "local") return [];
    const reasoning = estimateReasoning(model, effort ?? USUAL_EFFORT);
    const isAsked = given === undefined && (kind === "ollama" || kind === "openai-compatible");
    return [
      `${model} is given a window of ${window} tokens${isAsked ? ", unless its server states another when the run starts" : ""}.`,
      ...(reasoning > 0
        ? [`Its reasoning is counted as output, at an assumed ${reasoning} tokens a request. --effort changes that.`]
        : []),
    ];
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
    total.seconds += Math.round(
      requests * pace.secondsARequest +
        (inputTokens - cachedTokens) / pace.inputPerSecond +
        outputTokens / pace.outputPerSecond,
    );
    total.cost = total.cost === null || cost === null ? null : total.cost + cost;
  }
  return total;
}
