import { type Document, getPlace } from "../core/document.js";
import type { Mechanism } from "../core/settings.js";
import type { Actor } from "./actor.js";
import { repeatsSecret } from "./discretion.js";
import type { Appraised, Revalued, Trusted, Valued } from "./events.js";
import { type Memory, remember, type Stream } from "./memory.js";
import { reflected } from "./reflection.js";
import type { Point } from "./topic.js";
import { DEFAULT_TRAITS, resolveTraits, type Traits } from "./traits.js";
import { computeCredence, getTrust, heldUp, type Trusting, withRecord } from "./trust.js";

/** A point that has been heard and not yet appraised. */
export interface Heard {
  readonly seq: number;
  readonly point: Point;
  readonly speaker: string | null;
}

/** An appraised point that pulls on belief, as far as it is believed. */
interface Evidence {
  readonly point: string;
  readonly speaker: string | null;
  readonly topic: string;
  readonly option: string;
  readonly force: number;
}

/** The summed weight of what has been heard for and against one option. */
export interface Pull {
  readonly for: number;
  readonly against: number;
}

/** All that is private to one actor. */
export interface Mind extends Stream, Trusting {
  /** The brief, with the actor's own estimates of any options that were invented later. */
  actor: Actor;
  readonly traits: Traits;
  /** How the run's difficulty tells it to bargain. */
  readonly conduct?: string;
  /** The concerns that it may voice. */
  readonly concerns: readonly Point[];
  /** Those that shape its choices and are never said. */
  readonly secretConcerns: readonly Point[];
  /** The documents that are for it alone. */
  readonly documents: readonly Document[];
  /** The ids of every point that has been voiced in the actor's hearing, its own included. */
  readonly known: Set<string>;
  pending: Heard[];
  evidence: readonly Evidence[];
  /** Its model has been asked to weigh points, and has never given a usable answer. */
  mute?: boolean;
  /** The evidence, weighed and summed: by topic, then option. */
  pulls: Readonly<Record<string, Readonly<Record<string, Pull>>>>;
  /** Its valuations of invented options, which outlast a change of card. */
  estimates: readonly Valued[];
  /** Its latest valuation in points of each option or rider that it has valued. These too outlast a change of card. */
  revaluations: readonly Revalued[];
  /** What the actor must never say: its secrets, and then news that not everyone has. */
  readonly unsayable: string[];
}

type Concern = NonNullable<Actor["concerns"]>[number];

/** The weight above which a point counts as having convinced. */
export const CONVINCING = 0.25;

export function newMind(actor: Actor, off: readonly Mechanism[] = [], documents: readonly Document[] = []): Mind {
  const isConfided = citesAny(documents);
  const isSecret = (concern: Concern): boolean =>
    concern.secret ?? (isConfided(concern) || repeatsSecret(concern.text, actor.secrets));
  return {
    actor,
    off,
    traits: off.includes("traits") ? { ...DEFAULT_TRAITS } : resolveTraits(actor),
    concerns: listConcerns(actor, (concern) => !isSecret(concern)),
    secretConcerns: listConcerns(actor, isSecret),
    documents,
    known: new Set(),
    pending: [],
    evidence: [],
    records: [],
    proved: new Map(),
    pulls: {},
    estimates: [],
    revaluations: [],
    memories: [],
    summaries: [],
    unsayable: [...(actor.secrets ?? [])],
  };
}

/** The mind after a `briefed` event. A later brief is a change of card: all that the actor has heard stays with it. */
export function applyBrief(before: Mind | undefined, actor: Actor, off = before?.off): Mind {
  const fresh = newMind(actor, off, before?.documents);
  if (!before) return fresh;
  const news = before.unsayable.slice(before.actor.secrets?.length ?? 0);
  const mind = {
    ...before,
    off: fresh.off,
    actor: before.revaluations.reduce(withPoints, before.estimates.reduce(withEstimate, actor)),
    traits: fresh.traits,
    concerns: withLastingIds(fresh.concerns, before),
    secretConcerns: fresh.secretConcerns,
    unsayable: [...fresh.unsayable, ...news],
  };
  reweigh(mind);
  return mind;
}

/** The mind after a `confided` event. What it has drawn from those documents is secret from now on. */
export function applyConfided(before: Mind, documents: readonly Document[]): Mind {
  const { secretConcerns } = newMind(before.actor, before.off, documents);
  const concerns = before.concerns.filter(({ text }) => !secretConcerns.some((secret) => secret.text === text));
  return { ...before, documents, concerns, secretConcerns };
}

/** Makes a test of whether a concern was drawn from one of the documents. */
export function citesAny(documents: readonly Document[]): (concern: Concern) => boolean {
  const places = new Set(documents.flatMap((document) => document.passages.map((each) => getPlace(document, each))));
  return ({ cites }) => cites !== undefined && places.has(cites);
}

function listConcerns(actor: Actor, wanted: (concern: Concern) => boolean): Point[] {
  return (actor.concerns ?? []).flatMap((concern, index): Point | Point[] => {
    if (!wanted(concern)) return [];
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

/** Stores an event. Its point waits for appraisal, unless it is the actor's own or has been heard before. */
export function hear(mind: Mind, heard: Omit<Memory, "trust" | "meaning">): void {
  const trust = getTrust(mind, heard.speaker, heard.topic);
  remember(mind, { ...heard, trust });
  const { point } = heard;
  if (!point || mind.known.has(point.id)) return;
  mind.known.add(point.id);
  if (heard.confidential) mind.unsayable.push(point.text);
  if (heard.speaker !== mind.actor.name) mind.pending.push({ seq: heard.seq, point, speaker: heard.speaker });
}

/** Only ever replaces fields, so that `after` can work on a shallow copy. */
export function foldMind(mind: Mind, event: Appraised | Valued | Revalued | Trusted): void {
  switch (event.type) {
    case "revalued": {
      const earlier = findRevaluation(mind, event.item);
      mind.actor = withPoints(mind.actor, event);
      mind.revaluations = [...mind.revaluations.filter((each) => each !== earlier), event];
      return;
    }
    case "valued":
      mind.actor = withEstimate(mind.actor, event);
      mind.estimates = [...mind.estimates, event];
      return;
    case "trusted":
      mind.records = withRecord(mind.records, event);
      if (event.point !== undefined) mind.proved = new Map(mind.proved).set(event.point, heldUp(event));
      reweigh(mind);
      return;
    case "appraised":
      foldAppraisals(mind, event);
      return;
  }
}

function foldAppraisals(mind: Mind, { appraisals }: Appraised): void {
  for (const { point, topic, option, weight, trust, force = trust && weight / trust } of appraisals) {
    if (force === 0) continue;
    const speaker = mind.pending.find((heard) => heard.point.id === point)?.speaker ?? null;
    mind.evidence = [...mind.evidence, { point, speaker, topic, option, force }];
    pull(mind, topic, option, weight);
  }
  mind.mute = mind.mute !== false && appraisals.every(({ effect }) => effect === null);
  const weights = new Map(appraisals.map(({ heard, weight }) => [heard, weight]));
  mind.pending = mind.pending.filter((heard) => !weights.has(heard.seq));
  mind.memories = mind.memories.map((memory) => {
    const weight = weights.get(memory.seq);
    if (weight === undefined) return memory;
    return {
      ...memory,
      importance: Math.min(1, memory.importance + Math.abs(weight) / 2),
      meaning: buildMeaning(weight),
    };
  });
  if (!mind.off.includes("memory")) mind.summaries = reflected(mind);
}

function buildMeaning(weight: number): Memory["meaning"] {
  return Math.abs(weight) >= CONVINCING ? "convincing" : "unconvincing";
}

function pull(mind: Mind, topic: string, option: string, weight: number): void {
  const before = mind.pulls[topic]?.[option] ?? { for: 0, against: 0 };
  const pulled = { for: before.for + Math.max(weight, 0), against: before.against + Math.max(-weight, 0) };
  mind.pulls = { ...mind.pulls, [topic]: { ...mind.pulls[topic], [option]: pulled } };
}

/** Weighs all that has been heard by what the actor now thinks of those who said it. No model is asked again. */
function reweigh(mind: Mind): void {
  const weights = new Map<string | undefined, number>();
  mind.pulls = {};
  for (const each of mind.evidence) {
    const weight = each.force * computeCredence(mind, each);
    weights.set(each.point, weight);
    pull(mind, each.topic, each.option, weight);
  }
  mind.memories = mind.memories.map((memory) => {
    const weight = weights.get(memory.point?.id);
    return weight === undefined || !memory.meaning ? memory : { ...memory, meaning: buildMeaning(weight) };
  });
}

/** The mind as it will be once an act's own events are in the log. The view itself is left alone. */
export function previewMind(mind: Mind, events: readonly (Appraised | Valued | Revalued | Trusted)[]): Mind {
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
export function listUnvoiced(mind: Mind, topic: string): Point[] {
  return mind.concerns.filter((point) => point.topic === topic && !mind.known.has(point.id));
}

/**
 * The mandate counts an actor's own points only for what its author could not score: riders and invented options. A new
 * view of an authored option changes what the actor wants, and not what it may sign.
 */
function withPoints(actor: Actor, { item, points }: Revalued): Actor {
  if ("rider" in item) return { ...actor, riders: { ...actor.riders, [item.rider]: points } };
  const scores = actor.scores?.[item.topic];
  return item.invented
    ? { ...actor, scores: { ...actor.scores, [item.topic]: { ...scores, [item.option]: points } } }
    : actor;
}

/** The actor's latest value of its own for an option or a rider. */
export function findRevaluation({ revaluations }: Mind, item: Revalued["item"]): Revalued | undefined {
  return revaluations.find((each) => JSON.stringify(each.item) === JSON.stringify(item));
}
