import type { Descriptor } from "../../core/descriptor.js";
import { DissensusError } from "../../core/errors.js";
import { getModel, NO_MODEL, type Settings } from "../../core/settings.js";
import { estimateTokens } from "../../core/usage.js";
import { wargameLens } from "./lens/lens.js";
import { REPLY_TOKENS, SHARES } from "./policies/free/prompt.js";
import { type WargameOutcome, type WargameStep, wargame } from "./protocol.js";
import { WARGAME_FILES, wargameDeliverables, wargameSummary } from "./report/deliverables.js";
import { listHeldOrders } from "./report/held.js";
import { listPassages } from "./report/transcript.js";
import type { WargameEvent } from "./rules/events.js";
import type { Wargame } from "./rules/state.js";
import { wargameFormat } from "./scenario/format.js";
import { listActions, type WargameScenario } from "./scenario/schema.js";
import { surveyScenario } from "./scenario/survey.js";
import { wargameBoards } from "./view.js";

/** What the odds and effects add to an action's line in a prompt. */
const TOKENS_AN_ACTION = 25;

export const wargameDescriptor: Descriptor<
  WargameScenario,
  Wargame,
  WargameEvent,
  WargameStep,
  WargameOutcome,
  WargameScenario
> = {
  protocol: wargame,
  format: wargameFormat,
  view: wargameBoards,
  lens: wargameLens,
  files: WARGAME_FILES,
  async prepare(scenario) {
    const { protocol, title, actors, umpire } = scenario;
    const seats = [...actors, umpire].flatMap(({ name, model }) =>
      model === undefined ? [] : [{ actor: name, model }],
    );
    return { protocol, title, scenario, seats };
  },
  places: ({ actors, umpire }) => [...actors, umpire].map(({ name }) => name),
  survey: surveyScenario,
  admit({ scenario }, settings) {
    if (scenario) admit(scenario, settings);
  },
  held: listHeldOrders,
  lines: listPassages,
  stage: ({ round, setting }) => (round ? `Round ${round.round} of ${setting?.rounds}` : "Briefing the teams"),
  deliverables: wargameDeliverables,
  summary: wargameSummary,
};

function admit(scenario: WargameScenario, settings: Settings): void {
  for (const team of scenario.teams) {
    const actions = listActions(scenario, team.name);
    for (const actor of scenario.actors.filter(({ name }) => team.members.includes(name))) {
      const model = getModel(settings, actor.name);
      const guided = team.objectives.some(({ measure }) => measure) || actor.scores || actor.concerns?.length;
      if (model === NO_MODEL && !guided && actions.length > 1) {
        throw new DissensusError(
          "input.baseline",
          `With no model, ${JSON.stringify(actor.name)} has nothing to choose by.`,
          'Give its team an objective with "raise" or "lower", give it "scores", or use a model.',
        );
      }
      const profile = settings.profiles[model];
      if (!profile) continue;
      const { window, latitude } = profile;
      const inPassages = (text = "", share = 1): number => Math.min(estimateTokens(text), window * share);
      const whole = [
        actor,
        team.objectives,
        scenario.teams.map(({ stance }) => stance),
        actions.map(({ text }) => text),
      ];
      const tokens =
        latitude === "guided"
          ? inPassages(actor.stance) + Math.max(...actions.map(({ text }) => inPassages(text)))
          : estimateTokens(JSON.stringify(whole)) +
            TOKENS_AN_ACTION * actions.length +
            inPassages(scenario.situation, SHARES.situation) +
            inPassages(team.brief, SHARES.brief) +
            Math.max(...scenario.rounds.map(({ text }) => inPassages(text, SHARES.round)));
      if (tokens + REPLY_TOKENS <= window) continue;
      throw new DissensusError(
        "input.too-long",
        `The papers of ${JSON.stringify(actor.name)} take about ${Math.round(tokens)} tokens, and ${model} has room for ${window - REPLY_TOKENS}.`,
        "Shorten its card, give its team fewer actions, or use a model with a larger window.",
      );
    }
  }
}
