import type { Findings, Trade, WeighedParty, WeightyGuess } from "../../../core/advice.js";
import { sum } from "../../../core/groups.js";
import { listOptions, type Topic, toWords } from "../../../mind/topic.js";
import { list } from "../../../report/prose.js";
import type { Package } from "../moves/move.js";
import { describeBounds } from "../moves/totals.js";
import { needed, passes, totalWeight } from "../rules/ratification.js";
import type { Brief, ConferenceScenario } from "../schema.js";
import { countDraws, createTrial, DRAWS, type DrawnTable, drawTable, type Tried, toWeighed } from "./draws.js";
import {
  findFavourite,
  listAlternatives,
  listCandidates,
  listOpenings,
  listSettlements,
  rankByWorth,
  splitTheDifference,
} from "./packages.js";

const MOST_TRADES = 3;
const MOST_GUESSES = 3;
const THIRD = DRAWS / 3;
/** Between two thirds of the draws, chance alone makes smaller differences than this. */
const LEAST_EFFECT = 0.2 * THIRD;

/** How far apart an actor's best and worst options on a topic are. */
function measureStake({ scores }: Brief, topic: Topic): number {
  const worths = listOptions(topic).map((option) => scores?.[topic.id]?.[option] ?? 0);
  return Math.max(...worths) - Math.min(...worths);
}

function describeRedLines({ redLines = {} }: Brief, topics: readonly Topic[]): string[] {
  return topics.flatMap((topic) => {
    const all = listOptions(topic);
    const isBarred = (at: number): boolean => redLines[topic.id]?.includes(all[at] ?? "") ?? false;
    const say = (at: number): string => toWords(topics, { topic: topic.id, option: all[at] ?? "" });
    // Of a range, only the values next to those that are allowed are named.
    const barred = all.flatMap((_, at) => {
      if (!isBarred(at)) return [];
      if (!topic.range) return say(at);
      if (at > 0 && !isBarred(at - 1)) return `anything above ${say(at - 1)}`;
      return at < all.length - 1 && !isBarred(at + 1) ? `anything below ${say(at + 1)}` : [];
    });
    return barred.length > 0 ? `${barred.join(", or ")} (${topic.question})` : [];
  });
}

function weighParty(
  { topics, actors, rule }: ConferenceScenario,
  card: Brief,
  prefersNoDeal: number,
  opening: Package = {},
): WeighedParty {
  const { name, stance, fallback = null, secrets = [], concerns = [] } = card;
  const isAgainst = (concern: (typeof concerns)[number]): boolean =>
    concern.for === undefined ? concern.against === opening[concern.topic] : concern.for !== opening[concern.topic];
  const rest = actors.map((actor) => actor.name).filter((other) => other !== name);
  return {
    ...{ name, stance, fallback, prefersNoDeal, redLines: describeRedLines(card, topics) },
    priorities: topics.toSorted((a, b) => measureStake(card, b) - measureStake(card, a)).map(({ id }) => id),
    secrets: [...secrets, ...concerns.filter(({ secret }) => secret).map(({ text }) => text)],
    concerns: concerns.filter((concern) => !concern.secret && isAgainst(concern)).map(({ text }) => text),
    canBlock: !passes(rule, actors, rest),
  };
}

function countHopelessDraws(ranked: readonly Tried[], seat: number): number {
  const hopeful = new Uint8Array(DRAWS);
  for (let draw = 0; draw < DRAWS; draw += 1)
    hopeful[draw] = Number(ranked.some(({ signing }) => signing[seat]?.[draw]));
  return DRAWS - countDraws(hopeful);
}

function findTrades({ scenario: { topics }, user, others }: DrawnTable): Trade[] {
  const share = (actor: Brief, topic: Topic): number =>
    measureStake(actor, topic) / (sum(topics.map((each) => measureStake(actor, each))) || 1);
  const trades = others.flatMap(({ card }) => {
    const disputed = topics
      .filter((topic) => findFavourite(user, topic) !== findFavourite(card, topic))
      .map((topic) => ({ id: topic.id, lean: share(card, topic) - share(user, topic) }))
      .sort((a, b) => b.lean - a.lean);
    const [give, get] = [disputed[0], disputed.at(-1)];
    if (!give || !get || give.lean <= 0 || get.lean >= 0) return [];
    return { trade: { partner: card.name, give: give.id, get: get.id }, gain: give.lean - get.lean };
  });
  return trades
    .sort((a, b) => b.gain - a.gain)
    .slice(0, MOST_TRADES)
    .map(({ trade }) => trade);
}

function findWeightyGuesses({ scenario, others }: DrawnTable, settle?: Tried, opening?: Tried): WeightyGuess[] {
  const guesses = others.flatMap(({ card, draws }) =>
    [null, ...scenario.topics].flatMap((topic): WeightyGuess[] => {
      const values = draws.map((brief) => (topic ? measureStake(brief, topic) : (brief.walkAway ?? 0)));
      if (new Set(values).size === 1) return [];
      const order = [...values.keys()].sort((a, b) => (values[a] ?? 0) - (values[b] ?? 0));
      const compare = (bearsOn: WeightyGuess["bearsOn"], tried?: Tried): WeightyGuess => {
        const count = (some: readonly number[]): number => sum(some.map((draw) => tried?.passing[draw] ?? 0));
        const [low, high] = [count(order.slice(0, THIRD)), count(order.slice(-THIRD))];
        return { actor: card.name, topic: topic?.id ?? null, bearsOn, low, high, draws: THIRD };
      };
      const effects = [compare("settle", settle), compare("opening", opening)];
      return effects.filter(({ low, high }) => Math.abs(high - low) >= LEAST_EFFECT).slice(0, 1);
    }),
  );
  return guesses.sort((a, b) => Math.abs(b.high - b.low) - Math.abs(a.high - a.low)).slice(0, MOST_GUESSES);
}

function findLimits(topics: readonly Topic[], settle: Tried, tryTerms: (terms: Package) => Tried): Package {
  const limits = topics.flatMap((topic) => {
    const tried = rankByWorth(listOptions(topic).map((option) => tryTerms({ ...settle.terms, [topic.id]: option })));
    const worst = tried.findLast(({ bar }) => bar === null);
    return worst && tried.some(({ worth }) => worth < worst.worth) ? [[topic.id, worst.terms[topic.id]]] : [];
  });
  return Object.fromEntries(limits);
}

function describeRule({ rule, actors, totals = {} }: ConferenceScenario): string {
  const [least, all] = [needed(rule, actors), totalWeight(rule, actors)];
  const vetoes = actors.filter(({ veto }) => veto).map(({ name }) => name);
  const including = vetoes.length > 0 ? `, including ${list(vetoes)}` : "";
  return [
    least === all ? "A deal needs everyone with a vote." : `A deal needs ${least} of ${all} votes${including}.`,
    ...Object.entries(totals).map(([name, total]) => `The total of ${name} must be ${describeBounds(total)}.`),
  ].join(" ");
}

export function findAdvice(scenario: ConferenceScenario, user: string, seed: number): Findings {
  const { title, language, topics } = scenario;
  const table = drawTable(scenario, user, seed);
  const tryTerms = createTrial(table);
  const ranked = rankByWorth(listCandidates(table, seed).map(tryTerms)).filter(({ bar }) => bar === null);
  const split = tryTerms(splitTheDifference(table));
  const settlements = listSettlements(ranked, split);
  const [settle] = settlements;
  const openings = listOpenings(table, ranked, settle);
  return {
    ...{ title, language, draws: DRAWS, rule: describeRule(scenario) },
    topics: topics.map(({ id, question, options }) => ({ id, question, options })),
    user: weighParty(scenario, table.user, ranked.length === 0 ? DRAWS : 0),
    others: table.others.map(({ card }, seat) =>
      weighParty(scenario, card, countHopelessDraws(ranked, seat), openings[0]?.terms),
    ),
    settle: settle ? toWeighed(settle) : null,
    openings: openings.map(toWeighed),
    alternatives: listAlternatives(ranked, settlements).map(toWeighed),
    split: toWeighed(split),
    limits: settle ? findLimits(topics, settle, tryTerms) : {},
    trades: findTrades(table),
    guesses: findWeightyGuesses(table, settle, openings[0]),
  };
}
