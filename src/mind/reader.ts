import type { ZodType } from "zod";
import type { Message } from "../core/model.js";
import type { Voice } from "../core/voice.js";
import { writeExampleJson } from "./lesson.js";

/** An entry, after a few lines on the moment at which it is made. */
export interface Entry {
  readonly moment: string;
  readonly typed: string;
}

/** How a model is to read entries. Keep it the same from turn to turn: the embedded model then reads it only once. */
export interface ReaderGuide<T> {
  readonly instructions: string;
  readonly examples: readonly (Entry & { readonly reading: T })[];
}

const MOST_TOKENS = 400;

function writeEntry({ moment, typed }: Entry): Message {
  return { role: "user", content: `${moment}\nEntry: ${JSON.stringify(typed)}`.trim() };
}

/** Has the run's model read a person's words into an object. Null when it gives none that fits. */
export function askReader<T>(voice: Voice, guide: ReaderGuide<T>, entry: Entry, schema: ZodType<T>): Promise<T | null> {
  const messages: Message[] = [
    { role: "system", content: guide.instructions },
    ...guide.examples.flatMap((example): Message[] => [
      writeEntry(example),
      { role: "assistant", content: writeExampleJson(example.reading) },
    ]),
    writeEntry(entry),
  ];
  return voice.sayObject({ purpose: "reading", messages, maxTokens: MOST_TOKENS, temperature: 0 }, schema);
}
