import type { Cast, Role } from "../../../core/lens.js";
import type { Actor } from "../../../mind/actor.js";
import { asSentence, inSentence } from "../../../mind/text.js";
import { countOwnPoints } from "../policies/seat.js";
import { buildTerm, listMenuTopics, type Menu, NO } from "../rules/menu.js";
import { buildPapers } from "../rules/opening.js";
import { describeAction } from "../rules/words.js";
import { readVariables, updateWorld } from "../rules/world.js";
import { buildValuation, computeExpectedWorth, weighTargets } from "../rules/worth.js";
import { listActions, listTargets, ORDERS, type WargameScenario, type WargameTeam } from "../scenario/schema.js";

export const UNDECIDED = "no decisive ending";

/** Each team's decision in each round is a topic, and its talk is that topic's one round. */
export function buildCast(scenario: WargameScenario): Cast {
  const { title, situation, language, teams, rounds, actors, columns } = scenario;
  const menus = rounds.flatMap((round, at) =>
    teams.map(
      ({ name: team }): Menu => ({ ...round, team, round: at + 1, actions: listActions(scenario, team, round) }),
    ),
  );
  const roles = teams.flatMap((team) => {
    const points = computeStartingPoints(team, scenario);
    const own = menus.filter((menu) => menu.team === team.name);
    return actors
      .filter(({ name }) => team.members.includes(name))
      .map((actor) => getRole(actor, team, own, points, scenario));
  });
  return {
    title,
    situation,
    language,
    rounds: 1,
    topics: menus.flatMap(listMenuTopics),
    actors: roles,
    endings: [...scenario.endings.map(({ text }) => inSentence(text)), UNDECIDED],
    ...(columns && { columns }),
  };
}

/** What each of a team's actions is worth to it as the game starts, against its best target. */
function computeStartingPoints(team: WargameTeam, scenario: WargameScenario): Map<string, number> {
  const { variables, teams } = scenario;
  const papers = buildPapers(scenario, team);
  const readings = readVariables(team.name, variables, updateWorld(variables, {}, {}));
  const valuation = buildValuation({ ...papers, seen: new Map() }, readings);
  return new Map(
    papers.actions.map((action) => {
      const orders = weighTargets(valuation, action, listTargets(action, team.name, teams));
      return [action.id, Math.max(...orders.map(computeExpectedWorth))];
    }),
  );
}

function getRole(
  actor: Actor,
  team: WargameTeam,
  menus: readonly Menu[],
  points: ReadonlyMap<string, number>,
  { actions }: WargameScenario,
): Role {
  const { name, stance, style, concerns = [], secrets = [] } = actor;
  const redLines = actor.redLines?.[ORDERS] ?? [];
  const worth: Record<string, Record<string, number>> = {};
  const refuses: Record<string, string[]> = {};
  for (const menu of menus) {
    for (const { id } of menu.actions) {
      const { topic, option } = buildTerm(menu, id);
      const value = (points.get(id) ?? 0) + countOwnPoints(actor, id);
      worth[topic] = { ...worth[topic], [option]: value, ...(menu.ask === "any" ? { [NO]: 0 } : {}) };
      if (redLines.includes(id)) refuses[topic] = [...(refuses[topic] ?? []), option];
    }
  }
  const brief = [
    `You play for ${team.name}.`,
    ...(team.brief ? [asSentence(team.brief)] : []),
    ...team.objectives.map(({ text }) => `An objective: ${asSentence(text)}`),
    ...redLines.map((id) => `You would never ${describeAction(actions, id)}.`),
    ...concerns.map(({ text }) => asSentence(text)),
    ...secrets.map((secret) => `Never say this: ${asSentence(secret)}`),
  ];
  return { name, stance, ...(style ? { style } : {}), brief, worth, refuses };
}

/** Gives every member the card of its own team's first actor, since a card names that team's actions. */
export function buildTwins(scenario: WargameScenario): WargameScenario {
  const actors = scenario.actors.map((actor) => {
    const first = scenario.teams.find(({ members }) => members.includes(actor.name))?.members[0];
    const card = scenario.actors.find(({ name }) => name === first) ?? actor;
    return { ...card, name: actor.name, model: actor.model, trust: undefined };
  });
  return { ...scenario, actors, ...(scenario.draws && { draws: scenario.draws.filter(({ of }) => of === "team") }) };
}
