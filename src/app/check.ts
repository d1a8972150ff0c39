import type { Playable } from "../core/descriptor.js";
import type { Settings } from "../core/settings.js";
import { addWorkloads } from "../core/workload.js";
import { listPassedLimits } from "../engine/budget.js";
import { parseName } from "../models/name.js";
import { estimateReasoning } from "../models/open.js";
import { estimateCoach } from "./coach/estimate.js";
import { getDescriptor } from "./descriptors.js";
import { buildEstimate, type RunEstimate, USUAL_EFFORT } from "./estimate.js";
import { type CheckOptions, checkNumbers } from "./options.js";
import { admitPlayable } from "./play.js";
import { readPlayable } from "./run.js";
import { isBaseline, listModels, newSettings } from "./settings.js";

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

/** Validates a scenario and the models' names. It needs no key, and calls no model. */
export async function check(file: string, options: CheckOptions): Promise<CheckResult> {
  checkNumbers(options);
  return checkPlayable(await readPlayable(file, options), options);
}

export async function checkPlayable(playable: Playable, options: CheckOptions): Promise<CheckResult> {
  const { needsChallenger = false } = await getDescriptor(playable.protocol);
  const settings = await newSettings(playable.seats, { ...options, skipKeyCheck: true, needsChallenger });
  const descriptor = await admitPlayable(playable, settings);
  const survey = descriptor.survey(playable.scenario, settings);
  const coach = settings.people && descriptor.coach && estimateCoach(survey);
  const estimates = addWorkloads([survey.estimates], [coach, settings.people?.length]);
  const estimate = await buildEstimate({ ...survey, estimates }, settings);
  const passed = listPassedLimits(options, estimate);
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
      ...passed.map((limit) => `The estimate is above the limit on ${limit}, so the run may pause.`),
    ],
  };
}

function describeModels({ profiles, effort }: Settings, { window: given }: CheckOptions): string[] {
  return Object.entries(profiles).flatMap(([model, { window }]) => {
    const { kind } = parseName(model);
    if (kind === "local") return [];
    const reasoning = estimateReasoning(model, effort ?? USUAL_EFFORT);
    const isAsked = given === undefined && (kind === "ollama" || kind === "openai-compatible");
    return [
      `${model} is given a window of ${window} tokens${isAsked ? ", unless its server states another when the run starts" : ""}.`,
      ...(reasoning > 0
        ? [
            `Its reasoning is counted as output, at an assumed ${reasoning} tokens a request. That depends on the effort.`,
          ]
        : []),
    ];
  });
}
