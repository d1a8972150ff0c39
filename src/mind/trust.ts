import type { Resolution, TrackRecord, Trusted } from "./events.js";
import type { Stream } from "./memory.js";

/** The part of a mind that trust reads. */
export interface Trusting extends Pick<Stream, "actor" | "off"> {
  records: readonly TrackRecord[];
  /** Whether a point was confirmed or refuted, by its id. */
  proved: ReadonlyMap<string, boolean>;
}

const DEFAULT_TRUST = 0.5;

/** The authored prior weighs as much as this many resolved claims. */
const PRIOR_WEIGHT = 3;

/** What is left of a record each time that it is added to. It never weighs over five cases, so it can always turn. */
const FADE = 0.8;

/**
 * How far the actor believes a speaker on a topic: (right + a) / (right + wrong + a + b), where the authored prior
 * sets a and b (Zhou et al., arXiv 2601.21742). News, which has no speaker, is believed in full.
 */
export function getTrust(mind: Trusting, speaker: string | null, topic: string | null): number {
  if (speaker === null || speaker === mind.actor.name) return 1;
  if (mind.off.includes("trust")) return DEFAULT_TRUST;
  const authored = Object.entries(mind.actor.trust ?? {}).find(([name]) => name === speaker)?.[1];
  const prior = (typeof authored === "object" ? authored[topic ?? ""] : authored) ?? DEFAULT_TRUST;
  const records = mind.records.filter((each) => each.speaker === speaker && [topic, null].includes(each.topic));
  const right = records.reduce((sum, each) => sum + each.right, 0);
  const cases = records.reduce((sum, each) => sum + each.right + each.wrong, 0);
  return cases === 0 ? prior : (right + PRIOR_WEIGHT * prior) / (cases + PRIOR_WEIGHT);
}

/** How far the actor believes one point: as far as its speaker, until the point itself is confirmed or refuted. */
export function computeCredence(
  mind: Trusting,
  { point, speaker, topic }: { readonly point: string; readonly speaker: string | null; readonly topic: string },
): number {
  const proved = mind.proved.get(point);
  return proved === undefined ? getTrust(mind, speaker, topic) : Number(proved);
}

/**
 * What an actor makes of claims and promises that it has seen resolved. Pure, so a ruling may call it for each witness;
 * the events go to `foldMind`. A point is resolved once, and nobody keeps a record of itself.
 */
export function learn(mind: Trusting, resolutions: readonly Resolution[]): Trusted[] {
  if (mind.off.includes("trust")) return [];
  const { name } = mind.actor;
  const events: Trusted[] = [];
  let now = mind;
  for (const resolution of resolutions) {
    const { speaker, topic, point } = resolution;
    const known = point !== undefined && (mind.proved.has(point) || events.some((event) => event.point === point));
    if (speaker === name || known) continue;
    const old = now.records.find((each) => each.speaker === speaker && each.topic === topic);
    const held = Number(heldUp(resolution));
    const counts = { right: FADE * (old?.right ?? 0) + held, wrong: FADE * (old?.wrong ?? 0) + 1 - held };
    const before = getTrust(now, speaker, topic);
    now = { ...now, records: withRecord(now.records, { speaker, topic, ...counts }) };
    const after = getTrust(now, speaker, topic);
    events.push({ type: "trusted", audience: [name], actor: name, ...resolution, ...counts, before, after });
  }
  return events;
}

export function heldUp({ result }: Resolution): boolean {
  return result === "confirmed" || result === "kept";
}

export function withRecord(
  records: readonly TrackRecord[],
  { speaker, topic, right, wrong }: TrackRecord,
): TrackRecord[] {
  const others = records.filter((each) => each.speaker !== speaker || each.topic !== topic);
  return [...others, { speaker, topic, right, wrong }];
}
