import type { Survey } from "../../core/descriptor.js";
import type { Latitude } from "../../core/profile.js";
import { estimateTokens } from "../../core/usage.js";
import { countTokens, listPlacedPassages } from "../../mind/passages.js";
import { POLICIES } from "./policies/index.js";
import { OBJECTIONS_A_ROLE } from "./rules/rulings.js";
import { type DeliberationScenario, FEWEST_ROLES } from "./scenario/schema.js";

/** Tokens in a typical request. The guided input leaves out the prefixes that the embedded model has already read. */
const REQUEST = { guided: { input: 100, output: 25 }, free: { input: 500, output: 150 } };

export function buildEstimate(scenario: DeliberationScenario, latitude: Latitude): Survey["estimates"][Latitude] {
  const roles = scenario.size ?? Math.max(scenario.roles.length, FEWEST_ROLES);
  const text = countTokens(listPlacedPassages(scenario.documents));
  const guided = latitude === "guided";
  const { portionTokens } = POLICIES[latitude].review;
  const portions = text === 0 ? 0 : Math.max(Math.ceil(text / portionTokens), guided ? OBJECTIONS_A_ROLE : 1);
  const objections = scenario.rounds + (text === 0 ? 0 : roles * OBJECTIONS_A_ROLE);
  const reviews = roles * (portions * (guided ? 3 : 1) + Number(portions > 1));
  const rest = 1 + roles + scenario.rounds + (guided ? 5 + objections : 4);
  const shared = estimateTokens(scenario.question) + Math.min(text, portionTokens);
  const requests = reviews + rest;
  return {
    requests,
    inputTokens: requests * REQUEST[latitude].input + (guided ? text + shared : roles * text + rest * shared),
    outputTokens: requests * REQUEST[latitude].output,
  };
}
