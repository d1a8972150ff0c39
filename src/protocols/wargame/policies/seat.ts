import { sum } from "../../../core/groups.js";
import type { Voice } from "../../../core/voice.js";
import type { Actor } from "../../../mind/actor.js";
import { catchUp } from "../../../mind/appraise.js";
import { getBeliefs } from "../../../mind/belief.js";
import { repeatsSecret } from "../../../mind/discretion.js";
import { computeCorrection } from "../../../mind/escalation.js";
import { type Memory, recall } from "../../../mind/memory.js";
import type { Mind } from "../../../mind/mind.js";
import type { Topic } from "../../../mind/topic.js";
import { addressSelf, type Mover } from "../moves/move.js";
import type {
  ActionClaim,
  Assessed,
  Order,
  Stood,
  WargameEvent,
  WargameLog,
  WargameRoundBegan,
  WeighedOrder,
} from "../rules/events.js";
import { buildChoices, buildTerm, findPoint, getTargets, listMenuTopics, type Menu, NO, YES } from "../rules/menu.js";
import { required, type TeamState, type Wargame } from "../rules/state.js";
import { buildValuation, computeExpectedWorth, type OrderValuation, weighOrder, weighTargets } from "../rules/worth.js";
import { type Action, isRedLine, ORDERS } from "../scenario/schema.js";
import { assess, assessPlan, type Planner } from "./assess.js";

/** How much value one unit of log-odds is worth when an actor chooses. */
export const LOG_ODDS = 0.2;

/** Points that an actor's own concern adds to an action, or takes from it. */
const CONCERN_POINTS = 3;

/** The least range of points that values are scaled to, so that a tiny difference does not look decisive. */
const LEAST_STAKE = 10;

const MEMORIES_RECALLED = 8;

/** One action on offer, as one actor sees it. */
export interface RatedAction {
  readonly action: Action;
  /** The action as an order against each of the targets that serve the team best. */
  readonly orders: readonly (WeighedOrder & { readonly order: Order })[];
  /** Above 0.5 the actor favours it; a difference of 1 is all but decisive. */
  readonly value: number;
  readonly forbidden: boolean;
}

/** A member of a team who has taken in what it heard, and is ready to choose. */
export interface MemberSeat extends Mover {
  readonly round: WargameRoundBegan;
  readonly valuation: OrderValuation;
  readonly prospects: readonly RatedAction[];
  readonly recalled: readonly Memory[];
  /** Every event that it may know. */
  readonly history: WargameLog;
  /** Its model was asked about the actions, and answered nothing. */
  readonly mute: boolean;
  /** The aim of its plan for the round, if its model made one. */
  readonly aim?: string;
  /** A probe asks where it stands, and a draw would pass for a change of mind. */
  readonly isProbed?: boolean;
  /** The events that getting ready adds to the log. */
  readonly events: readonly WargameEvent[];
}

/** The concerns that an actor may voice. */
export function listClaims(actor: Actor): ActionClaim[] {
  return listAllClaims(actor).filter(({ text }) => !repeatsSecret(text, actor.secrets));
}

function listAllClaims({ name, concerns = [] }: Actor): ActionClaim[] {
  return concerns.flatMap(({ id, text, for: pro, against }, at): ActionClaim[] => {
    const action = pro ?? against;
    const side = pro === undefined ? "against" : "for";
    return action === undefined ? [] : [{ id: `${name}/${id ?? at + 1}`, action, side, text }];
  });
}

/** What an action is worth to the actor itself, beyond what it does for the team. */
export function countOwnPoints(actor: Actor, action: string): number {
  const claims = listAllClaims(actor).filter((claim) => claim.action === action);
  const balance = sum(claims.map(({ side }) => (side === "for" ? 1 : -1)));
  return actor.scores?.[ORDERS]?.[action] ?? CONCERN_POINTS * Math.sign(balance);
}

/**
 * When one action is to be chosen, the best is 1 and the middle one 0, so that a ruinous option does not make the rest
 * look alike. Otherwise values lie about 0.5, which is doing without.
 */
function scalePoints({ ask }: Menu, points: readonly number[]): number[] {
  const [least, most] = [Math.min(...points), Math.max(...points)];
  const middle = points.toSorted((a, b) => b - a)[Math.floor(points.length / 2)] ?? least;
  if (ask === "one")
    return points.map((each) => Math.max(1 - (most - each) / Math.max(most - middle, LEAST_STAKE), -1));
  return points.map((each) => 0.5 + each / (2 * Math.max(most, -least, LEAST_STAKE)));
}

export function findTeamState(view: Wargame, actor: string): TeamState | undefined {
  return [...view.teamStates.values()].find(({ papers }) => papers.members.includes(actor));
}

/** The start of every turn: assess the actions once a round, appraise what has been heard, and recall. */
export async function prepareSeat(
  view: Wargame,
  name: string,
  voice: Voice | null,
  { asksLeans, appraises, plan }: { asksLeans: boolean; appraises: boolean; plan?: Planner } = {
    asksLeans: false,
    appraises: true,
  },
): Promise<MemberSeat> {
  const teamState = required(findTeamState(view, name), "team");
  const teamRound = required(teamState.teamRound, "round");
  const round = required(view.round, "round");
  const own = required(view.minds.get(name), "mind");
  const { menu, asked } = teamRound;
  const { actor } = own;

  const known = teamRound.assessed.get(name);
  async function ask(voice: Voice): Promise<Assessed> {
    const planned = await plan?.(actor, teamState, view, voice);
    if (planned !== undefined) return assessPlan(planned, actor, teamState, teamRound, voice);
    return assess(actor, teamState, teamRound, round.text ?? "", voice, asksLeans);
  }
  const assessed = known ?? (voice ? await ask(voice) : undefined);
  const valuation = buildValuation(teamState, asked.readings, assessed?.judged);
  // A lean already includes the model's judgement of the objectives, so it must not be counted again as points.
  const certain = asksLeans ? { ...valuation, judged: {} } : valuation;
  const offered = menu.actions.map((action) => {
    const all = weighTargets(valuation, action, getTargets(asked, action.id));
    const best = Math.max(...all.map(computeExpectedWorth));
    const orders = all.filter((each) => computeExpectedWorth(each) === best);
    const worth = orders[0] ? computeExpectedWorth(weighOrder(certain, action, orders[0].order)) : best;
    return { action, orders, points: worth + countOwnPoints(actor, action.id) };
  });

  const mostSevere = Math.max(0, ...menu.actions.map(({ severity }) => severity));
  const worths = scalePoints(
    menu,
    offered.map(({ points }) => points),
  );
  const firstValues = offered.map(({ action }, at) => {
    const lean = assessed?.leans[action.id];
    const corrected =
      voice && lean !== undefined ? lean + computeCorrection(voice.profile, action.severity, mostSevere) : 0;
    // On a topic of yes or no, raising yes also lowers no, so half the shift has the full effect.
    return (worths[at] ?? 0) + (LOG_ODDS * corrected) / (menu.ask === "one" ? 1 : 2);
  });

  const topics = listMenuTopics(menu);
  const focused = focusOnMenu(own, menu, firstValues);
  const caught = appraises ? await catchUp(focused, topics, voice) : { mind: focused, events: [] };
  const shifts = new Map(topics.map((topic) => [topic.id, buildShifts(caught.mind, topic, menu)]));
  const prospects = offered.map(({ action, orders }, at): RatedAction => {
    const { topic, option } = buildTerm(menu, action.id);
    const value = (firstValues[at] ?? 0) + (shifts.get(topic)?.[option] ?? 0);
    return { action, orders, value, forbidden: isRedLine(actor, action.id) };
  });
  const cue = { turn: menu.round, topic: topics[0]?.id ?? null, text: round.text ?? actor.stance };
  return {
    setting: required(view.setting, "setting"),
    round,
    teamState,
    teamRound,
    mind: { ...caught.mind, actor },
    valuation,
    prospects,
    recalled: recall(caught.mind, cue, MEMORIES_RECALLED),
    history: view.history,
    aim: assessed?.aim,
    mute: assessed?.mute ?? false,
    events: [...(assessed && !known ? [assessed] : []), ...caught.events],
  };
}

/** A copy of the mind whose scores and concerns are about this round's topics. */
function focusOnMenu(mind: Mind, menu: Menu, firstValues: readonly number[]): Mind {
  const scores: Record<string, Record<string, number>> = {};
  for (const [at, { id }] of menu.actions.entries()) {
    const { topic, option } = buildTerm(menu, id);
    const first = firstValues[at] ?? 0;
    scores[topic] = { ...scores[topic], [option]: first, ...(menu.ask === "any" ? { [NO]: 1 - first } : {}) };
  }
  const concerns = listClaims(mind.actor).flatMap((claim) => findPoint(menu, claim, mind.actor.name) ?? []);
  return { ...mind, actor: { ...mind.actor, scores }, concerns };
}

/** How far what the actor has heard moves each option from its first view. */
function buildShifts(mind: Mind, topic: Topic, { ask }: Menu): Record<string, number> {
  const [before, now] = [getBeliefs({ ...mind, pulls: {} }, topic), getBeliefs(mind, topic)];
  const shift = (option: string): number => (now[option] ?? 0) - (before[option] ?? 0);
  if (ask === "any") return { [YES]: (shift(YES) - shift(NO)) / 2, [NO]: 0 };
  return Object.fromEntries(Object.keys(topic.options).map((option) => [option, shift(option)]));
}

export function recordStandings(mover: Mover, standings: Stood["standings"]): Stood {
  return { type: "stood", ...addressSelf(mover), standings };
}

/** Where an actor stands when its orders are all that is known of its view. */
export function recordOrdersAsStandings(mover: Mover, orders: readonly Order[]): Stood {
  const choices = Object.entries(buildChoices(mover.teamRound.menu, orders));
  return recordStandings(mover, Object.fromEntries(choices.map(([topic, said]) => [topic, { said, held: said }])));
}
