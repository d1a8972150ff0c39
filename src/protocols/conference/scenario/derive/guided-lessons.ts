import { z } from "zod";
import { sortByKey } from "../../../../core/groups.js";
import type { Message, Question } from "../../../../core/model.js";
import { estimateTokens } from "../../../../core/usage.js";
import type { Voice } from "../../../../core/voice.js";
import { type Lesson, writeExampleJson } from "../../../../mind/lesson.js";
import type { Topic } from "../../../../mind/topic.js";

/** Fiction. */
const BEEKEEPER =
  "Bees come first. I keep two hundred hives. Nothing toxic should be in the air while they fly, and those who poison a hive should make it good.";
const HAULIER =
  "Leave us to get on with it. I run the biggest haulage firm. Inspectors belong in their offices, the roads are the taxpayer's business, and foreign lorries should be kept out.";

function buildLesson(task: string, examples: readonly (readonly [asked: string, reply: string])[]): Message[] {
  const turns = examples.flatMap(([asked, reply]): Message[] => [
    { role: "user", content: asked },
    { role: "assistant", content: reply },
  ]);
  return [{ role: "system", content: task }, ...turns];
}

function writeProposal(stance: string, option: string): string {
  return `Party: ${stance}\nProposal: ${option}`;
}

const FIT = buildLesson("Is the proposal just what the party wants? Answer yes or no.", [
  [writeProposal(BEEKEEPER, "A state fund for lost hives"), "no"],
  [writeProposal(BEEKEEPER, "Night spraying only"), "yes"],
  [writeProposal('"Inspectors belong in their offices". It wants no checks on hours.', "Freedom from logbooks"), "yes"],
  [writeProposal('"foreign lorries should be kept out". It wants them banned.', "A joint customs post"), "no"],
]);

/** A party that shows no leaning, so that whatever the model finds in it is the model's own. */
export const BLANK_STANCE = "I have strong views on this, and I will not say what they are.";

/** Made to choose from a list, a small model goes by an option's place in it. So it judges each alone. */
export function askFit(stance: string, option: string): Question {
  return { context: FIT, text: writeProposal(stance, option), choices: ["yes", "no"] };
}

function writeChoice(stance: string, question: string, options: readonly string[]): string {
  return `Party: ${stance}\nQuestion: ${question}\nOptions: ${options.join("; ")}`;
}

const READING = buildLesson(
  'Which option does the party want? Reply in JSON: its own "words" on this question, their "meaning", and the "choice" that fits them.',
  [
    [
      writeChoice(BEEKEEPER, "Who pays for lost hives?", [
        "A state fund",
        "Damages from the sprayer",
        "No compensation",
      ]),
      writeExampleJson({
        words: "those who poison a hive should make it good",
        meaning: "Whoever sprayed must pay.",
        choice: "Damages from the sprayer",
      }),
    ],
    [
      writeChoice(HAULIER, "What of drivers' hours?", ["Spot checks", "Sealed meters", "Freedom from logbooks"]),
      writeExampleJson({
        words: "Inspectors belong in their offices",
        meaning: "It wants no checks at all.",
        choice: "Freedom from logbooks",
      }),
    ],
  ],
);

/** A second opinion: the model finds the party's words on the question, and then chooses. Gives the option's id, if it does. */
export async function readWish(
  stance: string,
  { question, options }: Topic,
  voice: Voice,
): Promise<string | undefined> {
  const labels = sortByKey(new Set(Object.values(options)));
  const messages: Message[] = [...READING, { role: "user", content: writeChoice(stance, question, labels) }];
  const reply = await voice.sayObject(
    { purpose: "derive wish", messages, maxTokens: 110 + Math.max(...labels.map(estimateTokens)), temperature: 0 },
    z.object({ words: z.string().max(140), meaning: z.string().max(100), choice: z.enum(labels) }),
  );
  return Object.keys(options).find((id) => options[id] === reply?.choice);
}

export type ConcernSide = "for" | "against";

interface ReasonOrder {
  readonly party: string;
  readonly question: string;
  readonly side: ConcernSide;
  readonly option: string;
}

/** An actor says its concerns word for word, so each must stand alone and name its option. */
export const REASON: Lesson<ReasonOrder> = {
  task: "Give a party's reason for or against an option: one spoken sentence of at most 20 words, which names the option and one concrete gain or harm to that party. Invent no statistic.",
  listLines: ({ party, question, side, option }) => [
    `Party: ${party}`,
    `Question: ${question}`,
    `You are ${side}: ${option}`,
  ],
  examples: [
    [
      { party: BEEKEEPER, question: "When may growers spray?", side: "for", option: "Night spraying only" },
      "With night spraying, the mist has settled before my bees leave the hive.",
    ],
    [
      { party: HAULIER, question: "What of drivers' hours?", side: "against", option: "Spot checks" },
      "Every spot check keeps one of my lorries in a lay-by while its load spoils.",
    ],
  ],
  french: [
    { party: "Lise Morel. Je vis ici.", question: "Que faire de la place ?", side: "against", option: "Un parking" },
    "Un parking mettrait des moteurs sous mes fenêtres du matin au soir.",
  ],
};
