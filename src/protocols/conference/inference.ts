import type { Random } from "../../core/random.js";
import type { Term } from "../../mind/topic.js";
import { termsOf } from "./bargain.js";
import type { Package } from "./move.js";
import { pledgeOn, type Room, saidBy, samePackage } from "./room.js";

/**
 * One guess at an actor's interests, as numbers in 0–1: the least that it takes, then each topic's weight, then each
 * option's value.
 */
type Sheet = Float64Array;

/** Where a term's weight and value are in a sheet. */
type Place = readonly [weight: number, value: number];

const CHAINS = 4;
const SAMPLES_A_CHAIN = 10;

/** Evidence is believed softly, since actors hold out, bluff and change their minds. */
const SHARPNESS = 25;

/**
 * For each seat, the chance that it would sign a package. Samples score sheets that explain what the actor has done in
 * public, by the Metropolis method; the chair never sees a real one.
 */
export function inferAcceptance(room: Room, random: Random): (choice: Package) => number[] {
  const topics = room.topics.length;
  let size = 1 + topics;
  const places = new Map(
    room.topics.map((topic, index) => [
      topic.id,
      new Map(Object.keys(topic.options).map((option): [string, Place] => [option, [1 + index, size++]])),
    ]),
  );
  const placesOf = (terms: readonly Term[]): Place[] =>
    terms.flatMap((term) => {
      const place = places.get(term.topic)?.get(term.option);
      return place ? [place] : [];
    });

  const guesses = room.setting.seats.map(({ name }) => {
    const favourites = placesOf(termsOf(room.first.get(name) ?? {}).filter((term) => stillFavours(room, name, term)));
    const evidence = evidenceOn(room, name, placesOf, topics);
    return Array.from({ length: CHAINS }, () => walk(size, favourites, evidence, random)).flat();
  });

  return (choice) => {
    const where = placesOf(termsOf(choice));
    return guesses.map(
      (sheets) => sheets.reduce((sum, sheet) => sum + chance(margin(sheet, where, topics)), 0) / sheets.length,
    );
  };
}

/** A first position is the actor's favourite until it concedes. One given up in a trade is still the favourite. */
function stillFavours(room: Room, actor: string, { topic, option }: Term): boolean {
  return saidBy(room, actor, topic) === option || pledgeOn(room, actor, topic) !== undefined;
}

function chance(excess: number): number {
  return 1 / (1 + Math.exp(-SHARPNESS * excess));
}

function worth(sheet: Sheet, where: readonly Place[], topics: number): number {
  let total = 1e-9;
  for (let index = 1; index <= topics; index += 1) total += (sheet[index] ?? 0) ** 2;
  let sum = 0;
  for (const place of where) sum += (sheet[place[0]] ?? 0) ** 2 * (sheet[place[1]] ?? 0);
  return sum / total;
}

/** How far a package clears the actor's threshold, which is taken to lie between 0.45 and 0.85 of its ideal. */
function margin(sheet: Sheet, where: readonly Place[], topics: number): number {
  return worth(sheet, where, topics) - (0.45 + 0.4 * (sheet[0] ?? 0));
}

/** Each of an actor's public acts, as its likelihood under a sheet. */
function evidenceOn(
  room: Room,
  actor: string,
  placesOf: (terms: readonly Term[]) => Place[],
  topics: number,
): ((sheet: Sheet) => number)[] {
  const signs = (choice: Package, sign: 1 | -1): ((sheet: Sheet) => number) => {
    const where = placesOf(termsOf(choice));
    return (sheet) => 0.01 + chance(sign * margin(sheet, where, topics));
  };
  const likes = (term: Term, sign: 1 | -1): ((sheet: Sheet) => number) => {
    const value = placesOf([term])[0]?.[1] ?? 0;
    return (sheet) => 0.6 + sign * ((sheet[value] ?? 0) - 0.5);
  };
  const caresMore = (more: Term, less: Term): ((sheet: Sheet) => number) => {
    const [high = 0, low = 0] = placesOf([more, less]).map(([weight]) => weight);
    return (sheet) => ((sheet[high] ?? 0) > (sheet[low] ?? 0) ? 1 : 0.3);
  };
  const polls = room.polls.filter((poll) => poll.actor === actor);
  const named = polls.flatMap((poll) => (poll.instead ? [poll.package, poll.instead] : [poll.package]));
  const offers = room.offers.filter(
    (offer) => offer.actor === actor && !named.some((each) => samePackage(each, offer.package)),
  );
  return [
    ...polls.flatMap((poll) => [
      signs(poll.package, poll.accepts ? 1 : -1),
      ...(poll.instead ? [signs(poll.instead, 1)] : []),
    ]),
    ...offers.map((offer) => signs(offer.package, 1)),
    ...termsOf(room.said.get(actor) ?? {}).map((term) => likes(term, 1)),
    ...room.remarks.flatMap(({ actor: speaker, move }) =>
      speaker === actor && move?.kind === "challenge" ? [likes({ topic: move.topic, option: move.against }, -1)] : [],
    ),
    ...room.trades.flatMap((trade) => {
      if (trade.actor === actor) return [caresMore(trade.get, trade.give)];
      if (trade.target !== actor || !trade.answer) return [];
      return [trade.answer === "accept" ? caresMore(trade.give, trade.get) : caresMore(trade.get, trade.give)];
    }),
  ];
}

/** One chain. An actor's favourites stay at the full value. */
function walk(
  size: number,
  favourites: readonly Place[],
  evidence: readonly ((sheet: Sheet) => number)[],
  random: Random,
): Sheet[] {
  const sheet = Float64Array.from({ length: size }, random);
  const fixed = new Set(favourites.map(([, value]) => value));
  for (const index of fixed) sheet[index] = 1;
  const likelihood = (): number => evidence.reduce((product, act) => product * act(sheet), 1);
  let current = likelihood();
  const advance = (steps: number): Sheet => {
    for (let step = 0; step < steps; step += 1) {
      const index = Math.floor(random() * size);
      if (fixed.has(index)) continue;
      const before = sheet[index] ?? 0;
      sheet[index] = random();
      const proposed = likelihood();
      if (random() * current < proposed) current = proposed;
      else sheet[index] = before;
    }
    return sheet.slice();
  };
  advance(4 * size);
  return Array.from({ length: SAMPLES_A_CHAIN }, () => advance(size));
}
