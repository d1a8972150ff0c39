import type { Mechanism } from "../core/settings.js";
import type { Actor } from "./actor.js";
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

/** Older memories rolled up, or a reflection. */
export interface Summary {
  /** The topic of a reflection. */
  readonly on?: string;
  readonly text: string;
  readonly cites: readonly number[];
}

export interface Stream {
  /** Whose interests shape what is stored and what is recalled. */
  readonly actor: Actor;
  readonly off: readonly Mechanism[];
  memories: Memory[];
  summaries: Summary[];
}

const KEPT = 40;
const ROLLED = 20;
const SUMMARIES = 4;
const HALF_LIFE = 6;

/** What a point gains in importance when it goes after the actor's best option, or promotes its worst. */
const THREAT = 0.2;

/** With memory switched off, an actor keeps only the latest exchange. */
const PRESENT = 1;

/** From 0 to 1: how far a point, if it carried the room, would cost the actor by its own scores. */
function computeThreat({ scores }: Actor, point: Point | undefined): number {
  const worths = (point && scores?.[point.topic]) ?? {};
  const worth = worths[point?.option ?? ""];
  const [worst, best] = [Math.min(...Object.values(worths)), Math.max(...Object.values(worths))];
  if (worth === undefined || best === worst) return 0;
  return (point?.side === "for" ? best - worth : worth - worst) / (best - worst);
}

export function remember(stream: Stream, memory: Memory): void {
  if (stream.off.includes("memory")) {
    stream.memories = [...stream.memories, memory].slice(-PRESENT);
    return;
  }
  const importance = Math.min(1, memory.importance + THREAT * computeThreat(stream.actor, memory.point));
  stream.memories.push({ ...memory, importance });
  if (stream.memories.length <= KEPT) return;
  const weightiest = stream.memories
    .splice(0, ROLLED)
    .filter((old) => !old.confidential)
    .sort((a, b) => b.importance - a.importance)
    .slice(0, 3)
    .sort((a, b) => a.seq - b.seq);
  const summary = { text: weightiest.map((old) => old.gist).join(" "), cites: weightiest.map((old) => old.seq) };
  const rolled = [...stream.summaries.filter(({ on }) => on === undefined), summary].slice(-SUMMARIES);
  stream.summaries = [...rolled, ...stream.summaries.filter(({ on }) => on !== undefined)];
}

/**
 * The most useful memories first: recency + importance + relevance (Park et al., arXiv 2304.03442). Relevance is to
 * the cue, and to what the actor itself has at heart on the cue's topic. Changes nothing.
 */
export function recall(
  stream: Stream,
  cue: { turn: number; topic: string | null; text: string },
  count: number,
): Memory[] {
  const words = contentWords(cue.text);
  const { stance, concerns = [] } = stream.actor;
  const own = concerns.filter(({ topic }) => topic === cue.topic).map(({ text }) => text);
  const interests = contentWords([stance, ...own].join(" "));
  const relevanceOf = ({ gist, point }: Memory): number =>
    0.6 + 0.2 * overlap(words, contentWords(gist)) + 0.2 * overlap(contentWords(point?.text ?? gist), interests);
  return stream.memories
    .map((memory) => {
      const recency = 0.5 ** ((cue.turn - memory.turn) / HALF_LIFE);
      const relevance = memory.topic === cue.topic ? relevanceOf(memory) : 0;
      return { memory, score: recency + memory.importance + relevance };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ memory }) => memory);
}
