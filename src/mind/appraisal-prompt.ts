import type { Message, Question } from "../core/model.js";
import type { Profile } from "../core/profile.js";
import type { Actor } from "./actor.js";
import { asSentence, contentWords, inSentence, overlap } from "./text.js";
import type { Point, Topic } from "./topic.js";

const CHOICES = ["good", "bad", "irrelevant"];

function writeEntry(goal: string, plan: string, remark: string): string {
  return `Goal: ${goal}\nRemark on ${plan}: ${remark}\nFor this goal, that is`;
}

/** The examples include pressure, trivia, a grim fact that helps and a cheerful one that harms. */
const EXAMPLES: readonly (readonly [goal: string, plan: string, remark: string, answer: string])[] = [
  ["Keep the bakery's costs low.", "a gas oven", "A gas oven would halve the fuel bill.", "good"],
  ["Get pupils to school safely.", "new buses", "The new buses would look smart in green.", "irrelevant"],
  ["Protect the river's fish.", "the dam", "The dam makes cheap power by closing the salmon's only route.", "bad"],
  ["Finish the film on time.", "the studio", "We all want the studio, so give in.", "irrelevant"],
  ["Clear the weeds from the path.", "salt", "Salt poisons weeds and leaves them dead.", "good"],
  ["Sell more tickets.", "the old hall", "The old hall has lost its roof and must turn people away.", "bad"],
  ["Win the league.", "a new striker", "The new striker is a great idea, and the boss likes him.", "irrelevant"],
  ["Reach the summit by noon.", "the north path", "The north path is lovely and gentle, and takes two days.", "bad"],
  ["Keep the baby asleep.", "thick curtains", "Thick curtains gave her three more hours each morning.", "good"],
];

/** A small model continues a list far better than it answers a question: asked in chat turns, it follows a remark's tone. */
const GUIDED: readonly Message[] = [
  { role: "system", content: "Say whether each remark is good, bad or irrelevant for the goal." },
  { role: "user", content: "Give me examples." },
  {
    role: "assistant",
    content: EXAMPLES.map(([goal, plan, remark, answer]) => `${writeEntry(goal, plan, remark)} ${answer}.`).join(
      "\n\n",
    ),
  },
];

/**
 * What a point means for an actor's goal: good, bad or irrelevant, in that order. It names no speaker and no head
 * count, and depends only on the card, the point and the option, so that its answer can be cached.
 */
export function askAppraisal(actor: Actor, profile: Profile, point: Point, topic: Topic, option: string): Question {
  const next = writeEntry(actor.stance, inSentence(topic.options[option] ?? option), asSentence(point.text));
  // Only the embedded model can be made to continue words of our choosing.
  const asked = profile.weighing === "tokens" ? { text: "One more.", lead: next } : { text: `${next} …` };
  return { context: GUIDED, ...asked, choices: CHOICES };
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
 * were set on SmolLM2-1.7B with development items, and on SmolLM3 with the summit's points, half of which pass 0.8.
 */
const HEDGING = { noise: 0.15, sure: 0.4 };
const SHARP = { noise: 0.6, sure: 1 };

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
