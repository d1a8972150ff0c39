import { contentWords, overlap } from "./text.js";
import type { Point } from "./topic.js";

/** One event as one actor stored it. */
export interface Memory {
  readonly seq: number;
  readonly turn: number;
  readonly topic: string | null;
  /** Null for news. */
  readonly speaker: string | null;
  /** Who, which option, which point: written by code. */
  readonly gist: string;
  readonly point?: Point;
  /** Only some actors know of it, so it is never spoken. */
  readonly confidential: boolean;
  readonly trust: number;
  /** From 0 to 1: how much it bears on this actor's interests. */
  readonly importance: number;
  /** What appraisal made of its point. */
  readonly meaning?: "convincing" | "unconvincing";
}

/** Older memories, rolled up. */
export interface Summary {
  readonly text: string;
  readonly cites: readonly number[];
}

export interface Stream {
  memories: Memory[];
  summaries: Summary[];
}

const KEPT = 40;
const ROLLED = 20;
const SUMMARIES = 4;
const HALF_LIFE = 6;

export function remember(stream: Stream, memory: Memory): void {
  stream.memories.push(memory);
  if (stream.memories.length <= KEPT) return;
  const weightiest = stream.memories
    .splice(0, ROLLED)
    .filter((old) => !old.confidential)
    .sort((a, b) => b.importance - a.importance)
    .slice(0, 3)
    .sort((a, b) => a.seq - b.seq);
  const summary = { text: weightiest.map((old) => old.gist).join(" "), cites: weightiest.map((old) => old.seq) };
  stream.summaries = [...stream.summaries, summary].slice(-SUMMARIES);
}

/** The most useful memories first: recency + importance + relevance (Park et al., arXiv 2304.03442). Changes nothing. */
export function recall(
  stream: Stream,
  cue: { turn: number; topic: string | null; text: string },
  count: number,
): Memory[] {
  const words = contentWords(cue.text);
  return stream.memories
    .map((memory) => {
      const recency = 0.5 ** ((cue.turn - memory.turn) / HALF_LIFE);
      const relevance = memory.topic === cue.topic ? 0.7 + 0.3 * overlap(words, contentWords(memory.gist)) : 0;
      return { memory, score: recency + memory.importance + relevance };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ memory }) => memory);
}
