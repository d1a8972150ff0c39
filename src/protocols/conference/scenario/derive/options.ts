import { z } from "zod";
import { slipsIntoEnglish } from "../../../../core/language.js";
import type { Message } from "../../../../core/model.js";
import { folded } from "../../../../core/names.js";
import { estimateTokens } from "../../../../core/usage.js";
import type { Voice } from "../../../../core/voice.js";
import type { Topic } from "../../../../mind/topic.js";
import { cleaned } from "../../../../scenario/sketch.js";
import { nameOptions } from "../topics.js";
import type { DerivedOptions, OptionsAsked } from "./events.js";
import { lacksOptions } from "./gaps.js";

const MOST = 5;
const LONGEST = 140;

/** Stands in when the model proposes nothing usable, so that the run can still be played and reported. */
const PLACEHOLDERS = { change: "Make a change", keep: "Leave things as they are" };

/** A small model may not end a list unless its grammar does. */
const REPLIES = {
  free: z.object({ options: z.array(z.string()) }),
  guided: z.object({ options: z.array(z.string()).min(2).max(MOST) }),
};

/** Proposes options for the topics that have none, from the public text alone. */
export async function deriveOptions(asked: OptionsAsked, voice: Voice | null): Promise<DerivedOptions[]> {
  const derived: DerivedOptions[] = [];
  for (const topic of asked.background.topics.filter(lacksOptions)) {
    const proposed = (voice ? await propose(asked, topic, voice) : []).map(cleaned);
    const usable = proposed.filter((words) => /[\p{L}\p{N}]/u.test(words) && words.length <= LONGEST);
    const distinct = [...new Map(usable.map((words) => [folded(words), words])).values()].slice(0, MOST);
    const options = distinct.length < 2 ? PLACEHOLDERS : nameOptions(distinct);
    const isFlawed =
      distinct.length < proposed.length || slipsIntoEnglish(distinct.join(". "), asked.background.language);
    derived.push({ topic: topic.id, options, doubtful: distinct.length < 2 || isFlawed });
  }
  return derived;
}

async function propose(asked: OptionsAsked, topic: Topic, voice: Voice): Promise<string[]> {
  const messages = writePrompt(describeSetting(asked, voice.profile.window), topic, asked.background.language);
  const asking = { purpose: "derive options", temperature: 0.3, messages, maxTokens: 400 };
  return (await voice.sayObject(asking, REPLIES[voice.profile.latitude]))?.options ?? [];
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

function writePrompt(setting: string, topic: Topic, language: string): Message[] {
  const task =
    "Propose 3 to 5 answers that a negotiation could adopt for this question. They must exclude each other, cover " +
    "what the different parties would ask for, and include a middle way. Make each a concrete noun phrase of at most " +
    `ten words, in ${language}, that can be understood without the question. Reply as JSON: {"options": [...]}.`;
  return [{ role: "user", content: `${setting}\n\nQuestion: ${topic.question}\n\n${task}` }];
}
