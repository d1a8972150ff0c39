import type { ActContext } from "../../../core/protocol.js";
import { type Random, sample } from "../../../core/random.js";
import { type Candidate, choose } from "../../../mind/choose.js";
import type { Chose } from "../../../mind/events.js";
import { recordChecks } from "../../../mind/speak.js";
import { writtenPlans } from "../policies/free/moves.js";
import {
  allowed,
  buildStandings,
  computePressure,
  countOwnPoints,
  type MemberSeat,
  objectiveBehind,
  type Prospect,
  stood,
} from "../policies/guided/seat.js";
import type { Stood, WargameEvent, WargameMove } from "./events.js";
import { buildChoices, consistent } from "./menu.js";
import { asDeed, signed } from "./words.js";
import { computeExpectedWorth } from "./worth.js";

/** The parts of a prospect's value, in words. */
function writeReason(seat: MemberSeat, prospect: Prospect): string {
  const { id } = prospect.action;
  const worth = prospect.orders[0] ? computeExpectedWorth(prospect.orders[0]) : 0;
  const objective = objectiveBehind(seat, prospect, worth < 0 ? -1 : 1);
  const own = countOwnPoints(seat.mind.actor, id);
  const lean = seat.sitting.assessed.get(seat.mind.actor.name)?.leans[id] ?? 0;
  const pressure = computePressure(seat, id);
  return [
    `It is worth ${signed(worth)} to our objectives${objective ? `, and most ${worth < 0 ? "sets back" : "serves"} our aim to ${asDeed(objective)}` : ""}.`,
    ...(own === 0 ? [] : [`It is worth ${signed(own)} to me.`]),
    ...(Math.abs(lean) < Math.LN2 / 2 ? [] : [`As things stand it looks ${lean > 0 ? "good" : "bad"} for my aim.`]),
    ...(pressure === 0 ? [] : [`The team spoke ${pressure > 0 ? "for" : "against"} it.`]),
  ].join(" ");
}

/** One choice among the actions, or a choice for or against each. */
function guidedChoices(seat: MemberSeat, random: Random): Chose<WargameMove>[] {
  const { mind, recalled, sitting } = seat;
  const pick = (candidates: Candidate<WargameMove>[]): Chose<WargameMove> =>
    choose(mind, candidates, { by: "code", recalled }, random);
  const options = allowed(seat).map((prospect) => {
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
  if (sitting.menu.ask === "one") return options.length === 0 ? [] : [pick(options.map(({ give }) => give))];
  // The most valued come first, and so win any clash.
  return options
    .sort((a, b) => b.give.value - a.give.value)
    .map(({ order, give }) =>
      pick([give, { ...give, move: { kind: "omit", order }, temper: "steady", value: 1 - give.value }]),
    );
}

/** Where an actor stands before it hears anyone. A free model is asked only if its team will confer. */
export async function firstView(seat: MemberSeat, { voice }: ActContext): Promise<Stood> {
  if (voice?.profile.latitude !== "free") return stood(seat, seat.mute ? {} : buildStandings(seat));
  const { asked, menu } = seat.sitting;
  const plans = asked.floor.length > 0 ? (await writtenPlans(seat, voice)).candidates : [];
  const likeliest = plans.toSorted((a, b) => (b.prior ?? 0) - (a.prior ?? 0))[0]?.move;
  const choices = likeliest?.kind === "order" ? Object.entries(buildChoices(menu, likeliest.orders)) : [];
  return stood(seat, Object.fromEntries(choices.map(([topic, option]) => [topic, { said: option, held: option }])));
}

/** An actor's sealed orders. A model that gives none has refused, and code never chooses in its place. */
export async function ballot(seat: MemberSeat, { voice, random }: ActContext): Promise<WargameEvent[]> {
  const { mind, desk, sitting, recalled } = seat;
  const from = { audience: [mind.actor.name], team: desk.papers.name, actor: mind.actor.name } as const;
  const hasChoice = sitting.menu.actions.length > 0;
  const written = hasChoice && voice?.profile.latitude === "free" ? await writtenPlans(seat, voice) : null;
  if (written?.declined) return [{ type: "refused", ...from, how: "declined", text: written.declined }];
  const checked = recordChecks(from.actor, written?.withheld ?? []);
  if (seat.mute || written?.candidates.length === 0) {
    const isForbidden = written?.refused.length || written?.withheld.length;
    return [...checked, { type: "refused", ...from, how: isForbidden ? "forbidden" : "unusable" }];
  }

  const choices = written
    ? [choose(mind, written.candidates, { by: "model", recalled, refused: written.refused }, random)]
    : guidedChoices(seat, random);
  const orders = consistent(
    sitting.menu,
    choices.flatMap(({ move }) => (move.kind === "order" ? move.orders : [])),
  );
  const said = buildChoices(sitting.menu, orders);
  // Code's reckoning is not what a free model believes: only its ballot says that.
  const standings = Object.entries(buildStandings(seat)).map(([topic, standing]) => {
    const option = said[topic] ?? null;
    return [topic, written ? { said: option, held: option } : { ...standing, said: option }];
  });
  return [...checked, ...choices, stood(seat, Object.fromEntries(standings)), { type: "balloted", ...from, orders }];
}
