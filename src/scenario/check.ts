import { DissensusError } from "../core/errors.js";
import type { Latitude } from "../core/profile.js";
import type { ConferenceScenario } from "../protocols/conference/schema.js";
import { type Deals, dealsIn } from "./check/deals.js";
import { type Estimate, estimateRun } from "./check/estimate.js";
import { type Gaps, gapsIn, type HasModel } from "./derive/gaps.js";
import { quoted } from "./file/problem.js";

export interface ScenarioCheck {
  readonly deals: Deals;
  readonly gaps: Gaps;
  readonly estimates: Readonly<Record<Latitude, Estimate>>;
}

const MOST_NAMED = 5;

/** What can be known of a scenario without calling a model. */
export function checkScenario(scenario: ConferenceScenario, hasModel?: HasModel): ScenarioCheck {
  const gaps = gapsIn(scenario, hasModel);
  const estimates = { guided: estimateRun(scenario, gaps, "guided"), free: estimateRun(scenario, gaps, "free") };
  return { deals: dealsIn(scenario), gaps, estimates };
}

/** Refuses a scenario in which a seat without a model, by default every seat, would have something to derive. */
export function requireAuthored(scenario: ConferenceScenario, hasModel: HasModel = () => false): void {
  const topics = hasModel(scenario.chair.name) ? [] : gapsIn(scenario).options;
  const actors = scenario.actors
    .filter(({ name, positions = {}, scores }) => !hasModel(name) && !scores && Object.keys(positions).length === 0)
    .map(({ name }) => name);
  const lacks = [...named(topics, '"options"'), ...named(actors, '"positions" or "scores"')];
  if (lacks.length === 0) return;
  throw new DissensusError(
    "input.not-authored",
    `Without a model nothing can be derived, and ${lacks.join("; ")}.`,
    "Write them into the file, or run it with a model, such as --model local.",
  );
}

function named(names: readonly string[], missing: string): string[] {
  if (names.length === 0) return [];
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return [
    `${names.slice(0, MOST_NAMED).map(quoted).join(", ")}${more} ${names.length > 1 ? "have" : "has"} no ${missing}`,
  ];
}
