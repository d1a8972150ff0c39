import { z } from "zod";
import type { Message } from "../../../../core/model.js";
import type { Voice } from "../../../../core/voice.js";
import type { Actor } from "../../../../mind/actor.js";
import { overlap, splitWords } from "../../../../mind/text.js";
import type { Topic } from "../../../../mind/topic.js";
import { rankOptions, type Sketch } from "../../../../scenario/sketch.js";

/** The model's best option counts 1 and its worst -1, so one authored concern outweighs its whole opinion. */
const CONCERN = 3;

/** A quotation with a smaller share of its words in the card was made up. */
const QUOTED_SHARE = 0.8;

/** A topic on which the card has words matters more than one on which the model had to guess. */
const IMPORTANCE = { quoted: 2, guessed: 1 };

function writeTask(said: string, question: string, options: readonly string[]): string {
  return `The party says: "${said}"\n\nQuestion: ${question}\nOptions: ${options.join(" | ")}`;
}

/** Made to choose at once, a small model goes by an option's place in the list. So it first finds the words that decide. */
const LESSON: readonly Message[] = [
  {
    role: "system",
    content:
      "Work out which option a party wants, from its own words. Quote the few words that bear on this question, and " +
      "ignore the rest. Say what they mean for the question. Then choose the option that means the same as best, and " +
      "the one that is furthest from it as worst.",
  },
  {
    role: "user",
    content: writeTask(
      "Bees come first. Nothing toxic should be in the air while they fly, and those who poison a hive should make it good.",
      "Who covers the losses?",
      ["A state fund", "Compensation by growers", "No compensation"],
    ),
  },
  {
    role: "assistant",
    content:
      '{"quote": "those who poison a hive should make it good", "meaning": "The sprayers pay.", ' +
      '"best": "Compensation by growers", "worst": "No compensation"}',
  },
];

/** Asks a small model about one topic at a time. A topic with an unusable answer, and no concern, gets no sketch. */
export async function sketchGuided(card: Actor, topics: readonly Topic[], voice: Voice): Promise<Map<string, Sketch>> {
  const sketches = new Map<string, Sketch>();
  for (const topic of topics) {
    const opinion = await askOpinion(card, topic, voice);
    const liking = Object.fromEntries(
      Object.keys(topic.options).map((id) => [id, (opinion?.rate(id) ?? 0) + weighConcerns(card, topic, id)]),
    );
    if (Object.values(liking).every((each) => each === 0)) continue;
    const [best = ""] = rankOptions(card, topic, liking);
    const sure = weighConcerns(card, topic, best) > 0 || (opinion?.best === best && opinion.isGrounded);
    sketches.set(topic.id, { liking, importance: sure ? IMPORTANCE.quoted : IMPORTANCE.guessed, sure });
  }
  return sketches;
}

interface Opinion {
  readonly best: string;
  /** The model quoted the card, and did not call one option both best and worst. */
  readonly isGrounded: boolean;
  /** From -1 to 1. */
  rate(option: string): number;
}

async function askOpinion(card: Actor, topic: Topic, voice: Voice): Promise<Opinion | null> {
  const ids = sortOptions(topic);
  const spell = (id: string): string => topic.options[id] ?? id;
  const position = card.positions?.[topic.id];
  const open = position === undefined ? rankOptions(card, topic, {}, ids) : [position];
  if (open.length === 0) return null;
  const said = [card.stance, ...(card.statements ?? []).map(({ text }) => text)].join(" ");
  const messages: Message[] = [...LESSON, { role: "user", content: writeTask(said, topic.question, ids.map(spell)) }];
  const reply = await voice.sayObject(
    { purpose: "derive positions", messages, maxTokens: 250, temperature: 0 },
    z.object({ quote: z.string(), meaning: z.string(), best: z.enum(open.map(spell)), worst: z.enum(ids.map(spell)) }),
  );
  const best = open.find((id) => spell(id) === reply?.best);
  if (!reply || best === undefined) return null;

  const isQuoted = overlap(new Set(splitWords(reply.quote)), new Set(splitWords(said))) >= QUOTED_SHARE;
  function rate(id: string): number {
    if (id === best) return 1;
    if (topic.range) return 1 - (2 * Math.abs(Number(id) - Number(best))) / Math.abs(topic.range.to - topic.range.from);
    return spell(id) === reply?.worst ? -1 : 0;
  }
  return { best, isGrounded: isQuoted && reply.best !== reply.worst, rate };
}

/** The prompt is the same in whatever order the author listed the options. */
function sortOptions({ options, range }: Topic): string[] {
  const byWords = (a: string, b: string): number => ((options[a] ?? a) < (options[b] ?? b) ? -1 : 1);
  return Object.keys(options).sort(range ? (a, b) => Number(a) - Number(b) : byWords);
}

function weighConcerns({ concerns = [] }: Actor, topic: Topic, option: string): number {
  const own = concerns.filter((concern) => concern.topic === topic.id);
  return CONCERN * own.reduce((sum, each) => sum + Number(each.for === option) - Number(each.against === option), 0);
}
