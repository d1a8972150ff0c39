import type { ActContext } from "../../../../core/protocol.js";
import { type Random, shuffled } from "../../../../core/random.js";
import type { Actor } from "../../../../mind/actor.js";
import type { Topic } from "../../../../mind/topic.js";
import { CONCERNS_PER_TOPIC, rankOptions, type Sketch } from "../../../../scenario/sketch.js";
import type { CardAsked, Filling } from "./events.js";
import { sketchFreely } from "./free.js";
import { findCardGaps } from "./gaps.js";
import { voiceConcerns } from "./guided-concerns.js";
import { sketchGuided } from "./guided-positions.js";

/** No other option is worth more than this share of the position, so that the position stands out. */
const RUNNER_UP = 0.6;

/** Derives what one card lacks, from that card alone. Whatever the model fails to give is marked as doubtful. */
export async function fillCard({ card, background }: CardAsked, { voice, random }: ActContext): Promise<Filling> {
  if (!voice) return {};
  const { topics } = background;
  const gaps = findCardGaps(card, topics);
  const free = voice.profile.latitude === "free" ? await sketchFreely(card, background, voice) : null;
  const marks = new Map<string, boolean>();
  const filling: Filling = {};

  if (gaps.scores) {
    const sketches = free?.sketches ?? (await sketchGuided(card, topics, voice));
    Object.assign(filling, buildInterests(card, topics, sketches, random));
    for (const topic of topics) {
      const sketch = sketches.get(topic.id);
      if (gaps.positions.includes(topic.id)) marks.set(`positions.${topic.id}`, !sketch?.sure);
    }
    marks.set("scores", sketches.size < topics.length || [...marks.values()].includes(true));
  }
  if (gaps.concerns) {
    const concerns = free?.concerns ?? (await voiceConcerns({ ...card, ...filling }, background, voice));
    if (concerns.length > 0) filling.concerns = concerns;
    marks.set("concerns", concerns.length < CONCERNS_PER_TOPIC * topics.length || (marks.get("scores") ?? false));
  }

  const kept = (parts: readonly string[] = []): string[] => parts.filter((part) => !marks.has(part));
  const doubtful = [...kept(card.doubtful), ...[...marks.keys()].filter((part) => marks.get(part))];
  filling.derived = [...kept(card.derived), ...marks.keys()];
  return doubtful.length > 0 || card.doubtful ? { ...filling, doubtful } : filling;
}

/** Positions, and scores that add up to about 100 at those positions. With no sketch, a position is drawn by lot. */
function buildInterests(
  card: Actor,
  topics: readonly Topic[],
  sketches: ReadonlyMap<string, Sketch>,
  random: Random,
): Pick<Filling, "positions" | "scores"> {
  const importanceOf = (topic: Topic): number => sketches.get(topic.id)?.importance ?? 1;
  const total = topics.reduce((sum, topic) => sum + importanceOf(topic), 0);
  const positions: Record<string, string> = {};
  const scores: Record<string, Record<string, number>> = {};

  for (const topic of topics) {
    const options = Object.keys(topic.options);
    const liking = sketches.get(topic.id)?.liking ?? {};
    const allowed = rankOptions(card, topic, liking, shuffled(random, options));
    const position = card.positions?.[topic.id] ?? allowed[0];
    if (position === undefined) continue;
    const likings = options.map((option) => liking[option] ?? 0);
    const least = Math.min(...likings);
    const spread = Math.max(...likings) - least;
    const share = (option: string): number => {
      if (option === position) return 1;
      return allowed.includes(option) && spread > 0 ? (RUNNER_UP * ((liking[option] ?? 0) - least)) / spread : 0;
    };
    const stake = (100 * importanceOf(topic)) / total;
    const precision = stake < 5 ? 10 : 1;
    const scoreOf = (option: string): number => Math.round(stake * share(option) * precision) / precision;
    positions[topic.id] = position;
    scores[topic.id] = Object.fromEntries(options.map((option) => [option, scoreOf(option)]));
  }
  return { positions, scores };
}
