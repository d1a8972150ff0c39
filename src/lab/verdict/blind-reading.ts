import { groupBy } from "../../core/groups.js";
import type { Cast, Observation, ObservedTopic, Speech } from "../../core/lens.js";
import { seeded, shuffled } from "../../core/random.js";
import { dropFullStop } from "../../mind/text.js";
import { interleave } from "./probe-sites.js";

/** A speech as the blind reader gets it, with the words of its move's option and of one other. */
export interface BlindPassage {
  readonly actor: string;
  readonly text: string;
  readonly question: string;
  readonly own: string;
  readonly other: string;
}

const LONGEST_PASSAGE = 1200;
const SHORT_LABEL = 3;
export const HIDDEN = "[…]";
const SPACED = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]`;

/** First attempts, since later ones were chosen for passing a check. Spread over the speakers, and none twice. */
export function listPassages(observations: readonly Observation[], most: number): BlindPassage[] {
  const spoken = observations.flatMap(({ cast, speeches }) =>
    speeches.filter(({ option, attempts }) => option !== null && attempts[0]?.text).map((speech) => ({ cast, speech })),
  );
  const byActor = groupBy(shuffled(seeded(0, "passages"), spoken), ({ speech }) => speech.actor);
  const passages = new Map<string, BlindPassage>();
  for (const { cast, speech } of interleave([...byActor.values()])) {
    if (passages.size === most) break;
    const passage = findPassage(cast, speech);
    if (passage) passages.set(JSON.stringify([passage.text, passage.own]), passage);
  }
  return [...passages.values()];
}

function findPassage(cast: Cast, { actor, topic: id, option, attack, attempts }: Speech): BlindPassage | undefined {
  const topic = cast.topics.find((each) => each.id === id);
  const own = option === null ? undefined : topic?.options[option];
  if (actor === null || !topic || own === undefined) return undefined;
  const worth = cast.actors.find(({ name }) => name === actor)?.worth[topic.id] ?? {};
  // A reason against one option says nothing of a third. Otherwise it is the option furthest from the speaker's
  // interest, since reasons cannot be expected to tell near neighbours apart.
  const [other] = Object.entries(topic.options)
    .filter(([each]) => each !== option)
    .sort(
      ([a], [b]) => Number(b === attack?.option) - Number(a === attack?.option) || (worth[a] ?? 0) - (worth[b] ?? 0),
    );
  if (!other) return undefined;
  const text = maskSpeech(attempts[0]?.text ?? "", attack, cast, topic).slice(0, LONGEST_PASSAGE);
  return { actor, text, question: topic.question, own, other: other[1] };
}

/**
 * A concern against an option keeps that option's name, or it would have no subject. That gives nothing away to a reader
 * that only matches words, which takes the option that is named for the one that is wanted.
 */
function maskSpeech(text: string, attack: Speech["attack"], cast: Cast, topic: ObservedTopic): string {
  if (!attack?.concern) return maskLabels(text, cast, topic);
  const { [attack.option]: _attacked, ...others } = topic.options;
  const reason = dropFullStop(attack.concern);
  return text
    .split(reason)
    .map((part) => maskLabels(part, cast, topic))
    .join(maskLabels(reason, cast, { ...topic, options: others }));
}

/** Hides the options' whole labels, which code gives a guided speaker to say, and names. Paraphrase stays. */
export function maskLabels(text: string, { actors }: Cast, topic: ObservedTopic): string {
  const labels = Object.values(topic.options).flatMap((words) => {
    const label = dropFullStop(words);
    return [label, label.replace(/^(?:an?|the) /i, "")];
  });
  const names = actors.map(({ name }) => name);
  const nameParts = names.flatMap((name) => name.split(" ")).filter((part) => /^(?!The$)\p{Lu}../u.test(part));
  // A label as short as "No" is an everyday word too, so it is hidden only as it is written.
  const withoutLabels = text.replace(buildAnyPattern(labels, "giu"), (found) =>
    found.length > SHORT_LABEL || labels.includes(found) ? HIDDEN : found,
  );
  // By case, so that a seat called "Ferry Company" leaves "the ferry" in the argument.
  return withoutLabels.replace(buildAnyPattern([...names, ...nameParts], "gu"), "[name]");
}

function buildAnyPattern(phrases: readonly string[], flags: string): RegExp {
  const patterns = phrases
    .filter(Boolean)
    .toSorted((a, b) => b.length - a.length)
    .map((phrase) => phrase.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  return new RegExp(`(?<!${SPACED})(?:${patterns.join("|")})(?!${SPACED})`, flags);
}
