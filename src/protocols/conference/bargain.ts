import { beliefsOn, stakeIn } from "../../mind/belief.js";
import { crossesRedLine, ROUNDING, withinMandate, worthOf } from "../../mind/mandate.js";
import type { Mind } from "../../mind/mind.js";
import type { Term } from "../../mind/topic.js";
import type { Package } from "./move.js";
import { backersOf, type Room, saidBy } from "./room.js";

/** What each term is worth to one actor, such that its best package is worth 1 and its worst 0. */
export type Valuation = (term: Term) => number;

/** The least that an actor with no walk-away value signs for. */
const DEFAULT_FLOOR = 0.4;

/** How much of the way from its floor to its ideal an actor holds out for at first. */
const HOLD_OUT = 0.4;

/** An option that an actor has backed aloud is worth at least this share of the topic: people stand by their word. */
const WORD_GIVEN = 0.6;

export function valuation(mind: Mind, room: Room): Valuation {
  const total = totalStake(mind, room);
  const values = new Map(
    room.topics.map((topic) => {
      const beliefs = beliefsOn(mind, topic);
      const best = Math.max(...Object.values(beliefs));
      const share = total === 0 ? 0 : stakeIn(mind, topic.id) / total;
      const said = saidBy(room, mind.actor.name, topic.id);
      const worth = (option: string): number =>
        share * Math.max(best === 0 ? 0 : (beliefs[option] ?? 0) / best, option === said ? WORD_GIVEN : 0);
      return [topic.id, worth];
    }),
  );
  return ({ topic, option }) => values.get(topic)?.(option) ?? 0;
}

function totalStake(mind: Mind, room: Room): number {
  return room.topics.reduce((sum, topic) => sum + stakeIn(mind, topic.id), 0);
}

export function termsOf(choice: Package): Term[] {
  return Object.entries(choice).map(([topic, option]) => ({ topic, option }));
}

/** The least that the actor takes at time t in 0–1: floor + reach × (1 − t^(1/e)), where patience sets e. */
function targetAt(mind: Mind, room: Room, time: number): number {
  const total = totalStake(mind, room);
  if (total === 0) return 0;
  const { walkAway, scores } = mind.actor;
  const worst = Object.values(scores ?? {}).reduce((sum, byOption) => sum + Math.min(...Object.values(byOption)), 0);
  const floor = walkAway === undefined ? DEFAULT_FLOOR : (walkAway - worst) / total;
  const eagerness = 4 ** (1 - 2 * mind.traits.patience);
  return floor + HOLD_OUT * (1 - floor) * (1 - time ** (1 / eagerness));
}

/** Whether the actor would sign a package at a time in 0–1. At the end, a walk-away value alone decides. */
export function signsAt(mind: Mind, room: Room, time: number): (choice: Package) => boolean {
  const value = valuation(mind, room);
  const target = targetAt(mind, room, time);
  const mandateDecides = time >= 1 && mind.actor.walkAway !== undefined;
  return (choice) =>
    withinMandate(mind.actor, choice) &&
    (mandateDecides || termsOf(choice).reduce((sum, term) => sum + value(term), 0) >= target - ROUNDING);
}

/** The draft with as few changes as the actor needs, preferring changes that others back; none if nothing would do. */
export function nearestAcceptable(mind: Mind, room: Room, draft: Package, time: number): Package | undefined {
  const signs = signsAt(mind, room, time);
  const value = valuation(mind, room);
  const allowed = room.topics
    .flatMap((topic) => Object.keys(topic.options).map((option) => ({ topic: topic.id, option })))
    .filter((term) => !crossesRedLine(mind.actor, term));
  // Beliefs can lead away from the mandate, so when they find nothing the scores are followed instead.
  const byScore: Valuation = ({ topic, option }) => worthOf(mind.actor, { [topic]: option });
  for (const measure of [value, byScore]) {
    let current = draft;
    for (let step = 0; step < room.topics.length; step += 1) {
      const changes = allowed
        .map((term) => {
          const held = { topic: term.topic, option: current[term.topic] ?? "" };
          const gain = measure(term) - measure(held);
          return {
            term,
            gain,
            forced: crossesRedLine(mind.actor, held),
            result: { ...current, [term.topic]: term.option },
          };
        })
        .filter(({ gain, forced }) => gain > 0 || forced)
        .sort((a, b) => Number(b.forced) - Number(a.forced) || b.gain - a.gain);
      const enough = changes.filter(({ result }) => signs(result));
      const [popular] = enough.sort((a, b) => backersOf(room, b.term).length - backersOf(room, a.term).length);
      if (popular) return popular.result;
      current = changes[0]?.result ?? current;
    }
  }
  return undefined;
}

/** What the actor gains by giving one term to get another from a party, against where each of the two stands now. */
export function gainFromTrade(
  value: Valuation,
  room: Room,
  actor: string,
  party: string,
  give: Term,
  get: Term,
): number {
  const instead = (name: string, { topic }: Term): number => value({ topic, option: saidBy(room, name, topic) ?? "" });
  return value(get) - instead(party, get) - (instead(actor, give) - value(give));
}
