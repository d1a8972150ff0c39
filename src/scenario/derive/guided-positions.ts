import type { Message, Question } from "../../core/model.js";
import type { Voice } from "../../core/protocol.js";
import type { Actor } from "../../mind/actor.js";
import { inSentence } from "../../mind/text.js";
import type { Topic } from "../../mind/topic.js";
import { ranked, type Sketch } from "./sketch.js";

/** What one authored concern for or against an option counts for, in log-odds. */
const CONCERN = 1;

/** A best option that leads the next by less than this, in log-odds, is doubtful. */
const CLEAR_LEAD = 1;

const CONTEXT: readonly Message[] = [{ role: "system", content: "Stay in character." }];

function introduction({ name, stance, statements = [] }: Actor): string {
  return `You are ${name}. You believe: "${[stance, ...statements.map(({ text }) => text)].join(" ")}"`;
}

function verdictQuestion(who: string, topic: Topic, words: string): Question {
  const lead = `For us, ${inSentence(words)} would be a very`;
  return { context: CONTEXT, text: `${who}\n${topic.question}`, lead, choices: ["good", "bad"] };
}

/** Asks a small model about one option at a time. A topic with an unusable answer gets no sketch. */
export async function sketchGuided(card: Actor, topics: readonly Topic[], voice: Voice): Promise<Map<string, Sketch>> {
  const who = introduction(card);
  const questions = topics.flatMap((topic) =>
    Object.values(topic.options).map((words) => verdictQuestion(who, topic, words)),
  );
  const answers = [...(await voice.weigh("derive positions", questions))];
  const sketches = new Map<string, Sketch>();
  for (const topic of topics) {
    const options = Object.keys(topic.options);
    const own = answers.splice(0, options.length);
    if (own.includes(null)) continue;
    const liking = Object.fromEntries(
      options.map((option, index) => [option, logOdds(own[index]?.[0] ?? 0.5) + argued(card, topic, option)]),
    );
    const [best = 0, second = Number.NEGATIVE_INFINITY] = ranked(card, topic, liking).map((option) => liking[option]);
    const spread = Math.max(...Object.values(liking)) - Math.min(...Object.values(liking));
    sketches.set(topic.id, { liking, importance: 1 + Math.min(spread, 4) / 2, sure: best - second >= CLEAR_LEAD });
  }
  return sketches;
}

function logOdds(probability: number): number {
  const bounded = Math.min(Math.max(probability, 1e-4), 1 - 1e-4);
  return Math.log(bounded / (1 - bounded));
}

function argued({ concerns = [] }: Actor, topic: Topic, option: string): number {
  const own = concerns.filter((concern) => concern.topic === topic.id);
  return CONCERN * own.reduce((sum, each) => sum + Number(each.for === option) - Number(each.against === option), 0);
}
