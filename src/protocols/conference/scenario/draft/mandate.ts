import type { DraftedCard, DraftedTerms } from "../../../../core/draft.js";
import { sum } from "../../../../core/groups.js";
import { findNearestOption, listOptions, type Topic } from "../../../../mind/topic.js";
import type { Brief } from "../../schema.js";

/** How far a guessed priority may be out: less where a passage supports it. */
const WEIGHTS = { supported: [0.8, 1.25], guessed: [0.6, 1.6] };
/** The least width of a guessed walk-away value, as a share of the way from the worst package to the best. */
const NARROWEST_GUESS = 0.1;
const HIGHEST_GUESS = 0.9;

export type Mandate = Pick<Brief, "positions" | "scores" | "weights" | "redLines" | "walkAway" | "walkAwaySpread">;

/** The id of an option from its words, or of the step of a range that is nearest to a value. */
export function findOption(topic: Topic, said: string): string | undefined {
  if (topic.range) return said === "" ? undefined : findNearestOption(topic, Number(said));
  return Object.keys(topic.options).find((id) => topic.options[id] === said);
}

function listBarred(topic: Topic, { limit }: DraftedTerms): string[] {
  if (!limit) return [];
  const { options, below = Number.NEGATIVE_INFINITY, above = Number.POSITIVE_INFINITY } = limit;
  const all = listOptions(topic);
  const barred = all.filter((id) =>
    topic.range ? Number(id) < below || Number(id) > above : options.includes(topic.options[id] ?? ""),
  );
  return barred.length < all.length ? barred : [];
}

function readTerms(topic: Topic, terms: DraftedTerms) {
  const barred = listBarred(topic, terms);
  const scores = new Map(
    terms.scores.map(([said, points]) => [(topic.range ? said : findOption(topic, said)) ?? "", points]),
  );
  const opening = findOption(topic, terms.position);
  const allowed = listOptions(topic).filter((id) => !barred.includes(id));
  const [best] = allowed.toSorted((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0));
  const isScored = scores.size >= (topic.range ? 2 : 1);
  const points = isScored
    ? [...scores.values(), ...(topic.range || scores.size === allowed.length + barred.length ? [] : [0])]
    : [0];
  return {
    ...{ id: topic.id, terms, barred, scores: isScored ? [...scores] : [] },
    ...{ least: Math.min(...points), most: Math.max(...points) },
    position: opening !== undefined && allowed.includes(opening) ? opening : best,
  };
}

/** Stated points stay exactly as they are. Guessed ones are scaled to run from 0 to 100, and get a range. */
export function buildMandate({ terms, walkAway }: DraftedCard, topics: readonly Topic[]): Mandate {
  const read = topics.flatMap((topic) =>
    terms.filter((each) => each.topic === topic.id).map((each) => readTerms(topic, each)),
  );
  const byTopic = <Value>(
    pick: (each: (typeof read)[number]) => Value | undefined,
  ): Record<string, Value> | undefined => {
    const entries = read.flatMap((each) => (pick(each) === undefined ? [] : [[each.id, pick(each) as Value] as const]));
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  };
  const limits = {
    positions: byTopic(({ position }) => position),
    redLines: byTopic(({ barred }) => (barred.length > 0 ? barred : undefined)),
  };
  const [worst, best] = [sum(read.map(({ least }) => least)), sum(read.map(({ most }) => most))];
  if (best <= worst) return limits;

  const isStated = walkAway.isStated || terms.some((each) => each.isStated);
  const rescale = (points: number, least: number): number =>
    isStated ? points : Math.round((100 * (points - least)) / (best - worst));
  const scores = byTopic(({ scores, least }) =>
    scores.length > 0 ? Object.fromEntries(scores.map(([id, points]) => [id, rescale(points, least)])) : undefined,
  );
  const guessed = byTopic(({ terms }) =>
    terms.isStated ? undefined : WEIGHTS[terms.source ? "supported" : "guessed"],
  );
  const weights = Object.keys(guessed ?? {}).length > 1 ? guessed : undefined;
  if (walkAway.isStated) return { ...limits, scores, weights, walkAway: walkAway.low };

  const within = (points: number): number => Math.min(Math.max(points, worst), worst + HIGHEST_GUESS * (best - worst));
  const high = Math.max(within(walkAway.high), worst + NARROWEST_GUESS * (best - worst));
  const low = Math.min(within(walkAway.low), high - NARROWEST_GUESS * (best - worst));
  const [from, to] = [rescale(low, worst), rescale(high, worst)];
  return { ...limits, scores, weights, walkAway: (from + to) / 2, walkAwaySpread: (to - from) / 2 };
}
