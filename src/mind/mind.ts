import type { Actor } from "./actor.js";
import type { Appraised, Valued } from "./events.js";
import { type Memory, remember, type Stream } from "./memory.js";
import type { Point } from "./topic.js";
import { type Traits, traitsOf } from "./traits.js";

/** A point that has been heard and not yet appraised. */
export interface Heard {
  readonly seq: number;
  readonly point: Point;
  readonly trust: number;
}

/** The summed weight of what has been heard for and against one option. */
export interface Pull {
  readonly for: number;
  readonly against: number;
}

/** All that is private to one actor. */
export interface Mind extends Stream {
  /** The brief, with the actor's own estimates of any options that were invented later. */
  actor: Actor;
  readonly traits: Traits;
  readonly concerns: readonly Point[];
  /** The ids of every point that has been voiced in the actor's hearing, its own included. */
  readonly known: Set<string>;
  pending: Heard[];
  /** By topic, then option. */
  pulls: Readonly<Record<string, Readonly<Record<string, Pull>>>>;
  /** Its valuations of invented options, which outlast a change of card. */
  estimates: readonly Valued[];
  /** What the actor must never say: its secrets, and then news that not everyone has. */
  readonly unsayable: string[];
}

const DEFAULT_TRUST = 0.5;

/** The weight above which a point counts as having convinced. */
const CONVINCING = 0.25;

export function newMind(actor: Actor): Mind {
  return {
    actor,
    traits: traitsOf(actor),
    concerns: concernsOf(actor),
    known: new Set(),
    pending: [],
    pulls: {},
    estimates: [],
    memories: [],
    summaries: [],
    unsayable: [...(actor.secrets ?? [])],
  };
}

/** The mind after a `briefed` event. A later brief is a change of card: all that the actor has heard stays with it. */
export function briefed(before: Mind | undefined, actor: Actor): Mind {
  const fresh = newMind(actor);
  if (!before) return fresh;
  const news = before.unsayable.slice(before.actor.secrets?.length ?? 0);
  return {
    ...before,
    actor: before.estimates.reduce(withEstimate, actor),
    traits: fresh.traits,
    concerns: withLastingIds(fresh.concerns, before),
    unsayable: [...fresh.unsayable, ...news],
  };
}

function concernsOf(actor: Actor): Point[] {
  return (actor.concerns ?? []).map((concern, index): Point => {
    const option = concern.for ?? concern.against;
    return {
      id: `${actor.name}/${concern.id ?? index + 1}`,
      topic: concern.topic,
      ...(option === undefined ? {} : { option, side: concern.for === undefined ? "against" : "for" }),
      text: concern.text,
      source: actor.name,
      ...(concern.cites === undefined ? {} : { cites: concern.cites }),
    };
  });
}

/** A point counts once by its id, so a concern that stays keeps its id, and a new one never takes a used one. */
function withLastingIds(concerns: readonly Point[], before: Mind): Point[] {
  const used = new Set([...before.known, ...before.concerns.map(({ id }) => id)]);
  return concerns.map((point) => {
    const same = before.concerns.find(({ topic, text }) => topic === point.topic && text === point.text);
    let id = same?.id ?? point.id;
    while (!same && used.has(id)) id += "+";
    used.add(id);
    return { ...point, id };
  });
}

/** How far the actor believes a speaker on a topic. News is believed in full. */
function trustIn(mind: Mind, speaker: string | null, topic: string | null): number {
  if (speaker === null || speaker === mind.actor.name) return 1;
  const trust = Object.entries(mind.actor.trust ?? {}).find(([name]) => name === speaker)?.[1];
  return (typeof trust === "object" ? trust[topic ?? ""] : trust) ?? DEFAULT_TRUST;
}

/** Stores an event. Its point waits for appraisal, unless it is the actor's own or has been heard before. */
export function hear(mind: Mind, heard: Omit<Memory, "trust" | "meaning">): void {
  const trust = trustIn(mind, heard.speaker, heard.topic);
  remember(mind, { ...heard, trust });
  const { point } = heard;
  if (!point || mind.known.has(point.id)) return;
  mind.known.add(point.id);
  if (heard.confidential) mind.unsayable.push(point.text);
  if (heard.speaker !== mind.actor.name) mind.pending.push({ seq: heard.seq, point, trust });
}

/** Only ever replaces fields, so that `after` can work on a shallow copy. */
export function foldMind(mind: Mind, event: Appraised | Valued): void {
  if (event.type === "valued") {
    mind.actor = withEstimate(mind.actor, event);
    mind.estimates = [...mind.estimates, event];
    return;
  }
  for (const { topic, option, weight } of event.appraisals) {
    const pull = mind.pulls[topic]?.[option] ?? { for: 0, against: 0 };
    const pulled = { for: pull.for + Math.max(weight, 0), against: pull.against + Math.max(-weight, 0) };
    mind.pulls = { ...mind.pulls, [topic]: { ...mind.pulls[topic], [option]: pulled } };
  }
  const weights = new Map(event.appraisals.map((appraisal) => [appraisal.heard, Math.abs(appraisal.weight)]));
  mind.pending = mind.pending.filter((heard) => !weights.has(heard.seq));
  mind.memories = mind.memories.map((memory) => {
    const weight = weights.get(memory.seq);
    if (weight === undefined) return memory;
    const importance = Math.min(1, memory.importance + weight / 2);
    return { ...memory, importance, meaning: weight >= CONVINCING ? "convincing" : "unconvincing" };
  });
}

/** The mind as it will be once an act's own events are in the log. The view itself is left alone. */
export function after(mind: Mind, events: readonly (Appraised | Valued)[]): Mind {
  const copy = { ...mind };
  for (const event of events) foldMind(copy, event);
  return copy;
}

/** An invented option is worth what the listed ones that it resembles are, and is forbidden if they mostly are. */
function withEstimate(actor: Actor, { topic, option, like }: Valued): Actor {
  const scores = actor.scores?.[topic] ?? {};
  const redLines = actor.redLines?.[topic] ?? [];
  const shares = Object.entries(like);
  const score = shares.reduce((sum, [listed, share]) => sum + share * (scores[listed] ?? 0), 0);
  const forbidden = shares.reduce((sum, [listed, share]) => sum + (redLines.includes(listed) ? share : 0), 0) >= 0.5;
  return {
    ...actor,
    scores: { ...actor.scores, [topic]: { ...scores, [option]: score } },
    ...(forbidden ? { redLines: { ...actor.redLines, [topic]: [...redLines, option] } } : {}),
  };
}

/** The actor's concerns on a topic that it has not voiced yet. */
export function unvoiced(mind: Mind, topic: string): Point[] {
  return mind.concerns.filter((point) => point.topic === topic && !mind.known.has(point.id));
}
