import { isEnglish } from "../core/language.js";
import type { Message, Question } from "../core/model.js";
import type { Profile } from "../core/profile.js";

type Example<Order> = readonly [order: Order, speech: string];

/** Told to be brief and in character, a small model is neither; shown it, it is both. The examples are fiction. */
export interface Lesson<Order> {
  readonly task: string;
  readonly examples: readonly Example<Order>[];
  /** It shows that the language of the order is not that of the speech. */
  readonly french: Example<Order>;
  listLines(order: Order): (string | undefined)[];
}

/** All that comes before the order is the same for every actor, so the embedded model reads each lesson once. */
export function teach<Order>(lesson: Lesson<Order>, order: Order, language: string): Message[] {
  const isForeign = !isEnglish(language);
  const ask = (each: Order, spoken: string): Message => ({
    role: "user",
    content: [...lesson.listLines(each), isForeign && `Language: ${spoken}`].filter(Boolean).join("\n"),
  });
  const show = ([shown, speech]: Example<Order>, spoken: string): Message[] => [
    ask(shown, spoken),
    { role: "assistant", content: speech },
  ];
  return [
    {
      role: "system",
      content: `${lesson.task} Reply with the spoken words only${isForeign ? `, in ${language}` : ""}.`,
    },
    ...lesson.examples.flatMap((example) => show(example, "English")),
    ...(isForeign ? show(lesson.french, "French") : []),
    ask(order, language),
  ];
}

/** A small model judges far better when it continues a list than when it answers in chat turns, where it follows a text's tone. */
export function showList(task: string, entries: readonly (readonly [entry: string, answer: string])[]): Message[] {
  return [
    { role: "system", content: task },
    { role: "user", content: "Give me examples." },
    { role: "assistant", content: entries.map(([entry, answer]) => `${entry} ${answer}.`).join("\n\n") },
  ];
}

/** Asks for the answer to one more entry. Only the embedded model can be made to continue words of our choosing. */
export function continueList(
  context: readonly Message[],
  entry: string,
  choices: readonly string[],
  { weighing }: Profile,
): Question {
  return { context, ...(weighing === "tokens" ? { text: "One more.", lead: entry } : { text: `${entry} …` }), choices };
}

/** On one line, and spaced as the embedded model's grammar spaces a reply, so that both break into the same tokens. */
export function writeExampleJson(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma: string) => comma && ", ");
}
