import { z } from "zod";
import { capitalised, isEnglish } from "../../../../core/language.js";
import type { Message } from "../../../../core/model.js";
import type { Voice } from "../../../../core/protocol.js";
import { estimateTokens } from "../../../../core/usage.js";
import type { Topic } from "../../../../mind/topic.js";
import { folded } from "../../../../scenario/file/names.js";
import { cleaned } from "../../../../scenario/sketch.js";
import { nameOptions } from "../topics.js";
import type { DerivedOptions, OptionsAsked } from "./events.js";
import { lacksOptions } from "./gaps.js";

const MOST = 5;
const LONGEST = 140;

/** Stands in when the model proposes nothing usable, so that the run can still be played and reported. */
const PLACEHOLDERS = { change: "Make a change", keep: "Leave things as they are" };

const reply = z.object({ options: z.array(z.string()) });

/** Proposes options for the topics that have none, from the public text alone. */
export async function deriveOptions(asked: OptionsAsked, voice: Voice | null): Promise<DerivedOptions[]> {
  const derived: DerivedOptions[] = [];
  for (const topic of asked.background.topics.filter(lacksOptions)) {
    const guided = voice?.profile.latitude === "guided";
    const proposed = (!voice ? [] : await (guided ? askDemands : propose)(asked, topic, voice)).map(cleaned);
    const usable = proposed.filter((words) => /[\p{L}\p{N}]/u.test(words) && words.length <= LONGEST);
    const distinct = [...new Map(usable.map((words) => [folded(words), words])).values()].slice(0, MOST);
    const options = distinct.length < 2 ? PLACEHOLDERS : nameOptions(distinct);
    const idOf = (words: string): string | null =>
      Object.entries(options).find(([, each]) => folded(each) === folded(words))?.[0] ?? null;
    derived.push({
      topic: topic.id,
      options,
      doubtful: distinct.length < 2 || distinct.length < proposed.length,
      ...(guided ? { demands: proposed.slice(0, asked.stances.length).map(idOf) } : {}),
    });
  }
  return derived;
}

async function propose(asked: OptionsAsked, topic: Topic, voice: Voice): Promise<string[]> {
  const messages = freePrompt(describeSetting(asked, voice.profile.window), topic, asked.background.language);
  const asking = { purpose: "derive options", temperature: 0.3, messages, maxTokens: 400 };
  return (await voice.sayObject(asking, reply))?.options ?? [];
}

/**
 * What each of the first parties would demand, from its own stance, and between two of them a middle way. Asked for a
 * list instead, a small model gives answers that nobody wants, and then cannot tell who wants which.
 */
async function askDemands({ names, stances, background }: OptionsAsked, topic: Topic, voice: Voice): Promise<string[]> {
  const prefill = isEnglish(background.language) ? { prefill: "I want" } : {};
  const ask = async (party: string): Promise<string> => {
    const messages = guidedPrompt(party, topic, background.language);
    const { text, cut } = await voice.say({
      purpose: "derive options",
      temperature: 0.2,
      messages,
      maxTokens: 30,
      sentences: 1,
      ...prefill,
    });
    const demand = cut ? "" : (text.trim().split("\n")[0] ?? "").replace(/^I want\s*|\.$/g, "");
    return capitalised(demand);
  };
  const demands: string[] = [];
  for (const [seat, stance] of stances.slice(0, MOST).entries())
    demands.push(await ask(`You speak for ${names[seat]}. ${stance}`));
  return demands.length === 2 ? [...demands, await ask(writeMediatorPrompt(demands))] : demands;
}

/** A large cast is shown by as many stances as fit in a quarter of the window, and the prompt says so. */
function describeSetting({ background, stances }: OptionsAsked, window: number): string {
  let left = window / 4;
  const shown = stances.filter((stance) => {
    left -= estimateTokens(stance);
    return left >= 0;
  });
  const whose = shown.length < stances.length ? `${shown.length} of the ${stances.length} parties` : "the parties";
  return [`Situation: ${background.situation}`, `What ${whose} want:`, ...shown.map((each) => `- ${each}`)].join("\n");
}

function freePrompt(setting: string, topic: Topic, language: string): Message[] {
  const task =
    "Propose 3 to 5 answers that a negotiation could adopt for this question. They must exclude each other, cover " +
    "what the different parties would ask for, and include a middle way. Make each a concrete noun phrase of at most " +
    `ten words, in ${language}, that can be understood without the question. Reply as JSON: {"options": [...]}.`;
  return [{ role: "user", content: `${setting}\n\nQuestion: ${topic.question}\n\n${task}` }];
}

function writeMediatorPrompt([one, other]: readonly string[]): string {
  return `You are the mediator. One side wants "${one}" and the other "${other}". You want something in between.`;
}

function guidedPrompt(party: string, topic: Topic, language: string): Message[] {
  const asked = (who: string, question: string): Message => ({
    role: "user",
    content: `${who}\n${question} What do you want?`,
  });
  return [
    {
      role: "system",
      content: `Answer as a negotiator who asks for what is best for their own side. Use a few words, in ${language}.`,
    },
    asked("You speak for Beekeepers. Spraying in daylight kills our hives.", "When may crops be sprayed?"),
    { role: "assistant", content: "I want spraying only at night." },
    asked("You speak for Tenants. We can barely afford the rent as it is.", "Who pays for the new roof?"),
    { role: "assistant", content: "I want the landlord to pay." },
    asked(writeMediatorPrompt(["Two weeks of holiday", "Six weeks of holiday"]), "How long is the holiday?"),
    { role: "assistant", content: "I want four weeks of holiday." },
    asked(party, topic.question),
  ];
}
