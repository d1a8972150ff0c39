import { sortByKey } from "../../../core/groups.js";
import { computeStake, rateOptions } from "../../../mind/belief.js";
import { computeAdjustment, computeWorth, crossesRedLine, ROUNDING, withinMandate } from "../../../mind/mandate.js";
import type { Mind } from "../../../mind/mind.js";
import type { Term } from "../../../mind/topic.js";
import { listTerms, type Package } from "../moves/move.js";
import { saidBy } from "../moves/talks.js";
import { measureShortfall } from "../moves/totals.js";
import { findAlliances } from "./alliances.js";
import { tidy } from "./briefs.js";
import { listBackers, type Room } from "./room.js";

/** What each term is worth to one actor, such that its best package is worth 1 and its worst 0. */
export type Valuation = (term: Term) => number;

/** The least that an actor with no walk-away value signs for. */
const DEFAULT_FLOOR = 0.4;

/** What a package loses, at first, by lacking a term that the actor has promised an ally to hold out for. */
const LOYALTY = 0.1;

/** An option that an actor has backed aloud is worth at least this share of the topic: people stand by their word. */
const WORD_GIVEN = 0.6;

export function buildValuation(mind: Mind, room: Room): Valuation {
  const total = sumStakes(mind, room);
  const values = new Map(
    room.topics.map((topic) => {
      const ratings = rateOptions(mind, topic);
      const share = total === 0 ? 0 : computeStake(mind, topic.id) / total;
      const said = saidBy(room, mind.actor.name, topic.id);
      const worth = (option: string): number =>
        share * Math.max(ratings[option] ?? 0, option === said ? WORD_GIVEN : 0);
      return [topic.id, worth];
    }),
  );
  return ({ topic, option }) => values.get(topic)?.(option) ?? 0;
}

function sumStakes(mind: Mind, room: Room): number {
  return room.topics.reduce((sum, topic) => sum + computeStake(mind, topic.id), 0);
}

/** How much of the way from its floor to its ideal an actor holds out for at first: the fewer and more direct, the more. */
export function getOpeningReach({ setting }: Room): number {
  return Math.max(setting.chair.absent ? 2 / setting.seats.length : 0, 0.4);
}

/** What a whole package is worth to the actor, on the scale of `valuation`. */
export function buildPackageValuation(mind: Mind, room: Room): (choice: Package) => number {
  const value = buildValuation(mind, room);
  const total = sumStakes(mind, room) || 1;
  return (choice) =>
    listTerms(choice).reduce((sum, term) => sum + value(term), computeAdjustment(mind.actor, choice) / total);
}

/** The least that the actor takes at time t in 0–1: floor + reach × (1 − t^(1/e)), where patience sets e. */
function computeTarget(mind: Mind, room: Room, time: number): number {
  const total = sumStakes(mind, room);
  if (total === 0) return 0;
  const { walkAway, scores } = mind.actor;
  const worst = Object.values(scores ?? {}).reduce((sum, byOption) => sum + Math.min(...Object.values(byOption)), 0);
  const floor = walkAway === undefined ? DEFAULT_FLOOR : (walkAway - worst) / total;
  const eagerness = 4 ** (1 - 2 * mind.traits.patience);
  return floor + getOpeningReach(room) * (1 - floor) * (1 - time ** (1 / eagerness));
}

/** Whether the actor would sign a package at a time in 0–1. At the end, a walk-away value alone decides. */
export function createSigningTest(mind: Mind, room: Room, time: number): (choice: Package) => boolean {
  const value = buildPackageValuation(mind, room);
  const target = computeTarget(mind, room, time);
  const mandateDecides = time >= 1 && mind.actor.walkAway !== undefined;
  const promised = findAlliances(room, mind.actor.name).map(({ term }) => term);
  const disloyalty = (choice: Package): number =>
    LOYALTY * (1 - time) * promised.filter(({ topic, option }) => choice[topic] !== option).length;
  return (choice) =>
    measureShortfall(room, choice) === 0 &&
    withinMandate(mind.actor, choice) &&
    (mandateDecides || value(choice) - disloyalty(choice) >= target - ROUNDING);
}

/**
 * The draft with as few changes as the actor needs, preferring the smallest, and then one that others back; none if
 * nothing would do.
 */
export function findNearestAcceptable(mind: Mind, room: Room, draft: Package, time: number): Package | undefined {
  const signs = createSigningTest(mind, room, time);
  const allowed = sortByKey(room.topics, ({ id }) => id)
    .flatMap(({ id, options, range }) =>
      sortByKey(Object.keys(options)).map((option) => ({ topic: id, option, listed: !range })),
    )
    .filter((term) => !crossesRedLine(mind.actor, term));
  // Beliefs can lead away from the mandate, so when they find nothing the scores are followed instead.
  for (const measure of [
    buildPackageValuation(mind, room),
    (choice: Package): number => computeWorth(mind.actor, choice),
  ]) {
    let current = draft;
    for (let step = 0; step < room.topics.length; step += 1) {
      const before = measure(current);
      const changes = allowed
        .map((term) => {
          const result = { ...current, [term.topic]: term.option };
          const forced = crossesRedLine(mind.actor, { topic: term.topic, option: current[term.topic] ?? "" });
          return { term, gain: tidy(measure(result) - before), forced, result };
        })
        .filter(({ gain, forced }) => gain > 0 || forced)
        .sort((a, b) => Number(b.forced) - Number(a.forced) || b.gain - a.gain);
      const [popular] = changes
        .filter(({ result }) => signs(result))
        .map((change) => ({ ...change, backers: change.term.listed ? listBackers(room, change.term).length : 0 }))
        .sort((a, b) => a.gain - b.gain || b.backers - a.backers);
      if (popular) return popular.result;
      if (!changes[0]) break;
      current = changes[0].result;
    }
  }
  return undefined;
}

/** What the actor gains by giving one term to get another from a party, against where each of the two stands now. */
export function computeTradeGain(
  value: Valuation,
  room: Room,
  actor: string,
  party: string,
  give: Term,
  get: Term,
): number {
  const instead = (name: string, { topic }: Term): number => value({ topic, option: saidBy(room, name, topic) ?? "" });
  const disloyalty = findAlliances(room, actor).some(({ term }) => term.topic === give.topic) ? LOYALTY : 0;
  return value(get) - instead(party, get) - (instead(actor, give) - value(give)) - disloyalty;
}
