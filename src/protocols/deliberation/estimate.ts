import type { Survey } from "../../core/descriptor.js";
import { estimateTokens } from "../../core/usage.js";
import { countTokens, listPlacedPassages } from "../../mind/passages.js";
import { freePolicy } from "./policies/free/index.js";
import { guidedPolicy } from "./policies/guided/index.js";
import type { DeliberationPolicy } from "./policies/policy.js";
import { type DeliberationScenario, FEWEST_ROLES } from "./scenario/schema.js";

export function buildEstimates(scenario: DeliberationScenario): Survey["estimates"] {
  const { rounds } = scenario;
  const roles = scenario.size ?? Math.max(scenario.roles.length, FEWEST_ROLES);
  const text = countTokens(listPlacedPassages(scenario.documents));
  const question = estimateTokens(scenario.question);
  const estimate = (policy: DeliberationPolicy) => {
    const { portionTokens } = policy.review;
    const shared = question + Math.min(text, portionTokens);
    return policy.estimate({ roles, rounds, text, shared, portions: Math.ceil(text / portionTokens) });
  };
  return { guided: estimate(guidedPolicy), free: estimate(freePolicy) };
}
