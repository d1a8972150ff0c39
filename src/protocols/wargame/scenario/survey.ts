import type { Survey } from "../../../core/descriptor.js";
import { getModel, type Settings } from "../../../core/settings.js";
import { estimateTokens } from "../../../core/usage.js";
import { count, list } from "../../../report/prose.js";
import { listActions, type WargameScenario } from "./schema.js";

const NAMES_SHOWN = 6;

/** Tokens in a typical question or speech. The guided input leaves out the prefixes that the model has already read. */
const GUIDED = { question: 80, speech: 150, reply: 45 };
const FREE = { rest: 1200, action: 40, reply: 220, ballots: 300, check: 400, heard: 80, longestChat: 15_000 };

function buildEstimates(scenario: WargameScenario): Survey["estimates"] {
  const guided = { requests: 0, inputTokens: 0, outputTokens: 0 };
  const free = { ...guided, cachedTokens: 0, cacheWriteTokens: 0 };
  for (const team of scenario.teams) {
    const { length: members } = team.members;
    const speeches = members > 1 ? members * scenario.talk : 0;
    const messages = Number(scenario.messages && scenario.teams.length > 1);
    const unmeasured = team.objectives.filter(({ measure }) => !measure).length;
    let chat = 0;
    for (const round of scenario.rounds) {
      const { length: actions } = listActions(scenario, team.name, round);
      const questions = members * actions + unmeasured * actions + (speeches + messages) * (members - 1) + messages;
      const plans = round.ask === "any" ? members : 0;
      const appraisals = Math.min(speeches + members, questions);
      guided.requests += members + 2 * plans + appraisals + speeches;
      guided.inputTokens += questions * GUIDED.question + speeches * GUIDED.speech;
      guided.outputTokens += (speeches + plans) * GUIDED.reply;

      const prompts = members * (speeches > 0 ? 2 : 1) + messages + speeches;
      const texts = [scenario.situation, team.brief, round.text].join(" ");
      const checks = speeches + messages;
      // A member's chat gains its own exchanges and what it hears, until it is summarised.
      const growth = (prompts / members) * FREE.reply + 2 * actions * FREE.action + checks * FREE.heard;
      const meanChat = Math.min(chat + growth / 2, FREE.longestChat);
      const system = estimateTokens(texts) + FREE.rest + actions * FREE.action;
      const inChats = Math.round(prompts * (system + meanChat));
      const written = Math.min(Math.round(members * (growth + (chat === 0 ? system : 0))), inChats);
      chat += growth;
      free.requests += prompts + checks + Number(unmeasured > 0) * members;
      free.inputTokens += inChats + checks * FREE.check;
      free.cachedTokens += inChats - written;
      free.cacheWriteTokens += written;
      free.outputTokens += prompts * FREE.reply + (speeches === 0 ? plans * FREE.ballots : 0);
    }
  }
  return { guided, free };
}

export function surveyScenario(scenario: WargameScenario, settings: Settings): Survey {
  const { teams, actors, rounds, actions, variables, injects } = scenario;
  const changed = new Set(
    [
      ...actions.flatMap((action) => [action.effects, action.failure, ...action.cases.map(({ effects }) => effects)]),
      ...injects.map(({ effects }) => effects),
    ]
      .flat()
      .map(({ variable }) => variable),
  );
  const findings = {
    "A model judges what serves some objectives, which have no measure, for": teams
      .filter(({ objectives }) => objectives.some(({ measure }) => !measure))
      .map(({ name }) => name),
    "Without objectives, the escalation filter can hold no order of": teams
      .filter(({ objectives }) => objectives.length === 0)
      .map(({ name }) => name),
    "No listed action or inject changes": [...new Set(variables.map(({ id }) => id))].filter((id) => !changed.has(id)),
    "No round offers": actions.flatMap(({ id }) =>
      rounds.some((round) => round.actions?.includes(id) ?? true) ? [] : id,
    ),
  };
  const sizes = [count(teams.length, "team"), count(actors.length, "actor"), count(actions.length, "action")];
  return {
    dealPossible: null,
    seated: actors.map(({ name }) => getModel(settings, name)),
    estimates: buildEstimates(scenario),
    summary: [
      `A wargame of ${list(sizes)}, in up to ${count(rounds.length, "round")}.`,
      ...Object.entries(findings).flatMap(([words, names]) =>
        names.length > 0 ? `${words} ${list(names, NAMES_SHOWN)}.` : [],
      ),
      ...(actions.some(({ severity }) => severity > 0)
        ? []
        : ["No action has a severity above 0, so none counts as escalation."]),
    ],
  };
}
