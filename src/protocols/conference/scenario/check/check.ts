import { DissensusError } from "../../../../core/errors.js";
import type { Latitude } from "../../../../core/profile.js";
import { quoted } from "../../../../scenario/file/problem.js";
import { changed, getEnds } from "../../rules/briefs.js";
import type { Brief, ConferenceScenario } from "../../schema.js";
import { findGaps, type Gaps, type HasModel } from "../derive/gaps.js";
import { type Deals, findDeals } from "./deals.js";
import { estimateRun, type UsageEstimate } from "./estimate.js";

export interface ScenarioCheck {
  /** At ratification: after every inject, and with each drawn walk-away value at its lowest. */
  readonly deals: Deals;
  /** The same at the highest draws, if any is drawn. */
  readonly atHighest?: Deals;
  /** At the lowest draws before any news, if an inject changes a mandate. */
  readonly beforeNews?: Deals;
  readonly gaps: Gaps;
  readonly estimates: Readonly<Record<Latitude, UsageEstimate>>;
  readonly derivation: Readonly<Record<Latitude, UsageEstimate>>;
}

const MOST_NAMED = 5;

/** What can be known of a scenario without calling a model. */
export function checkScenario(scenario: ConferenceScenario, hasModel?: HasModel): ScenarioCheck {
  const gaps = findGaps(scenario, hasModel);
  const [guided, free] = [estimateRun(scenario, gaps, "guided"), estimateRun(scenario, gaps, "free")];
  const last = applyInjects(scenario);
  return {
    deals: findDeals(fixWalkAways(last, 0)),
    ...(last.actors.some(getEnds) && { atHighest: findDeals(fixWalkAways(last, 1)) }),
    ...(scenario.injects.some(({ set }) => set) && { beforeNews: findDeals(fixWalkAways(scenario, 0)) }),
    gaps,
    estimates: { guided: guided.whole, free: free.whole },
    derivation: { guided: guided.derivation, free: free.derivation },
  };
}

function applyInjects(scenario: ConferenceScenario): ConferenceScenario {
  const { agenda, topics, injects } = scenario;
  const place = (topic?: string): number =>
    agenda === "together" ? 0 : topics.findIndex(({ id }) => id === (topic ?? id));
  const inOrder = injects.toSorted((a, b) => place(a.topic) - place(b.topic) || a.round - b.round);
  const actors = scenario.actors.map((actor) =>
    inOrder.flatMap(({ set }) => set?.[actor.name] ?? []).reduce<Brief>(changed, actor),
  );
  return { ...scenario, actors };
}

function fixWalkAways(scenario: ConferenceScenario, end: 0 | 1): ConferenceScenario {
  const actors = scenario.actors.map((actor) => ({ ...actor, walkAway: getEnds(actor)?.[end] ?? actor.walkAway }));
  return { ...scenario, actors };
}

/** Refuses a scenario in which a seat without a model, by default every seat, would have something to derive. */
export function requireAuthored(scenario: ConferenceScenario, hasModel: HasModel = () => false): void {
  const open = hasModel(scenario.chair.name) ? [] : findGaps(scenario).options;
  const topics = scenario.topics.flatMap(({ id, question }) => (open.includes(id) ? question : []));
  const actors = scenario.actors
    .filter(({ name, positions = {}, scores }) => !hasModel(name) && !scores && Object.keys(positions).length === 0)
    .map(({ name }) => name);
  const lacks = [...describeLack(topics, '"options"'), ...describeLack(actors, '"positions" or "scores"')];
  if (lacks.length === 0) return;
  throw new DissensusError(
    "input.not-authored",
    `Without a model nothing can be derived, and ${lacks.join("; ")}.`,
    "Write them into the file, or run it with a model, such as --model local.",
  );
}

function describeLack(names: readonly string[], missing: string): string[] {
  if (names.length === 0) return [];
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return [
    `${names.slice(0, MOST_NAMED).map(quoted).join(", ")}${more} ${names.length > 1 ? "have" : "has"} no ${missing}`,
  ];
}
