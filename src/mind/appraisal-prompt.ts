import type { Question } from "../core/model.js";
import type { Profile } from "../core/profile.js";
import type { Actor } from "./actor.js";
import { continueList, showList } from "./lesson.js";
import { asSentence, contentWords, inSentence, overlap } from "./text.js";
import type { Point, Topic } from "./topic.js";

const CHOICES = ["good", "bad", "irrelevant"];

/** It asks about the option. Asked about the remark, a model calls any case against its party's wish bad news. */
function writeEntry(goal: string, plan: string, remark: string): string {
  return `Your goal: ${goal}\nRemark: ${remark}\nFor your goal, the remark makes ${plan} look`;
}

/** The examples include pressure, trivia, a grim fact that helps, a cheerful one that harms, and a wish that is overturned. */
// biome-ignore format: one example a line
const EXAMPLES: readonly (readonly [goal: string, plan: string, remark: string, answer: string])[] = [
  ["Keep the bakery's costs low.", "a gas oven", "A gas oven would halve the fuel bill.", "good"],
  ["Get pupils to school safely.", "new buses", "The new buses would save a fortune in fuel.", "irrelevant"],
  ["Protect the river's fish.", "the dam", "The dam makes cheap power by closing the salmon's only route.", "bad"],
  ["Quiet comes first. I speak for the street, and we want a wall along the railway.", "a row of trees", "Engineers found that a wall would make your noise worse, and that a row of trees would end it.", "good"],
  ["Finish the film on time.", "the studio", "We all want the studio, so give in.", "irrelevant"],
  ["Clear the weeds from the path.", "salt", "Salt poisons weeds and leaves them dead.", "good"],
  ["Sell more tickets.", "the old hall", "The old hall has lost its roof and must turn people away.", "bad"],
  ["I run the port, and ships must turn round fast.", "a new crane", "A survey found that the new crane's manual is longer than the old one's.", "irrelevant"],
  ["Win the league.", "a new striker", "The new striker is a great idea, and the boss likes him.", "irrelevant"],
  ["Reach the summit by noon.", "the north path", "The north path is lovely and gentle, and takes two days.", "bad"],
  ["I am the nurse here. The baby must sleep, so she should have music at night.", "thick curtains", "Thick curtains gave her three more hours each morning, while music woke her.", "good"],
];

const APPRAISALS = showList(
  "Say whether each remark shows the option to be good or bad for your goal, or is irrelevant.",
  EXAMPLES.map(([goal, plan, remark, answer]) => [writeEntry(goal, plan, remark), answer]),
);

/**
 * What a point means for an actor's goal: good, bad or irrelevant, in that order. It names no speaker and no head
 * count, and depends only on the card, the point and the option, so that its answer can be cached.
 */
export function askAppraisal(actor: Actor, profile: Profile, point: Point, topic: Topic, option: string): Question {
  const next = writeEntry(actor.stance, inSentence(topic.options[option] ?? option), asSentence(point.text));
  return continueList(APPRAISALS, next, CHOICES, profile);
}

/** The effect, from -1 to 1, of a gap between the probabilities of good and of bad. */
export function readGap(gap: number, { weighing, sharp }: Profile): number {
  if (weighing === "stated") return gap;
  const { noise, sure } = sharp ? SHARP : HEDGING;
  const strength = Math.min(1, (Math.abs(gap) - noise) / (sure - noise));
  return strength > 0 ? Math.sign(gap) * strength : 0;
}

/**
 * The gap between "good" and "bad" is noise up to the first figure, and as sure as the model gets from the second. They
 * were set with development items, on SmolLM2-1.7B and on SmolLM3.
 */
const HEDGING = { noise: 0.15, sure: 0.4 };
const SHARP = { noise: 0.3, sure: 0.9 };

/**
 * The option that a point is about. People argue for one option by running down another, and a small model takes
 * that for bad news about the first. So words that name one other option, and not the argued one, are weighed against it.
 */
export function findSubject({ text, side }: Point, topic: Topic, argued: string): string {
  if (side === "against") return argued;
  const said = contentWords(text);
  const own = contentWords(topic.options[argued] ?? "");
  const singlesOut = (label: ReadonlySet<string>, other: ReadonlySet<string>): boolean =>
    [...label].some((word) => said.has(word) && !other.has(word));
  const [named, ...more] = Object.entries(topic.options).flatMap(([option, words]) => {
    const label = contentWords(words);
    return overlap(label, said) > 0.5 && singlesOut(label, own) && !singlesOut(own, label) ? [option] : [];
  });
  return named !== undefined && more.length === 0 ? named : argued;
}

/** Whether an invented option would do for the actor what a listed one does. Answered as yes or no. */
export function askLikeness(actor: Actor, topic: Topic, invented: string, listed: string): Question {
  return {
    context: [{ role: "system", content: "Compare two answers to a question, as one party would. Answer yes or no." }],
    text:
      `The party: ${actor.stance}\nQuestion: ${topic.question}\nNew answer: ${topic.options[invented]}\n` +
      `Known answer: ${topic.options[listed]}\nWould the new answer leave this party about as well off as the known one?`,
    choices: ["yes", "no"],
  };
}
