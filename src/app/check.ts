import { modelOf, type Settings } from "../core/settings.js";
import { parseName } from "../models/name.js";
import { priceOf } from "../models/open.js";
import { checkScenario, requireAuthored, type ScenarioCheck } from "../scenario/check.js";
import { readScenario, type Scenario } from "../scenario/read.js";
import type { CheckOptions } from "./options.js";
import { seatsOf } from "./run.js";
import { addressOf, hasModelIn, isBaseline, modelsOf, newSettings } from "./settings.js";

/** A rough guess at a run that uses every round. `cost` is in US dollars, or null when a price is unknown. */
export interface RunEstimate {
  readonly requests: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly seconds: number;
  readonly cost: number | null;
}

export interface CheckResult {
  readonly title: string;
  readonly protocol: string;
  readonly models: readonly string[];
  readonly baseline: boolean;
  /** Whether the authored mandates let any package pass. Null when there are too many packages to tell. */
  readonly dealPossible: boolean | null;
  readonly estimate: RunEstimate;
  /** What was found about the deal, and what a model would fill in, in words. */
  readonly summary: readonly string[];
}

/** The embedded pace was measured with the default model on two cores; the served one is an assumption. */
const PACE = {
  embedded: { secondsARequest: 0, inputPerSecond: 37, outputPerSecond: 9 },
  served: { secondsARequest: 0.5, inputPerSecond: 5000, outputPerSecond: 60 },
};

const NAMES_SHOWN = 6;

/** Validates a scenario and the models' names. It needs no key, and calls no model. */
export async function check(file: string, options: CheckOptions): Promise<CheckResult> {
  const scenario = await readScenario(file, { variant: options.variant });
  const settings = await newSettings(seatsOf(scenario), { ...options, skipKeyCheck: true });
  requireAuthored(scenario, hasModelIn(settings));
  const found = checkScenario(scenario, hasModelIn(settings));
  return {
    title: scenario.title,
    protocol: scenario.protocol,
    models: modelsOf(settings),
    baseline: isBaseline(settings),
    dealPossible: found.deals.possible,
    estimate: await estimateOf(scenario, found, settings),
    summary: [...dealLines(scenario, found), ...gapLines(found)],
  };
}

/** Each model is charged with its seats' share of the run. */
async function estimateOf(scenario: Scenario, found: ScenarioCheck, settings: Settings): Promise<RunEstimate> {
  const seated = [...scenario.actors, scenario.chair].map(({ name }) => modelOf(settings, name));
  const total = { requests: 0, inputTokens: 0, outputTokens: 0, seconds: 0, cost: 0 as number | null };
  for (const [model, { latitude }] of Object.entries(settings.profiles)) {
    const share = seated.filter((each) => each === model).length / seated.length;
    if (share === 0) continue;
    const whole = found.estimates[latitude];
    const requests = Math.ceil(share * whole.requests);
    const inputTokens = Math.ceil(share * whole.inputTokens);
    const outputTokens = Math.ceil(share * whole.outputTokens);
    const pace = parseName(model).kind === "local" ? PACE.embedded : PACE.served;
    const cost = await priceOf(model, { requests, inputTokens, outputTokens }, { baseUrl: addressOf(settings, model) });
    total.requests += requests;
    total.inputTokens += inputTokens;
    total.outputTokens += outputTokens;
    total.seconds += Math.round(
      requests * pace.secondsARequest + inputTokens / pace.inputPerSecond + outputTokens / pace.outputPerSecond,
    );
    total.cost = total.cost === null || cost === null ? null : total.cost + cost;
  }
  return total;
}

function named(names: readonly string[]): string {
  const more = names.length > NAMES_SHOWN ? [`${names.length - NAMES_SHOWN} more`] : [];
  return new Intl.ListFormat("en-GB").format([...names.slice(0, NAMES_SHOWN), ...more]);
}

function dealLines({ actors, topics }: Scenario, { deals }: ScenarioCheck): string[] {
  const { possible, counts, example, neverSign } = deals;
  if (possible === null) return ["Cannot tell whether a deal is possible: a search of the packages found none."];
  const stuck = neverSign.length > 0 ? [`No package is good enough for ${named(neverSign)}.`] : [];
  if (!possible) return ["No deal is possible: no package meets enough walk-away values and red lines.", ...stuck];
  if (actors.every(({ walkAway, redLines }) => walkAway === undefined && redLines === undefined)) {
    return ["A deal is possible: no actor has a walk-away value or a red line."];
  }
  const tally = counts
    ? `: ${counts.passing} of ${counts.packages} packages pass, ${counts.unanimous} unanimously`
    : "";
  const terms = topics.flatMap(({ id, options }) => options[example?.package[id] ?? ""] ?? []);
  return [
    `A deal is possible${tally}.`,
    ...(terms.length > 0 ? [`${example?.accepted.length} of ${actors.length} could sign this one:`] : []),
    ...terms.map((words) => `  - ${words}`),
    ...stuck,
  ];
}

function gapLines({ gaps }: ScenarioCheck): string[] {
  const parts = {
    "the options on": gaps.options,
    "the positions of": gaps.actors.filter(({ positions }) => positions.length > 0).map(({ name }) => name),
    "the scores of": gaps.actors.filter(({ scores }) => scores).map(({ name }) => name),
    "the concerns of": gaps.actors.filter(({ concerns }) => concerns).map(({ name }) => name),
  };
  return Object.entries(parts).flatMap(([part, names]) =>
    names.length > 0 ? [`A model will fill in ${part} ${named(names)}.`] : [],
  );
}
