import { sortByKey } from "../core/groups.js";
import type { Actor } from "./actor.js";
import { crossesRedLine } from "./mandate.js";
import type { Mind } from "./mind.js";
import type { Topic } from "./topic.js";

/** A view held for reasons is harder to shift: each concern on a topic, up to four, adds this to its weight of 1. */
const CONCERN_WEIGHT = 0.3;

/**
 * Gives every option a score. A topic with a position and no scores is worth an equal share of 100 at that position.
 * With a walk-away value the authored scores are the only currency, so they are left as they are.
 */
export function withScores(actor: Actor, topics: readonly Topic[]): Actor {
  const share = actor.walkAway === undefined ? 100 / topics.length : 0;
  const scores = topics.map((topic) => {
    const authored = actor.scores?.[topic.id];
    const scoreOf = (option: string): number =>
      authored ? (authored[option] ?? 0) : actor.positions?.[topic.id] === option ? share : 0;
    return [topic.id, Object.fromEntries(Object.keys(topic.options).map((option) => [option, scoreOf(option)]))];
  });
  return { ...actor, scores: Object.fromEntries(scores) };
}

/** How much rides on a topic: its best option's score less its worst's. */
export function computeStake(mind: Mind, topic: string): number {
  const scores = Object.values(mind.actor.scores?.[topic] ?? {});
  return scores.length === 0 ? 0 : Math.max(...scores) - Math.min(...scores);
}

/** The stake in a topic against the actor's largest, from 0 to 1. */
export function getPriority(mind: Mind, topic: string): number {
  const largest = Math.max(0, ...Object.keys(mind.actor.scores ?? {}).map((each) => computeStake(mind, each)));
  return largest === 0 ? 0 : computeStake(mind, topic) / largest;
}

/**
 * How good the actor now believes each option to be, from 0 to 1: a weighted mean of its first view and of what it
 * has heard, so the first view never vanishes (Friedkin and Johnsen). A point against one option speaks for the rest.
 */
export function getBeliefs(mind: Mind, topic: Topic): Record<string, number> {
  const scores = mind.actor.scores?.[topic.id] ?? {};
  const stake = computeStake(mind, topic.id);
  const worst = Math.min(...Object.values(scores));
  const { anchor, total } = sumWeights(mind, topic);
  const pulls = Object.entries(mind.pulls[topic.id] ?? {});
  return Object.fromEntries(
    Object.keys(topic.options).map((option) => {
      const first =
        stake > 0 ? ((scores[option] ?? worst) - worst) / stake : Number(mind.actor.positions?.[topic.id] === option);
      const heard = pulls.reduce((sum, [other, pull]) => {
        const near = computeNearness(topic, other, option);
        return sum + near * pull.for + (1 - near) * pull.against;
      }, 0);
      return [option, (anchor * first + heard) / total];
    }),
  );
}

/** The weight of the actor's first view, and of that and all that it has heard. */
function sumWeights(mind: Mind, topic: Topic): { anchor: number; total: number } {
  const concerns = [...mind.concerns, ...mind.secretConcerns].filter((point) => point.topic === topic.id);
  const anchor = 1 + CONCERN_WEIGHT * Math.min(concerns.length, 4);
  const pulls = Object.values(mind.pulls[topic.id] ?? {});
  return { anchor, total: pulls.reduce((sum, pull) => sum + pull.for + pull.against, anchor) };
}

/**
 * What each option is now worth to the actor, from 0 to 1 for the best that it may take. Beliefs draw together as points pile up, so their
 * gaps are put back on the scale of the first view. Otherwise a long debate would make even a refuted option tolerable.
 */
export function rateOptions(mind: Mind, topic: Topic): Record<string, number> {
  const beliefs = Object.entries(getBeliefs(mind, topic));
  const { anchor, total } = sumWeights(mind, topic);
  const allowed = beliefs.filter(([option]) => !crossesRedLine(mind.actor, { topic: topic.id, option }));
  const best = Math.max(0, ...allowed.map(([, belief]) => belief));
  const rate = (belief: number): number =>
    best === 0 ? 0 : Math.max(0, 1 - (Math.max(0, best - belief) * total) / anchor);
  return Object.fromEntries(beliefs.map(([option, belief]) => [option, rate(belief)]));
}

/** How far a point about one option is about another: on a range, less and less out to the further end. */
function computeNearness({ range }: Topic, argued: string, option: string): number {
  if (!range) return Number(argued === option);
  const at = Number(argued);
  return 1 - Math.abs(Number(option) - at) / Math.max(at - range.from, range.to - at);
}

/** The option that the actor privately holds to be best, never a red line; null when it sees no difference. */
export function getHeldOption(mind: Mind, topic: Topic): string | null {
  const beliefs = Object.entries(getBeliefs(mind, topic));
  const allowed = beliefs.filter(([option]) => !crossesRedLine(mind.actor, { topic: topic.id, option }));
  const best = Math.max(...allowed.map(([, belief]) => belief));
  const tied = allowed.filter(([, belief]) => belief === best).map(([option]) => option);
  if (tied.length === beliefs.length) return null;
  return tied.find((option) => option === mind.actor.positions?.[topic.id]) ?? sortByKey(tied)[0] ?? null;
}
