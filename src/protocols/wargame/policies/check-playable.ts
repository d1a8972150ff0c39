import { DissensusError } from "../../../core/errors.js";
import { getModel, NO_MODEL, type Settings } from "../../../core/settings.js";
import { drawOutlook } from "../scenario/outlook.js";
import { listActions, type WargameScenario } from "../scenario/schema.js";
import { POLICIES } from "./index.js";
import { REPLY_TOKENS } from "./prompt-sections.js";

/** Refuses a game in which an actor would have nothing to choose by, or a prompt too long for its model. */
export function admitScenario(scenario: WargameScenario, settings: Settings): void {
  for (const team of scenario.teams) {
    const actions = listActions(scenario, team.name);
    for (const actor of scenario.actors.filter(({ name }) => team.members.includes(name))) {
      const model = getModel(settings, actor.name);
      const hasNumbers = team.objectives.some(({ measure }) => measure) || actor.scores || actor.concerns?.length;
      if (model === NO_MODEL && !hasNumbers && actions.length > 1) {
        throw new DissensusError(
          "input.baseline",
          `With no model, ${JSON.stringify(actor.name)} has nothing to choose by.`,
          'Give the team an objective with "raise" or "lower", give the actor "scores", or use a model.',
        );
      }
      const profile = settings.profiles[model];
      if (!profile) continue;
      const { window, latitude } = profile;
      const tokens = POLICIES[latitude].countPromptTokens(
        scenario,
        team,
        drawOutlook(actor, scenario, settings.seed),
        window,
      );
      if (tokens + REPLY_TOKENS <= window) continue;
      throw new DissensusError(
        "input.too-long",
        `The papers of ${JSON.stringify(actor.name)} take about ${Math.round(tokens)} tokens, and ${model} has room for ${window - REPLY_TOKENS}.`,
        "Shorten the card, give the team fewer actions, or use a model with a larger window.",
      );
    }
  }
}
