import type { Actor } from "./actor.js";
import type { Term, Topic } from "./topic.js";

/** Scores are decimals, whose sum can fall a hair short of a limit that it meets. */
export const ROUNDING = 1e-9;

type Choice = Readonly<Record<string, string>>;

/** A red line on a range can list a thousand options, and is searched for every package, so the search must be quick. */
const SETS = new WeakMap<readonly string[], ReadonlySet<string | undefined>>();

function isAmong(options: readonly string[], option: string | undefined): boolean {
  const set = SETS.get(options) ?? new Set(options);
  SETS.set(options, set);
  return set.has(option);
}

export function crossesRedLine(actor: Actor, term: Term): boolean {
  const barred = actor.redLines?.[term.topic];
  return barred !== undefined && isAmong(barred, term.option);
}

/** What the actor's `adjust` rules add to a package. */
export function computeAdjustment({ adjust = [] }: Actor, choice: Choice): number {
  return adjust
    .filter(({ when }) => Object.entries(when).every(([topic, options]) => isAmong(options, choice[topic])))
    .reduce((sum, { add }) => sum + add, 0);
}

/** What a choice of one option a topic is worth by the actor's own scores. */
export function computeWorth(actor: Actor, choice: Choice, riders: readonly string[] = []): number {
  return Object.entries(choice).reduce(
    (sum, [topic, option]) => sum + (actor.scores?.[topic]?.[option] ?? 0),
    riders.reduce((sum, id) => sum + (actor.riders?.[id] ?? 0), computeAdjustment(actor, choice)),
  );
}

/** Whether the actor may sign. No belief and no pressure enters here. */
export function withinMandate(actor: Actor, choice: Choice, riders?: readonly string[]): boolean {
  if (Object.entries(choice).some(([topic, option]) => crossesRedLine(actor, { topic, option }))) return false;
  return actor.walkAway === undefined || computeWorth(actor, choice, riders) >= actor.walkAway - ROUNDING;
}

/**
 * Scores every value of every range: on straight lines between the authored scores, and level beyond them. A position
 * with no scores is worth an equal share of 100, which falls to nothing at the far end.
 */
export function interpolateScores<A extends Actor>(actor: A, topics: readonly Topic[]): A {
  const filled = topics.flatMap(({ id, range, options }) => {
    if (!range) return [];
    const [authored, position] = [actor.scores?.[id], Number(actor.positions?.[id])];
    const reach = Math.max(position - range.from, range.to - position);
    const anchors: Anchor[] = authored
      ? Object.entries(authored).map(([at, score]) => [Number(at), score])
      : [-1, 0, 1].map((side) => [position + side * reach, side === 0 ? 100 / topics.length : 0]);
    if (!authored && (Number.isNaN(position) || actor.walkAway !== undefined)) return [];
    anchors.sort(([a], [b]) => a - b);
    return [
      [
        id,
        Object.fromEntries(Object.keys(options).map((option) => [option, interpolateScore(anchors, Number(option))])),
      ],
    ];
  });
  return filled.length > 0 ? { ...actor, scores: { ...actor.scores, ...Object.fromEntries(filled) } } : actor;
}

type Anchor = readonly [at: number, score: number];

function interpolateScore(anchors: readonly Anchor[], value: number): number {
  const above = anchors.find(([at]) => at >= value);
  const below = anchors.findLast(([at]) => at <= value);
  if (!above || !below || above === below) return (above ?? below)?.[1] ?? 0;
  return below[1] + ((above[1] - below[1]) * (value - below[0])) / (above[0] - below[0]);
}
