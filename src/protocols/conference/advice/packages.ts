import { keepFirst, sum } from "../../../core/groups.js";
import { sample, seeded } from "../../../core/random.js";
import { listOptions, type Topic, thinRange } from "../../../mind/topic.js";
import type { Package } from "../moves/move.js";
import type { Brief } from "../schema.js";
import { DRAWS, type DrawnTable, type Tried } from "./draws.js";

const MOST_PACKAGES = 20_000;
/** Packages times the other actors. Each such pair keeps its draws in memory. */
const MOST_PAIRS = 100_000;
/** How many values stand for a range, tried in turn until the packages are few enough. */
const RANGE_VALUES = [101, 41, 21, 11, 6];
/** A package is sure enough if it passes this nearly as often as the surest. */
const NEARLY = 0.9;
/** An opening that could never pass is not taken seriously. */
const CREDIBLE = 0.1 * DRAWS;

export function findFavourite(actor: Brief, topic: Topic): string {
  const score = (option: string): number => actor.scores?.[topic.id]?.[option] ?? 0;
  const options = listOptions(topic);
  const start = actor.positions?.[topic.id] ?? options[0] ?? "";
  return options.reduce((best, option) => (score(option) > score(best) ? option : best), start);
}

/** Where there is no middle option, the user gets the nearer one, so that the split is not too easily beaten. */
export function splitTheDifference({ scenario, user, others }: DrawnTable): Package {
  const middles = scenario.topics.map((topic) => {
    const options = listOptions(topic);
    const own = options.indexOf(findFavourite(user, topic));
    const theirs = others.map(({ card }) => options.indexOf(findFavourite(card, topic)));
    const gap = theirs.length > 0 ? sum(theirs) / theirs.length - own : 0;
    return [topic.id, options[own + Math.sign(gap) * Math.ceil(Math.abs(gap) / 2 - 0.5)]];
  });
  return Object.fromEntries(middles);
}

/** Every package or, where there are too many even with fewer values of each range, a sample of them. */
export function listCandidates({ scenario, others }: DrawnTable, seed: number): Package[] {
  const most = Math.min(MOST_PACKAGES, Math.floor(MOST_PAIRS / others.length));
  const countPackages = (topics: readonly Topic[]): number =>
    topics.reduce((product, topic) => product * listOptions(topic).length, 1);
  const thinned = RANGE_VALUES.map((values) => scenario.topics.map((topic) => thinRange(topic, values)));
  const topics = thinned.find((each) => countPackages(each) <= most);
  if (topics) {
    return topics.reduce<Package[]>(
      (all, topic) => all.flatMap((terms) => listOptions(topic).map((option) => ({ ...terms, [topic.id]: option }))),
      [{}],
    );
  }
  const random = seeded(seed, "packages");
  const choices = scenario.topics.map((topic) => ({ id: topic.id, options: listOptions(topic) }));
  return Array.from({ length: most }, () =>
    Object.fromEntries(choices.map(({ id, options }) => [id, sample(random, options)])),
  );
}

function countRefusals({ refusals }: Tried): number {
  return sum(refusals.map(({ draws }) => draws));
}

/** The best for the user first. Of two that are as good, the one that the others like better. */
export function rankByWorth(tried: readonly Tried[]): Tried[] {
  return tried.toSorted((a, b) => b.worth - a.worth || b.passes - a.passes || countRefusals(a) - countRefusals(b));
}

function countMostPasses(tried: readonly Tried[]): number {
  return tried.reduce((most, { passes }) => Math.max(most, passes), 0);
}

/** Those that are sure enough to settle for. They beat the split, unless nothing that does passes in most draws. */
export function listSettlements(ranked: readonly Tried[], split: Tried): Tried[] {
  const better = ranked.filter(({ worth }) => worth > split.worth);
  const pool = countMostPasses(better) > DRAWS / 2 ? better : ranked;
  const least = NEARLY * countMostPasses(pool);
  return pool.filter(({ passes }) => passes > 0 && passes >= least);
}

/** The next best few, and then the surest of all, for when the others prove harder than was guessed. */
export function listAlternatives(ranked: readonly Tried[], [settle, ...rest]: readonly Tried[]): Tried[] {
  const most = countMostPasses(ranked);
  const surest = ranked.filter(({ passes }) => settle && passes === most && most > settle.passes).slice(0, 1);
  return keepFirst([...rest.slice(0, 2), ...surest], (each) => each);
}

/** An ambitious one that could still pass, then the settlement itself, then all that the user wants. */
export function listOpenings({ user }: DrawnTable, ranked: readonly Tried[], settle: Tried | undefined): Tried[] {
  const score = (topic: string, option = ""): number => user.scores?.[topic]?.[option] ?? 0;
  // To ask for less on any topic than will be settled for would mean taking an offer back.
  const leadsThere = ({ terms, worth }: Tried): boolean =>
    !settle ||
    (worth > settle.worth &&
      Object.entries(terms).every(([topic, option]) => score(topic, option) >= score(topic, settle.terms[topic])));
  const above = ranked.filter(leadsThere);
  const ambitious = above.find(({ passes }) => passes >= CREDIBLE) ?? above[Math.floor(above.length / 2)];
  return keepFirst([ambitious, settle, ranked[0]], (each) => each).filter((each) => each !== undefined);
}
