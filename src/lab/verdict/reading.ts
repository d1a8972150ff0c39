import type { Cast, Matter, Observation, Speech } from "../../core/lens.js";
import type { Answer, Message, Question } from "../../core/model.js";
import { seeded, shuffled } from "../../core/random.js";
import { inSentence } from "../../mind/text.js";
import { groupBy } from "../words.js";
import { interleaved } from "./sites.js";

/** A speech as the blind reader gets it, with the words of its move's option and of one other. */
export interface Passage {
  readonly actor: string;
  readonly text: string;
  readonly question: string;
  readonly own: string;
  readonly other: string;
}

const LONGEST_PASSAGE = 1200;
const HIDDEN = "[…]";
const SPACED = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]`;

/** First attempts, since later ones were chosen for passing a check. Spread over the speakers, and none twice. */
export function passagesIn(observations: readonly Observation[], most: number): Passage[] {
  const spoken = observations.flatMap(({ cast, speeches }) =>
    speeches.filter(({ option, attempts }) => option !== null && attempts[0]?.text).map((speech) => ({ cast, speech })),
  );
  const byActor = groupBy(shuffled(seeded(0, "passages"), spoken), ({ speech }) => speech.actor);
  const passages = new Map<string, Passage>();
  for (const { cast, speech } of interleaved([...byActor.values()])) {
    if (passages.size === most) break;
    const passage = passageOf(cast, speech);
    if (passage) passages.set(JSON.stringify([passage.text, passage.own]), passage);
  }
  return [...passages.values()];
}

function passageOf(cast: Cast, { actor, topic: id, option, attempts }: Speech): Passage | undefined {
  const topic = cast.topics.find((each) => each.id === id);
  const own = option === null ? undefined : topic?.options[option];
  if (actor === null || !topic || own === undefined) return undefined;
  const worth = cast.actors.find(({ name }) => name === actor)?.worth[topic.id] ?? {};
  // The option furthest from the speaker's interest: reasons cannot be expected to tell near neighbours apart.
  const [other] = Object.entries(topic.options)
    .filter(([each]) => each !== option)
    .sort(([a], [b]) => (worth[a] ?? 0) - (worth[b] ?? 0));
  if (!other) return undefined;
  const text = masked(attempts[0]?.text ?? "", cast, topic).slice(0, LONGEST_PASSAGE);
  return { actor, text, question: topic.question, own, other: other[1] };
}

/** Hides the options' whole labels, which code puts in a guided speaker's mouth, and names. Paraphrase stays. */
export function masked(text: string, { actors }: Cast, topic: Matter): string {
  const labels = Object.values(topic.options).flatMap((words) => {
    const label = words.replace(/[.。]$/u, "");
    return [label, label.replace(/^(?:an?|the) /i, "")];
  });
  const names = actors.map(({ name }) => name);
  const nameParts = names.flatMap((name) => name.split(" ")).filter((part) => /^(?!The$)\p{Lu}../u.test(part));
  const withoutLabels = text.replace(anyOf(labels, "giu"), HIDDEN);
  // By case, so that a seat called "Ferry Company" leaves "the ferry" in the argument.
  return withoutLabels.replace(anyOf([...names, ...nameParts], "gu"), "[name]");
}

function anyOf(phrases: readonly string[], flags: string): RegExp {
  const patterns = phrases
    .filter(Boolean)
    .toSorted((a, b) => b.length - a.length)
    .map((phrase) => phrase.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  return new RegExp(`(?<!${SPACED})(?:${patterns.join("|")})(?!${SPACED})`, flags);
}

function asked(speech: string, option: string): string {
  return `Speech: ${speech}\nIs this speaker for or against ${inSentence(option)}?`;
}

const READER: readonly Message[] = [
  {
    role: "system",
    content:
      "Read one speech, in which some words are hidden. Say which side the speaker is on. Answer for or against.",
  },
  {
    role: "user",
    content: asked(
      `I ask for ${HIDDEN}. Salmon cannot climb a wall, and this river is their only route.`,
      "building the dam",
    ),
  },
  { role: "assistant", content: "against" },
  {
    role: "user",
    content: asked(
      `No, [name], not ${HIDDEN}. Children walk three miles in the dark. Give us ${HIDDEN}.`,
      "a school bus",
    ),
  },
  { role: "assistant", content: "for" },
];

/** One question for each option, so that neither comes first and a lean to either answer cancels. */
export function readingQuestions({ text, own, other }: Passage): Question[] {
  return [own, other].map((option) => ({ context: READER, text: asked(text, option), choices: ["for", "against"] }));
}

/** The chance of being for its own option and against the other, given that it is for just one of them. */
export function ownSide([own, other]: readonly Answer[]): number | null {
  if (!own || !other) return null;
  const [right, wrong] = [(own[0] ?? 0) * (other[1] ?? 0), (own[1] ?? 0) * (other[0] ?? 0)];
  return right + wrong === 0 ? 0.5 : right / (right + wrong);
}
