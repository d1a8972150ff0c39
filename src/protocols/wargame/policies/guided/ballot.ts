import { sortByKey } from "../../../../core/groups.js";
import type { ActContext } from "../../../../core/protocol.js";
import { type Random, sample } from "../../../../core/random.js";
import { type Candidate, choose } from "../../../../mind/choose.js";
import type { Chose } from "../../../../mind/events.js";
import { addressSelf } from "../../moves/move.js";
import { applyMove } from "../../moves/table.js";
import type { WargameEvent, WargameMove } from "../../rules/events.js";
import { buildChoices, keepCompatible } from "../../rules/menu.js";
import { formatSigned, toVerbPhrase } from "../../rules/words.js";
import { computeExpectedWorth } from "../../rules/worth.js";
import { countOwnPoints, type MemberSeat, type RatedAction, recordStandings } from "../seat.js";
import { buildStandings, computePressure, findMainObjective, listAllowed } from "./standings.js";

/** The parts of a prospect's value, in words. */
function writeReason(seat: MemberSeat, prospect: RatedAction): string {
  const { id } = prospect.action;
  const worth = prospect.orders[0] ? computeExpectedWorth(prospect.orders[0]) : 0;
  const objective = findMainObjective(seat, prospect, worth < 0 ? -1 : 1);
  const own = countOwnPoints(seat.mind.actor, id);
  const lean = seat.teamRound.assessed.get(seat.mind.actor.name)?.leans[id] ?? 0;
  const pressure = computePressure(seat, id);
  const view =
    seat.aim === undefined
      ? `As things stand it looks ${lean > 0 ? "good" : "bad"} for my aim.`
      : `It is ${lean > 0 ? "" : "no "}part of my plan. ${seat.aim}`;
  return [
    `It is worth ${formatSigned(worth)} to our objectives${objective ? `, and most ${worth < 0 ? "sets back" : "serves"} our aim to ${toVerbPhrase(objective)}` : ""}.`,
    ...(own === 0 ? [] : [`It is worth ${formatSigned(own)} to me.`]),
    ...(Math.abs(lean) < Math.LN2 / 2 ? [] : [view]),
    ...(pressure === 0 ? [] : [`The team spoke ${pressure > 0 ? "for" : "against"} it.`]),
  ].join(" ");
}

/** One choice among the actions, or a choice for or against each. */
function chooseOrders(seat: MemberSeat, random: Random): Chose<WargameMove>[] {
  const { mind, recalled, teamRound } = seat;
  const pick = (candidates: Candidate<WargameMove>[]): Chose<WargameMove> =>
    choose(mind, candidates, { by: "code", recalled }, random);
  const options = listAllowed(seat).map((prospect) => {
    const { order } = sample(random, prospect.orders);
    const { id, odds, severity } = prospect.action;
    const give: Candidate<WargameMove> = {
      move: { kind: "order", orders: [order] },
      reason: writeReason(seat, prospect),
      temper: odds < 1 || severity > 0 ? "gamble" : "steady",
      value: prospect.value + computePressure(seat, id),
    };
    return { order, give };
  });
  if (teamRound.menu.ask === "one") return options.length === 0 ? [] : [pick(options.map(({ give }) => give))];
  // The most valued come first, so they are the ones kept when two orders exclude each other.
  return sortByKey(options, ({ order }) => order.action)
    .sort((a, b) => b.give.value - a.give.value)
    .map(({ order, give }) => {
      const omit = { ...give, move: { kind: "omit", order }, temper: "steady", value: 1 - give.value } as const;
      // A draw for each order would take a plan apart. The author's numbers, a measured lean and what the actor hears can change it.
      const isOutvoted = (loses: boolean): boolean => seat.aim !== undefined && loses;
      return pick([
        { ...give, outvoted: isOutvoted(give.value <= omit.value) },
        { ...omit, outvoted: isOutvoted(give.value > omit.value) },
      ]);
    });
}

/** If the model answered nothing about the actions, the actor has refused: code does not choose in its place. */
export async function castBallot(seat: MemberSeat, { random }: ActContext): Promise<WargameEvent[]> {
  if (seat.mute) return [{ type: "refused", ...addressSelf(seat), how: "unusable" }];
  const { menu } = seat.teamRound;
  const choices = chooseOrders(seat, random);
  const chosen = choices.flatMap(({ move }) => (move.kind === "order" ? move.orders : []));
  const orders = keepCompatible(menu, chosen);
  const said = buildChoices(menu, orders);
  const standings = Object.entries(buildStandings(seat)).map(([topic, standing]) => [
    topic,
    { ...standing, said: said[topic] ?? null },
  ]);
  return [
    ...choices,
    recordStandings(seat, Object.fromEntries(standings)),
    ...applyMove({ kind: "order", orders }, seat),
  ];
}
