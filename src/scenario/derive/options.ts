import { z } from "zod";
import type { Message } from "../../core/model.js";
import type { Voice } from "../../core/protocol.js";
import { estimateTokens } from "../../core/usage.js";
import type { Topic } from "../../mind/topic.js";
import { optionsFrom } from "../conference/topics.js";
import { folded } from "../file/names.js";
import type { DerivedOptions, OptionsAsked } from "./events.js";
import { lacksOptions } from "./gaps.js";
import { cleaned } from "./sketch.js";

const WANTED = 3;
const MOST = 5;
const LONGEST = 140;

/** Stands in when the model proposes nothing usable, so that the run can still be played and reported. */
const PLACEHOLDERS = { change: "Make a change", keep: "Leave things as they are" };

const reply = z.object({ options: z.array(z.string()) });

/** Proposes options for the topics that have none, from the public text alone. */
export async function deriveOptions(asked: OptionsAsked, voice: Voice | null): Promise<DerivedOptions[]> {
  const derived: DerivedOptions[] = [];
  for (const topic of asked.background.topics.filter(lacksOptions)) {
    const proposed = voice ? await propose(asked, topic, voice) : [];
    const usable = proposed.map(cleaned).filter((words) => /[\p{L}\p{N}]/u.test(words) && words.length <= LONGEST);
    const distinct = [...new Map(usable.map((words) => [folded(words), words])).values()].slice(0, MOST);
    const options = distinct.length < 2 ? PLACEHOLDERS : optionsFrom(distinct);
    derived.push({ topic: topic.id, options, doubtful: distinct.length < 2 || distinct.length < proposed.length });
  }
  return derived;
}

async function propose(asked: OptionsAsked, topic: Topic, voice: Voice): Promise<string[]> {
  const asking = { purpose: "derive options", temperature: 0.3 };
  const setting = settingOf(asked, voice.profile.window);
  const { language } = asked.background;
  if (voice.profile.latitude === "free") {
    const messages = freePrompt(setting, topic, language);
    return (await voice.sayObject({ ...asking, messages, maxTokens: 400 }, reply))?.options ?? [];
  }
  const messages = guidedPrompt(setting, topic, language);
  const { text, cut } = await voice.say({ ...asking, messages, maxTokens: 60, prefill: "1." });
  const lines = text.split("\n").slice(0, cut ? -1 : undefined);
  return lines.flatMap((line) => /^\s*\d[.)]\s*(.+?)\.?\s*$/.exec(line)?.[1] ?? []).slice(0, WANTED);
}

/** A large cast is shown by as many stances as fit in a quarter of the window, and the prompt says so. */
function settingOf({ background, stances }: OptionsAsked, window: number): string {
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

function guidedPrompt(setting: string, topic: Topic, language: string): Message[] {
  const task = `List three different answers in ${language}, a few words each: one extreme, a middle way, the other extreme.`;
  return [
    { role: "system", content: task },
    { role: "user", content: "Question: When may orchards be sprayed?" },
    { role: "assistant", content: "1. Spraying at any hour\n2. Spraying only at night\n3. No spraying at all" },
    { role: "user", content: `${setting}\nQuestion: ${topic.question}` },
  ];
}
