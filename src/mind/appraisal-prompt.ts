import type { Message, Question } from "../core/model.js";
import type { Profile } from "../core/profile.js";
import type { Actor } from "./actor.js";
import { asSentence, inSentence } from "./text.js";
import type { Point, Topic } from "./topic.js";

function asked(goal: string, fact: string, plan: string): string {
  return `Goal: ${goal}\nFact: ${asSentence(fact)}\nGiven this fact, is ${inSentence(plan)} good or bad for the goal?`;
}

const GUIDED: readonly Message[] = [
  { role: "system", content: "Judge what one fact means for one goal. Answer good, bad or unclear." },
  {
    role: "user",
    content: asked("Keep the bakery's costs low.", "A gas oven would halve the fuel bill.", "a gas oven"),
  },
  { role: "assistant", content: "good" },
  {
    role: "user",
    content: asked("Get pupils to school safely.", "The new buses would look smart in green.", "buying new buses"),
  },
  { role: "assistant", content: "unclear" },
  {
    role: "user",
    content: asked("Protect the river's fish.", "The dam would close the salmon's only route.", "building the dam"),
  },
  { role: "assistant", content: "bad" },
];

const FREE: readonly Message[] = [
  {
    role: "system",
    content:
      "Judge what one claim, if true, means for one party's own goal. Answer good or bad only as far as the claim itself " +
      "gives that party a new and weighty reason. Answer unclear for a claim that serves somebody else's goal, an opinion " +
      "with no fact in it, or a remark about who agrees.",
  },
];

/**
 * Answered as good, bad or unclear, in that order. It names no speaker and no head count, and depends only on the
 * card, the point and the option, so that its answer can be cached.
 */
export function appraisalQuestion(
  actor: Actor,
  profile: Profile,
  point: Point,
  topic: Topic,
  option: string,
): Question {
  const plan = topic.options[option] ?? option;
  const choices = ["good", "bad", "unclear"];
  if (profile.latitude === "guided") return { context: GUIDED, text: asked(actor.stance, point.text, plan), choices };
  const goal = [actor.stance, ...(actor.secrets ?? [])].join(" ");
  return { context: FREE, text: `Question: ${topic.question}\n${asked(goal, point.text, `"${plan}"`)}`, choices };
}

/** Whether an invented option would do for the actor what a listed one does. Answered as yes or no. */
export function likenessQuestion(actor: Actor, topic: Topic, invented: string, listed: string): Question {
  return {
    context: [{ role: "system", content: "Compare two answers to a question, as one party would. Answer yes or no." }],
    text:
      `The party: ${actor.stance}\nQuestion: ${topic.question}\nNew answer: ${topic.options[invented]}\n` +
      `Known answer: ${topic.options[listed]}\nWould the new answer leave this party about as well off as the known one?`,
    choices: ["yes", "no"],
  };
}
