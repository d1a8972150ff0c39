import type { Doubt } from "../../../core/premises.js";
import type { ConferenceScenario } from "../schema.js";

type DoubtedActor = ConferenceScenario["actors"][number];

const WAYS = [
  { sign: 1, verb: "rise" },
  { sign: -1, verb: "fall" },
] as const;

const rounded = (value: number): number => Number(value.toPrecision(10));
const getSpan = (scores: Readonly<Record<string, number>>): number =>
  Math.max(...Object.values(scores)) - Math.min(...Object.values(scores));

/** From the actor's worst package to its best. */
function getRange({ scores = {} }: DoubtedActor): number {
  return Object.values(scores).reduce((sum, topic) => sum + Math.max(0, getSpan(topic)), 0);
}

function withWalkAway(card: DoubtedActor, share: number): DoubtedActor {
  return card.walkAway === undefined ? card : { ...card, walkAway: rounded(card.walkAway + share * getRange(card)) };
}

/** What a compromise is worth is the score that an author knows least well. */
function withSecondChoices(card: DoubtedActor, share: number): DoubtedActor {
  const scores = Object.entries(card.scores ?? {}).map(([topic, own]) => {
    const second = Object.entries(own).sort(([, a], [, b]) => b - a)[1];
    return [topic, second ? { ...own, [second[0]]: rounded(second[1] + share * getSpan(own)) } : own];
  });
  return { ...card, scores: Object.fromEntries(scores) };
}

/** Thresholds come first, since a study tries only so many. */
export function listDoubts<S extends ConferenceScenario>(scenario: S): Doubt<S>[] {
  const scored = scenario.actors.filter((card) => getRange(card) > 0);
  const bounded = scored.filter(({ walkAway }) => walkAway !== undefined);
  const doubt = (
    id: string,
    cards: readonly DoubtedActor[],
    change: (card: DoubtedActor, share: number) => DoubtedActor,
    words: (verb: string, percent: string, share: number) => string,
  ): Doubt<S>[] =>
    WAYS.map(({ sign, verb }) => ({
      id: `${id}/${verb}`,
      at: (size) => ({
        words: words(verb, `${Math.round(size * 100)}%`, sign * size),
        scenario: {
          ...scenario,
          actors: scenario.actors.map((card) => (cards.includes(card) ? change(card, sign * size) : card)),
        },
      }),
    }));
  const together = doubt(
    "walk-aways",
    bounded,
    withWalkAway,
    (verb, percent) => `every walk-away value ${verb}s by ${percent} of its actor's range of scores`,
  );
  return [
    ...bounded.flatMap((card) =>
      doubt(
        `walk-away/${card.name}`,
        [card],
        withWalkAway,
        (verb, _percent, share) =>
          `${card.name}'s walk-away value ${verb}s from ${card.walkAway} to ${withWalkAway(card, share).walkAway}`,
      ),
    ),
    ...(bounded.length > 1 ? together : []),
    ...scored.flatMap((card) =>
      doubt(
        `scores/${card.name}`,
        [card],
        withSecondChoices,
        (verb, percent) =>
          `${card.name}'s score for the second choice on each topic ${verb}s by ${percent} of that topic's range`,
      ),
    ),
  ];
}
