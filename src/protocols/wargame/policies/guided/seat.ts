import { sum } from "../../../../core/groups.js";
import type { Standing } from "../../../../core/lens.js";
import type { Voice } from "../../../../core/protocol.js";
import type { Actor } from "../../../../mind/actor.js";
import { catchUp } from "../../../../mind/appraise.js";
import { getBeliefs } from "../../../../mind/belief.js";
import { repeatsSecret } from "../../../../mind/discretion.js";
import { computeCorrection } from "../../../../mind/escalation.js";
import { type Memory, recall } from "../../../../mind/memory.js";
import type { Mind } from "../../../../mind/mind.js";
import type { Topic } from "../../../../mind/topic.js";
import type { ActionClaim, Began, Order, Stood, WargameEvent, WargameSetting, Weighed } from "../../rules/events.js";
import { buildOrder, buildTerm, findPoint, listMenuTopics, type Menu, NO, YES } from "../../rules/menu.js";
import { required, type TeamRound, type TeamState, type Wargame } from "../../rules/state.js";
import { computeExpectedWorth, computeWorths, type Reckoning, weigh } from "../../rules/worth.js";
import { type Action, ORDERS } from "../../scenario/schema.js";
import { assess } from "./assess.js";

/** The value of one unit of log-odds, as the mind's choice counts it. */
const LOG_ODDS = 0.2;

/** Points that an actor's own concern adds to an action, or takes from it. */
const CONCERN_POINTS = 3;

/** Differences smaller than this many points are never treated as all that is at stake. */
const LEAST_STAKE = 10;

const MEMORIES_RECALLED = 8;

/** One action on offer, as one actor sees it. */
export interface Prospect {
  readonly action: Action;
  /** Against each of the targets that serve the team best. */
  readonly orders: readonly (Weighed & { readonly order: Order })[];
  /** Above 0.5 the actor favours it; a difference of 1 is all but decisive. */
  readonly value: number;
  readonly forbidden: boolean;
}

/** An actor that has caught up, and is ready to choose. */
export interface MemberSeat {
  readonly setting: WargameSetting;
  readonly round: Began;
  readonly desk: TeamState;
  readonly sitting: TeamRound;
  readonly mind: Mind;
  readonly reckoning: Reckoning;
  readonly prospects: readonly Prospect[];
  readonly recalled: readonly Memory[];
  /** Its model was asked about the actions, and answered nothing. */
  readonly mute: boolean;
  /** What catching up added to the log. */
  readonly events: readonly WargameEvent[];
}

/** The concerns that an actor may voice. */
export function listClaims(actor: Actor): ActionClaim[] {
  return allClaims(actor).filter(({ text }) => !repeatsSecret(text, actor.secrets));
}

function allClaims({ name, concerns = [] }: Actor): ActionClaim[] {
  return concerns.flatMap(({ id, text, for: pro, against }, at): ActionClaim[] => {
    const action = pro ?? against;
    const side = pro === undefined ? "against" : "for";
    return action === undefined ? [] : [{ id: `${name}/${id ?? at + 1}`, action, side, text }];
  });
}

/** What an action is worth to the actor itself, beyond what it does for the team. */
export function countOwnPoints(actor: Actor, action: string): number {
  const claims = allClaims(actor).filter((claim) => claim.action === action);
  const balance = claims.reduce((sum, { side }) => sum + (side === "for" ? 1 : -1), 0);
  return actor.scores?.[ORDERS]?.[action] ?? CONCERN_POINTS * Math.sign(balance);
}

/**
 * When one action is to be chosen, the best is 1 and the middle one 0, so that a ruinous option does not make the rest
 * look alike. Otherwise values lie about 0.5, which is doing without.
 */
function scaled({ ask }: Menu, points: readonly number[]): number[] {
  const [least, most] = [Math.min(...points), Math.max(...points)];
  const middle = points.toSorted((a, b) => b - a)[Math.floor(points.length / 2)] ?? least;
  if (ask === "one")
    return points.map((each) => Math.max(1 - (most - each) / Math.max(most - middle, LEAST_STAKE), -1));
  return points.map((each) => 0.5 + each / (2 * Math.max(most, -least, LEAST_STAKE)));
}

export function getDesk(view: Wargame, actor: string): TeamState | undefined {
  return [...view.desks.values()].find(({ papers }) => papers.members.includes(actor));
}

/** The start of every turn: assess the actions once a round, appraise what has been heard, and recall. */
export async function takeSeat(view: Wargame, name: string, voice: Voice | null): Promise<MemberSeat> {
  const desk = required(getDesk(view, name), "team");
  const sitting = required(desk.sitting, "round");
  const round = required(view.round, "round");
  const own = required(view.minds.get(name), "mind");
  const { menu, asked } = sitting;
  const { actor } = own;

  const known = sitting.assessed.get(name);
  const assessed = known ?? (voice ? await assess(actor, desk, sitting, round.text ?? "", voice) : undefined);
  const reckoning = computeWorths(desk, asked.readings, assessed?.judged);
  // A lean already holds the model's judgement, at its own odds. Counted as points too, a guess would act as a certainty.
  const certain = voice?.profile.latitude === "guided" ? { ...reckoning, judged: {} } : reckoning;
  const offered = menu.actions.map((action) => {
    const targets = asked.offers.find((offer) => offer.action === action.id)?.targets ?? [];
    const all = (targets.length > 0 ? targets : [undefined]).map((to) =>
      weigh(reckoning, action, buildOrder(action, to)),
    );
    const best = Math.max(...all.map(computeExpectedWorth));
    const orders = all.filter((each) => computeExpectedWorth(each) === best);
    const worth = orders[0] ? computeExpectedWorth(weigh(certain, action, orders[0].order)) : best;
    return { action, orders, points: worth + countOwnPoints(actor, action.id) };
  });

  const mostSevere = Math.max(0, ...menu.actions.map(({ severity }) => severity));
  const worths = scaled(
    menu,
    offered.map(({ points }) => points),
  );
  const firsts = offered.map(({ action }, at) => {
    const lean = assessed?.leans[action.id];
    const corrected =
      voice && lean !== undefined ? lean + computeCorrection(voice.profile, action.severity, mostSevere) : 0;
    // Yes gains what no loses, so each takes half.
    return (worths[at] ?? 0) + (LOG_ODDS * corrected) / (menu.ask === "one" ? 1 : 2);
  });

  const topics = listMenuTopics(menu);
  const caught = await catchUp(onMenu(own, menu, firsts), topics, voice);
  const shifts = new Map(topics.map((topic) => [topic.id, buildShifts(caught.mind, topic, menu)]));
  const prospects = offered.map(({ action, orders }, at): Prospect => {
    const { topic, option } = buildTerm(menu, action.id);
    const value = (firsts[at] ?? 0) + (shifts.get(topic)?.[option] ?? 0);
    return { action, orders, value, forbidden: actor.redLines?.[ORDERS]?.includes(action.id) ?? false };
  });
  const cue = { turn: menu.round, topic: topics[0]?.id ?? null, text: round.text ?? actor.stance };
  return {
    setting: required(view.setting, "setting"),
    round,
    desk,
    sitting,
    mind: { ...caught.mind, actor },
    reckoning,
    prospects,
    recalled: recall(caught.mind, cue, MEMORIES_RECALLED),
    mute: assessed?.mute ?? false,
    events: [...(assessed && !known ? [assessed] : []), ...caught.events],
  };
}

/** The mind with this round's topics in place of its standing orders. */
function onMenu(mind: Mind, menu: Menu, firsts: readonly number[]): Mind {
  const scores: Record<string, Record<string, number>> = {};
  for (const [at, { id }] of menu.actions.entries()) {
    const { topic, option } = buildTerm(menu, id);
    const first = firsts[at] ?? 0;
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

/** The prospects that the actor may back. If its red lines leave none and it must choose, the mildest. */
export function allowed({ prospects, sitting }: MemberSeat): Prospect[] {
  const open = prospects.filter(({ forbidden }) => !forbidden);
  if (open.length > 0 || sitting.menu.ask === "any") return open;
  return prospects.toSorted((a, b) => a.action.severity - b.action.severity).slice(0, 1);
}

/** Social pressure: how far teammates' words push an action up or down, whatever the actor believes. */
export function computePressure({ mind, desk, sitting }: MemberSeat, action: string): number {
  const voices = new Map<string, number>();
  for (const { actor, move } of sitting.remarks) {
    if (actor === mind.actor.name) continue;
    if (move.action === action) voices.set(actor, move.side === "for" ? 1 : -1);
    else if (move.prefers === action) voices.set(actor, 1);
  }
  const balance = sum([...voices.values()]);
  return (mind.traits.conformity * balance) / Math.max(desk.papers.members.length - 1, voices.size, 1);
}

/** Where the actor stands on each topic. What it would say feels the pressure, and what it holds does not. */
export function buildStandings(seat: MemberSeat): Record<string, Standing> {
  const { menu } = seat.sitting;
  const open = allowed(seat);
  const options = (each: Prospect, value: number): [string, number][] =>
    menu.ask === "one"
      ? [[each.action.id, open.includes(each) ? value : -Infinity]]
      : [
          [NO, 1 - value],
          [YES, open.includes(each) ? value : -Infinity],
        ];
  const best = (values: [string, number][]): string | null => {
    const top = values.filter(([, value]) => value === Math.max(...values.map(([, each]) => each)));
    return top.length === values.length && values.length > 1 ? null : (top[0]?.[0] ?? null);
  };
  return Object.fromEntries(
    listMenuTopics(menu).map(({ id }) => {
      const on = seat.prospects.filter(({ action }) => buildTerm(menu, action.id).topic === id);
      const held = on.flatMap((each) => options(each, each.value));
      const said = on.flatMap((each) => options(each, each.value + computePressure(seat, each.action.id)));
      const total = held.reduce((sum, [, value]) => sum + Math.exp(value / LOG_ODDS), 0);
      const shares = held.map(([option, value]) => [
        option,
        Math.round((Math.exp(value / LOG_ODDS) / total) * 1e4) / 1e4,
      ]);
      return [id, { said: best(said), held: best(held), leanings: Object.fromEntries(shares) }];
    }),
  );
}

export function stood(seat: MemberSeat, standings: Stood["standings"]): Stood {
  const { name } = seat.mind.actor;
  return { type: "stood", audience: [name], team: seat.desk.papers.name, actor: name, standings };
}

/** The objective that an action does most for, or most against. */
export function objectiveBehind({ desk }: MemberSeat, { orders }: Prospect, sign: 1 | -1): string | undefined {
  const points = (orders[0]?.objectives ?? []).map((each) => each * sign);
  const most = Math.max(0, ...points);
  return most > 0 ? desk.papers.objectives[points.indexOf(most)]?.text : undefined;
}
