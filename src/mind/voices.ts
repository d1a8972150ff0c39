import { groupBy, tally } from "../core/groups.js";
import { seeded, shuffled } from "../core/random.js";
import type { Utterance } from "./word-counts.js";

export interface Voices {
  /** The mean cosine similarity of two speeches by one speaker, and by different speakers. */
  readonly same: number;
  readonly cross: number;
  /** D = same − cross. */
  readonly difference: number;
  /** same / cross − 1: above 0 when speakers resemble themselves. Null when different speakers share no word. */
  readonly score: number | null;
  /** (1 + shuffles that reach D) / (shuffles + 1), shuffling speakers within each topic. */
  readonly p: number;
  readonly shuffles: number;
}

interface Vector {
  readonly terms: Int32Array;
  readonly weights: Float64Array;
}

/**
 * TF-IDF with smoothed IDF, ln((1 + n) / (1 + df)) + 1, scaled to unit length. A word of one speech alone adds to no
 * similarity, and is then left out.
 */
function buildVectors(utterances: readonly Utterance[]): { vectors: Vector[]; size: number } {
  const counts = utterances.map(({ words }) => tally(words));
  const spread = tally(counts.flatMap((count) => [...count.keys()]));
  const ids = new Map([...spread].filter(([, speeches]) => speeches > 1).map(([word], id) => [word, id]));
  const vectors = counts.map((count) => {
    const raw = [...count].map(([word, n]) => n * (Math.log((1 + counts.length) / (1 + (spread.get(word) ?? 0))) + 1));
    const length = Math.sqrt(raw.reduce((sum, weight) => sum + weight * weight, 0));
    const shared = [...count.keys()].flatMap((word, at) => (ids.has(word) ? [{ word, at }] : []));
    return {
      terms: Int32Array.from(shared, ({ word }) => ids.get(word) ?? 0),
      weights: Float64Array.from(shared, ({ at }) => (raw[at] ?? 0) / length),
    };
  });
  return { vectors, size: ids.size };
}

/** The summed similarity of all pairs in a group, in linear time: each vector meets the sum of those before it. */
function sumPairs(group: readonly Vector[], running: Float64Array): number {
  running.fill(0);
  let total = 0;
  for (const { terms, weights } of group) {
    for (let at = 0; at < terms.length; at++) {
      const term = terms[at] ?? 0;
      const weight = weights[at] ?? 0;
      total += (running[term] ?? 0) * weight;
      running[term] = (running[term] ?? 0) + weight;
    }
  }
  return total;
}

/** Whether speakers sound more like themselves than like each other. Null without pairs of both kinds. */
export function measureVoices(all: readonly Utterance[], { seed = 0, shuffles = 999 } = {}): Voices | null {
  const utterances = all.filter(({ words }) => words.length > 0);
  const pairs = (n: number): number => (n * (n - 1)) / 2;
  const samePairs = [...tally(utterances.map(({ speaker }) => speaker)).values()].reduce((sum, n) => sum + pairs(n), 0);
  const crossPairs = pairs(utterances.length) - samePairs;
  if (samePairs === 0 || crossPairs === 0) return null;

  const { vectors, size } = buildVectors(utterances);
  const running = new Float64Array(size);
  const speakers = [...new Set(utterances.map(({ speaker }) => speaker))];
  const rows = utterances.map(({ speaker, topic }, at) => ({
    vector: vectors[at] as Vector,
    seat: speakers.indexOf(speaker),
    topic,
  }));
  const topics = [...groupBy(rows, (row) => row.topic).values()];

  function sameSum(order: (speeches: typeof rows) => typeof rows): number {
    const hands = speakers.map((): Vector[] => []);
    for (const topic of topics) {
      for (const [at, { vector }] of order(topic).entries()) hands[topic[at]?.seat ?? 0]?.push(vector);
    }
    return hands.reduce((sum, hand) => sum + sumPairs(hand, running), 0);
  }

  const observed = sameSum((speeches) => speeches);
  const random = seeded(seed, "voices");
  // A shuffle keeps the numbers of pairs and the total, so D rises and falls with the same-speaker sum alone.
  let reached = 0;
  for (let shuffle = 0; shuffle < shuffles; shuffle++) {
    if (sameSum((speeches) => shuffled(random, speeches)) >= observed * (1 - 1e-9)) reached++;
  }
  const same = observed / samePairs;
  const cross = Math.max(0, sumPairs(vectors, running) - observed) / crossPairs;
  const score = cross > 1e-9 ? same / cross - 1 : null;
  return { same, cross, difference: same - cross, score, p: (1 + reached) / (shuffles + 1), shuffles };
}
