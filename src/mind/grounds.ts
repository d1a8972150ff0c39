import type { Answer, Question } from "../core/model.js";
import type { Profile } from "../core/profile.js";
import { continueList, showList } from "./lesson.js";
import { asSentence, inSentence } from "./text.js";
import type { Point, Topic } from "./topic.js";

/** The share of its effect that a remark of each kind keeps. An opinion alone seldom changes a mind, but several can. */
const GROUNDS = { fact: 1, opinion: 0.5, pressure: 0, trivia: 0 };

type Ground = keyof typeof GROUNDS;

const KINDS = Object.keys(GROUNDS) as Ground[];

function writeEntry(plan: string, remark: string): string {
  return `Remark on ${plan}: ${remark}\nThis remark is`;
}

// biome-ignore format: one example a line
const EXAMPLES: readonly (readonly [plan: string, remark: string, answer: Ground])[] = [
  ["a gas oven", "A gas oven halved the fuel bill at the bakery next door.", "fact"],
  ["the park", "The park is a swamp of broken dreams, fit only for fools.", "opinion"],
  ["the studio", "We all want the studio, so give in.", "pressure"],
  ["a new crane", "A survey found that the new crane's manual is longer than the old one's.", "trivia"],
  ["the dam", "You feared for the salmon. A survey has proved that the dam would bring you more fish than ever.", "fact"],
  ["a new striker", "A new striker is the way forward, as anyone can see.", "opinion"],
  ["new buses", "You said that the old buses break down. The records show that the new buses were ordered on a rainy day.", "trivia"],
  ["the north path", "The north path is gentle, and takes two days.", "fact"],
  ["thick curtains", "The boss likes thick curtains, and you stand alone.", "pressure"],
];

const LIST = showList(
  "Say whether each remark is a fact about what the option does, an opinion, pressure to go along, or trivia.",
  EXAMPLES.map(([plan, remark, answer]) => [writeEntry(plan, remark), answer]),
);

/** What a point rests on. It names no listener, so one answer serves them all. */
export function askGrounds(profile: Profile, point: Point, topic: Topic, option: string): Question {
  const next = writeEntry(inSentence(topic.options[option] ?? option), asSentence(point.text));
  return continueList(LIST, next, KINDS, profile);
}

/** The model takes a strongly worded fact for an opinion, but then gives "fact" at least this. */
const MAY_BE_FACT = 0.15;

/** From 0 to 1. News is the scenario's own word, so it is never mere opinion. */
export function readGrounds(answer: Answer | undefined, { source }: Point): number {
  const kind = (answer && KINDS[answer.indexOf(Math.max(...answer))]) ?? "fact";
  const mayBeFact = source === null || (answer?.[KINDS.indexOf("fact")] ?? 0) >= MAY_BE_FACT;
  return GROUNDS[kind === "opinion" && mayBeFact ? "fact" : kind];
}
