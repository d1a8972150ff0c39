import type { Random } from "../../core/random.js";
import type { Term, Topic } from "../../mind/topic.js";
import { termsOf } from "./bargain.js";
import { draftTime } from "./clock.js";
import type { Package } from "./move.js";
import { type Room, samePackage } from "./room.js";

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

/** Before any evidence, the option listed farthest from an actor's first position is expected to be worth this much. */
const FARTHEST = 0.25;

/** How much of the way from its threshold to its ideal an actor is taken to hold out for when the drafts begin. */
const HOLD_OUT = 0.4;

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
    const expected = [
      ...Array.from({ length: 1 + topics }, () => 0.5),
      ...room.topics.flatMap((topic) => expectedValues(topic, room.first.get(name)?.[topic.id])),
    ];
    const evidence = evidenceOn(room, name, placesOf, topics);
    return Array.from({ length: CHAINS }, () => walk(expected, evidence, random)).flat();
  });

  return (choice) => {
    const where = placesOf(termsOf(choice));
    return guesses.map(
      (sheets) => sheets.reduce((sum, sheet) => sum + chance(margin(sheet, where, topics)), 0) / sheets.length,
    );
  };
}

/**
 * A first position is the actor's favourite. Options tend to be listed along a scale, so those beside it are the likelier
 * second choices: without this the chair swings between the extremes and never tries the middle. Votes can overrule it.
 */
function expectedValues(topic: Topic, first: string | undefined): number[] {
  const options = Object.keys(topic.options);
  if (first === undefined) return options.map(() => 0.5);
  const peak = options.indexOf(first);
  const reach = Math.max(peak, options.length - 1 - peak, 1);
  return options.map((_, index) => 1 - ((1 - FARTHEST) * Math.abs(index - peak)) / reach);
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

/** How far a package clears the actor's threshold, which by ratification, at time 1, is 0.35 to 0.7 of its ideal. */
function margin(sheet: Sheet, where: readonly Place[], topics: number, time = 1): number {
  const floor = 0.35 + 0.35 * (sheet[0] ?? 0);
  return worth(sheet, where, topics) - floor - HOLD_OUT * (1 - floor) * (1 - time);
}

/** Each of an actor's public acts, as its likelihood under a sheet. */
function evidenceOn(
  room: Room,
  actor: string,
  placesOf: (terms: readonly Term[]) => Place[],
  topics: number,
): ((sheet: Sheet) => number)[] {
  const signs = (choice: Package, sign: 1 | -1, time = 1): ((sheet: Sheet) => number) => {
    const where = placesOf(termsOf(choice));
    return (sheet) => 0.01 + chance(sign * margin(sheet, where, topics, time));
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
    ...polls.flatMap((poll, index) => {
      const time = ((index + 1) / polls.length) * draftTime(room);
      return [
        signs(poll.package, poll.accepts ? 1 : -1, time),
        ...(poll.instead ? [signs(poll.instead, 1, time)] : []),
      ];
    }),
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

/** One chain, which draws each number around what is expected of it. One that is expected to be 1 stays there. */
function walk(expected: readonly number[], evidence: readonly ((sheet: Sheet) => number)[], random: Random): Sheet[] {
  const size = expected.length;
  // A uniform number to the power 1/m − 1 has the mean m.
  const draw = (mean: number): number => random() ** (1 / mean - 1);
  const sheet = Float64Array.from(expected, draw);
  const likelihood = (): number => evidence.reduce((product, act) => product * act(sheet), 1);
  let current = likelihood();
  const advance = (steps: number): Sheet => {
    for (let step = 0; step < steps; step += 1) {
      const index = Math.floor(random() * size);
      const mean = expected[index] ?? 1;
      if (mean === 1) continue;
      const before = sheet[index] ?? 0;
      sheet[index] = draw(mean);
      const proposed = likelihood();
      if (random() * current < proposed) current = proposed;
      else sheet[index] = before;
    }
    return sheet.slice();
  };
  advance(4 * size);
  return Array.from({ length: SAMPLES_A_CHAIN }, () => advance(size));
}
