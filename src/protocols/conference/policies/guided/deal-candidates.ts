import { sortByKey } from "../../../../core/groups.js";
import type { Random } from "../../../../core/random.js";
import { getHeldOption } from "../../../../mind/belief.js";
import type { Candidate } from "../../../../mind/choose.js";
import { crossesRedLine } from "../../../../mind/mandate.js";
import { listUnvoiced, type Mind } from "../../../../mind/mind.js";
import type { Point, Term } from "../../../../mind/topic.js";
import type { Move } from "../../moves/index.js";
import { explainIllegal } from "../../moves/lookup.js";
import { changesFrom, listTerms, type Package } from "../../moves/move.js";
import { findPledge, saidBy, type Trade } from "../../moves/talks.js";
import { buildValuation, computeTradeGain, createSigningTest, findNearestAcceptable } from "../../rules/bargain.js";
import { findBestOffer } from "../../rules/draft.js";
import { findStrawVote, type Room } from "../../rules/room.js";
import { draftTime } from "../../rules/turn-allowance.js";
import { REFUSES_RIDER, sortRiders } from "./riders.js";

const TRADES_CONSIDERED = 2;
const PARTNERS_CONSIDERED = 6;

/** Offering a trade is a risk, so it is worth this much more to the boldest actor than to the most timid. */
const NERVE = 1.5;

const sortTerms = (terms: readonly Term[]): Term[] => sortByKey(terms, ({ topic }) => topic);

/** Trades of this topic against another, built from public positions and the actor's own priorities. */
export function listTrades(mind: Mind, room: Room, topic: string): Candidate<Move>[] {
  const { name } = mind.actor;
  if (!room.debate.linked && !room.debate.spoken.has(name)) return [];
  const value = buildValuation(mind, room);
  const suggested = room.chairMove?.kind === "link" ? room.chairMove.other : undefined;
  const pairs = sortByKey(room.topics, ({ id }) => id).flatMap(({ id }) => [
    [topic, id] as const,
    [id, topic] as const,
  ]);
  return [...room.debate.spoken.keys()]
    .slice(-PARTNERS_CONSIDERED)
    .flatMap((target) =>
      pairs.flatMap(([given, got]): Candidate<Move>[] => {
        const [theirs, mine] = [saidBy(room, target, given), saidBy(room, name, got)];
        if (!theirs || !mine || theirs === saidBy(room, name, given) || mine === saidBy(room, target, got)) return [];
        const trade = { target, give: { topic: given, option: theirs }, get: { topic: got, option: mine } };
        const refused = room.trades.some((old) => old.actor === name && old.target === target && old.get.topic === got);
        const move: Move = { kind: "trade", ...trade };
        // Code plans no trade whose answer would lengthen the round, nor a second one on a topic.
        const isLate = room.round.speakers.length + 2 > room.round.turns;
        const isBound = [name, target].some((party) => [given, got].some((id) => findPledge(room, party, id)));
        if (refused || isLate || isBound || explainIllegal(room, name, move) || crossesRedLine(mind.actor, trade.give))
          return [];
        const gain = computeTradeGain(value, room, name, target, trade.give, trade.get);
        if (gain <= 0) return [];
        const invited = (room.debate.linked ? 0.65 : 0) + (given === suggested || got === suggested ? 0.1 : 0);
        const reason = "What I would get matters more to me than what I would give.";
        const nerve = NERVE * (mind.traits.risk - 0.5);
        return [{ move, reason, temper: "gamble", value: gain + invited + nerve - 0.1 }];
      }),
    )
    .sort((a, b) => b.value - a.value)
    .slice(0, TRADES_CONSIDERED);
}

/** An unvoiced concern that speaks against a term, or for the actor's own option in its place. */
function findObjection(mind: Mind, term: Term, instead: string | undefined): { readonly point?: Point } {
  const points = listUnvoiced(mind, term.topic);
  const point =
    points.find((each) => each.side === "against" && each.option === term.option) ??
    points.find((each) => each.side === "for" && each.option === instead);
  return point ? { point } : {};
}

export function listTradeAnswers(mind: Mind, room: Room, trade: Trade): Candidate<Move>[] {
  const { name } = mind.actor;
  const terms = { target: trade.actor, give: trade.get, get: trade.give };
  const forbidden = [terms.give, terms.get].some((term) => crossesRedLine(mind.actor, term));
  const gain = computeTradeGain(buildValuation(mind, room), room, name, trade.actor, terms.give, terms.get);
  const decline: Candidate<Move> = {
    move: { kind: "decline", ...terms, ...findObjection(mind, terms.give, saidBy(room, name, terms.give.topic)) },
    reason: forbidden
      ? "The trade crosses a red line."
      : gain > 0
        ? "I hope for better."
        : "I would give more than I get.",
    temper: "steady",
    value: 0,
  };
  if (forbidden) return [decline];
  const reason = gain > 0 ? "I get more than I give." : "The trade costs me a little, and wins an ally.";
  return [decline, { move: { kind: "accept", ...terms }, reason, temper: "yield", value: 5 * gain + 0.1 }];
}

/** What the actor would sign in place of the draft. A party to direct talks also looks for what to give in return. */
function findCounterOffer(mind: Mind, room: Room, time: number, random: Random): Package | undefined {
  const consulted = room.setting.seats.some(({ name, votes }) => name === mind.actor.name && votes === 0);
  if (room.draft && (consulted || !room.setting.chair.absent))
    return findNearestAcceptable(mind, room, room.draft, time);
  return findBestOffer(mind, room, time, random);
}

/** With nothing that it could sign, an actor opens with what it likes best. */
function buildOpeningOffer(mind: Mind, room: Room, random: Random): Candidate<Move> {
  const best = room.topics.map((topic) => [
    topic.id,
    getHeldOption(mind, topic) ?? sortByKey(Object.keys(topic.options))[0] ?? "",
  ]);
  const offered: Package = findBestOffer(mind, room, draftTime(room), random) ?? Object.fromEntries(best);
  const changes = listTerms(offered);
  const [point] = sortTerms(changes).flatMap(({ topic, option }) =>
    listUnvoiced(mind, topic).filter((each) => each.side === "for" && each.option === option),
  );
  const move: Move = { kind: "offer", package: offered, changes, opening: true, ...(point && { point }) };
  return { move, reason: "I open high, and leave myself room to give.", temper: "steady", value: 0 };
}

/** A speech on the draft explains the straw vote that the actor has just cast or, without one, is its answer. */
export function listDraftMoves(mind: Mind, room: Room, random: Random): Candidate<Move>[] {
  const { name } = mind.actor;
  const { draft } = room;
  if (!draft) return [buildOpeningOffer(mind, room, random)];
  const { kept, refused } = sortRiders(mind, room);
  const carried = kept.length > 0 && { riders: kept };
  const drops = refused.length > 0 && { drops: refused };
  const time = draftTime(room);
  const cast = findStrawVote(room, name);
  const poll = cast?.unanswered ? undefined : cast;
  const takesTerms = poll?.accepts ?? createSigningTest(mind, room, time)(draft);
  if (!takesTerms || drops) {
    const counter = takesTerms ? draft : poll ? poll.instead : findCounterOffer(mind, room, time, random);
    const offered = counter ?? draft;
    const changes = changesFrom(draft, offered);
    const gain = buildValuation(mind, room);
    const sorted = sortTerms(changes);
    const main =
      sorted.find((term) => gain(term) > gain({ topic: term.topic, option: draft[term.topic] ?? "" })) ?? sorted[0];
    const objection = main
      ? findObjection(mind, { topic: main.topic, option: draft[main.topic] ?? "" }, main.option)
      : {};
    // With nothing to offer, to drop a rider would say that the actor signs the rest.
    const move: Move = { kind: "offer", package: offered, changes, ...carried, ...(counter && drops), ...objection };
    const reason = drops && changes.length === 0 ? REFUSES_RIDER : "The draft gives me less than I am ready to take.";
    return [{ move, reason, temper: "steady", value: 0 }];
  }
  const value = buildValuation(mind, room);
  const first = room.first.get(name) ?? {};
  const loss = (term: Term): number =>
    value({ topic: term.topic, option: first[term.topic] ?? term.option }) - value(term);
  const [give] = sortTerms(changesFrom(first, draft))
    .filter((term) => first[term.topic] !== undefined)
    .sort((a, b) => loss(b) - loss(a));
  const [get] = sortTerms(listTerms(draft))
    .filter((term) => term.topic !== give?.topic && value(term) > 0)
    .sort((a, b) => value(b) - value(a));
  const move: Move = {
    kind: "endorse",
    package: draft,
    ...carried,
    ...(give ? { give } : {}),
    ...(get ? { get } : {}),
  };
  return [{ move, reason: "The draft gives me enough of what matters most to me.", temper: "steady", value: 0 }];
}
