import { type Random, seeded } from "../../../core/random.js";
import { resolveTraits } from "../../../mind/traits.js";
import { drawOutlook } from "../scenario/outlook.js";
import { type Action, listActions, listTargets, type WargameScenario, type WargameTeam } from "../scenario/schema.js";
import type { ActionOffer, OrdersAsked, TeamFormed, WargameEvent, WargameSetting } from "./events.js";
import { required, type Wargame } from "./state.js";
import { combineEffects, type Facts, isMet, readVariables, resolveEffects, updateWorld } from "./world.js";

export function listMembers({ teams }: Pick<WargameSetting, "teams">, names: readonly string[]): string[] {
  return teams.filter(({ name }) => names.includes(name)).flatMap(({ members }) => members);
}

export function buildPapers({ actions, variables, rounds }: WargameScenario, team: WargameTeam): TeamFormed {
  const measures = team.objectives.map(({ measure }) => measure?.key);
  const isTheirs = ({ teams, visibility }: Action): boolean =>
    visibility === "public" && teams.some((name) => name !== team.name);
  const own = actions.filter(({ teams }) => teams.includes(team.name));
  const isOwn = (id: string): boolean => own.some((action) => action.id === id);
  return {
    type: "formed",
    audience: team.members,
    team: team.name,
    papers: team,
    actions: own,
    plan: rounds.map((round) => ({ ask: round.ask, most: round.most, actions: round.actions?.filter(isOwn) })),
    theirs: actions.filter(isTheirs),
    variables: variables
      .filter(({ key, seenBy }) => seenBy.includes(team.name) || measures.includes(key))
      .map(({ start: _start, seenBy: _seenBy, ...variable }) => variable),
  };
}

/** Deals out what everyone knows, each team's papers, each actor's card, and the umpire's tables. */
export function open(state: Wargame): WargameEvent[] {
  const scenario = required(state.scenario, "scenario");
  const { title, language, situation, closed, messages, actions, variables } = scenario;
  const umpire = scenario.umpire.name;
  const { off, seed } = required(state.settings, "settings");
  const teams = scenario.teams.map(({ name, stance, members }) => ({ name, stance, members }));
  const setting = { title, language, situation, closed, messages, umpire, teams, rounds: scenario.rounds.length };
  return [
    { type: "opened", audience: "all", setting },
    { type: "appointed", audience: [umpire], actions, variables },
    ...scenario.teams.map((team) => buildPapers(scenario, team)),
    ...scenario.actors.map(
      (actor) =>
        ({
          type: "briefed",
          audience: [actor.name],
          actor: actor.name,
          brief: drawOutlook(actor, scenario, seed),
          off,
        }) as const,
    ),
    { type: "moved", audience: [umpire], by: "start", world: updateWorld(variables, {}, {}) },
  ];
}

function listOffers({ teams }: WargameScenario, team: string, actions: readonly Action[], facts: Facts): ActionOffer[] {
  return actions.flatMap((action): ActionOffer[] => {
    const { id, once, when, targeted } = action;
    if (once && facts.ever.get(id)?.has(team)) return [];
    if (!targeted) return isMet(when, facts, { team }) ? [{ action: id, targets: [] }] : [];
    const targets = listTargets(action, team, teams).filter((target) => isMet(when, facts, { team, target }));
    return targets.length > 0 ? [{ action: id, targets }] : [];
  });
}

/** The assertive tend to speak first, and the leader listens before speaking. */
function drawSpeakingOrder(
  { talk, actors }: WargameScenario,
  { members, leader }: WargameTeam,
  seed: number,
): string[] {
  if (members.length < 2) return [];
  const others = actors.filter(({ name }) => members.includes(name) && name !== leader);
  const pass = (turn: number): string[] =>
    others
      .map((actor) => ({
        name: actor.name,
        bid: resolveTraits(actor).assertiveness + seeded(seed, actor.name, String(turn))(),
      }))
      .sort((a, b) => b.bid - a.bid)
      .map(({ name }) => name);
  return Array.from({ length: talk }, (_, turn) => [...pass(turn), leader]).flat();
}

/** Ends the game, or fires the injects that are due and puts the next round to each team. */
export function begin(state: Wargame, random: Random): WargameEvent[] {
  const scenario = required(state.scenario, "scenario");
  const { variables } = scenario;
  const played = state.round?.round ?? 0;
  const plan = scenario.rounds[played];
  const ending = played === 0 ? undefined : scenario.endings.find(({ when }) => isMet(when, state));
  if (ending || !plan) return [{ type: "ended", audience: "all", ending: ending?.text ?? null }];

  const round = played + 1;
  const due = scenario.injects
    .map((inject, at) => ({ ...inject, id: `inject/${at + 1}` }))
    .filter((inject) => !state.fired.has(inject.id) && (inject.round ?? round) === round && isMet(inject.when, state));
  const effects = due.flatMap((inject) => inject.effects);
  const world = updateWorld(variables, state.world, combineEffects(resolveEffects(effects), state.world));
  const seed = random();
  const asked = scenario.teams.map((team): OrdersAsked => {
    const offers = listOffers(scenario, team.name, listActions(scenario, team.name, plan), { ...state, world });
    return {
      type: "asked",
      audience: team.members,
      team: team.name,
      round,
      ask: plan.ask,
      most: plan.most,
      offers,
      readings: readVariables(team.name, variables, world),
      floor: offers.length === 0 ? [] : drawSpeakingOrder(scenario, team, seed),
    };
  });
  const news = due.map(
    ({ id, to, text, about }) =>
      ({ type: "injected", audience: listMembers(scenario, to), id, to, text, about }) as const,
  );
  return [
    { type: "round", audience: "all", round, title: plan.title, text: plan.text },
    ...(effects.length > 0 ? [{ type: "moved", audience: [scenario.umpire.name], by: "injects", world } as const] : []),
    ...asked,
    ...news,
  ];
}
