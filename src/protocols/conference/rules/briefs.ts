import { sum } from "../../../core/groups.js";
import { type Random, seeded } from "../../../core/random.js";
import { computeWorth, interpolateScores, ROUNDING } from "../../../mind/mandate.js";
import type { Topic } from "../../../mind/topic.js";
import type { Package } from "../moves/move.js";
import type { Brief, InjectedChange } from "../schema.js";

type Scores = NonNullable<Brief["scores"]>;

/** The two ends of a walk-away value that is drawn by seed. */
export function getEnds({ walkAway, walkAwaySpread }: InjectedChange): [number, number] | undefined {
  if (walkAway === undefined || !walkAwaySpread) return undefined;
  return [tidy(walkAway - walkAwaySpread), tidy(walkAway + walkAwaySpread)];
}

/** Without the tail that arithmetic on decimals leaves. */
export function tidy(value: number): number {
  return Number(Number(value.toPrecision(14)).toFixed(9));
}

/** Scores under drawn weights. The best package keeps its worth, so that the walk-away value keeps its meaning. */
function drawScores(scores: Scores, weights: NonNullable<Brief["weights"]>, draw: number): Scores {
  const topics = Object.entries(scores).map(([topic, own]) => {
    const [low = 1, high = 1] = weights[topic] ?? [];
    return { topic, own, best: Math.max(...Object.values(own)), factor: low + (high - low) * seeded(draw, topic)() };
  });
  const guessed = topics.filter(({ topic }) => weights[topic]);
  const kept = sum(guessed.map(({ best }) => best)) / sum(guessed.map(({ best, factor }) => best * factor));
  const scale = kept > 0 && Number.isFinite(kept) ? kept : 1;
  const redrawn = guessed.map(({ topic, own, factor }) => [
    topic,
    Object.fromEntries(Object.entries(own).map(([id, score]) => [id, Number((score * factor * scale).toPrecision(3))])),
  ]);
  return { ...scores, ...Object.fromEntries(redrawn) };
}

/**
 * The brief with its weights and its walk-away value drawn, evenly. The value is rounded to between a tenth and a
 * hundredth of its span.
 */
export function drawn(brief: Brief, random: Random): Brief {
  const { walkAwaySpread: _spread, weights, ...rest } = brief;
  // Drawn even when it is not needed, so that fixing one actor's limit never moves another's.
  const draw = random();
  if (weights && rest.scores) rest.scores = drawScores(rest.scores, weights, draw);
  const ends = getEnds(brief);
  if (!ends) return rest;
  const [low, high] = ends;
  const grain = 10 ** (Math.floor(Math.log10(high - low)) - 1);
  const values = Math.floor(tidy((high - low) / grain)) + 1;
  return { ...rest, walkAway: tidy(low + grain * Math.floor(draw * values)) };
}

/** The brief after an inject's `set`. As in a variant, maps merge and lists replace. */
export function changed(brief: Brief, { scores, redLines, ...rest }: InjectedChange): Brief {
  const merged = Object.entries(scores ?? {}).map(([topic, own]) => [topic, { ...brief.scores?.[topic], ...own }]);
  const { walkAwaySpread: _spread, ...fixed } = brief;
  return {
    ...(rest.walkAway === undefined ? brief : fixed),
    ...rest,
    ...(scores && { scores: { ...brief.scores, ...Object.fromEntries(merged) } }),
    ...(redLines && { redLines: { ...brief.redLines, ...redLines } }),
  };
}

/** What a package is worth by a brief's own scores. */
export function worthTo(brief: Brief, topics: readonly Topic[], choice: Package): number {
  return tidy(computeWorth(interpolateScores(brief, topics), choice));
}

export function isBelowLimit(brief: Brief, topics: readonly Topic[], choice: Package): boolean {
  if (brief.scores === undefined || brief.walkAway === undefined) return false;
  return worthTo(brief, topics, choice) < brief.walkAway - ROUNDING;
}
