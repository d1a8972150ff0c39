import { z } from "zod";
import type { Message } from "../../../../core/model.js";
import type { Voice } from "../../../../core/voice.js";
import type { Actor } from "../../../../mind/actor.js";
import { crossesRedLine } from "../../../../mind/mandate.js";
import type { Topic } from "../../../../mind/topic.js";
import {
  CONCERNS_PER_TOPIC,
  cleaned,
  isClaim,
  rankOptions,
  type Sketch,
  type SketchedConcern,
} from "../../../../scenario/sketch.js";
import { buildReferences } from "../references.js";
import type { Background } from "./events.js";

/** A longer agenda is asked for in parts, so that each reply stays within what models write at once. */
export const TOPICS_AT_ONCE = 8;

const reply = z.object({
  topics: z.array(
    z.object({
      topic: z.string(),
      ratings: z.array(z.object({ option: z.string(), rating: z.number() })),
      importance: z.number(),
      sure: z.boolean(),
      concerns: z.array(z.object({ side: z.enum(["for", "against"]), option: z.string(), text: z.string() })),
    }),
  ),
});

/** Asks a capable model for a whole card at once. A topic that it leaves out or garbles gets no sketch. */
export async function sketchFreely(
  card: Actor,
  background: Background,
  voice: Voice,
): Promise<{ sketches: Map<string, Sketch>; concerns: SketchedConcern[] }> {
  const sketches = new Map<string, Sketch>();
  const concerns: SketchedConcern[] = [];
  for (let from = 0; from < background.topics.length; from += TOPICS_AT_ONCE) {
    const topics = background.topics.slice(from, from + TOPICS_AT_ONCE);
    const find = buildReferences(topics, [], [], () => {});
    const maxTokens = topics.reduce((sum, { options }) => sum + 250 + 25 * Object.keys(options).length, 100);
    const messages = cardPrompt(card, { ...background, topics });
    const answer = await voice.sayObject({ purpose: "derive card", messages, maxTokens, temperature: 0.3 }, reply);

    for (const topic of topics) {
      const said = answer?.topics.find((each) => find.topic(each.topic, []) === topic.id);
      if (!said) continue;
      const optionOf = (typed: string): string | undefined => find.optionOf(topic.id)(typed, []);
      const liking: Record<string, number> = {};
      for (const { option, rating } of said.ratings) {
        const id = optionOf(option);
        if (id !== undefined) liking[id] = clamp(rating, 0, 10);
      }
      const [best = "", second] = rankOptions(card, topic, liking);
      const whole = Object.keys(liking).length === Object.keys(topic.options).length;
      const sure = said.sure && whole && (second === undefined || liking[best] !== liking[second]);
      if (best in liking) sketches.set(topic.id, { liking, importance: clamp(said.importance, 1, 10), sure });

      const position = card.positions?.[topic.id] ?? (card.scores ? undefined : best);
      const room = concerns.length + CONCERNS_PER_TOPIC;
      for (const { side, option: typed, text: raw } of said.concerns) {
        const option = optionOf(typed);
        const text = cleaned(raw);
        if (option === undefined || concerns.length >= room || !isClaim(text, "", concerns)) continue;
        const contrary = side === "for" ? crossesRedLine(card, { topic: topic.id, option }) : option === position;
        if (!contrary) concerns.push({ topic: topic.id, [side]: option, text });
      }
    }
  }
  return { sketches, concerns };
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

function describe(card: Actor, topic: Topic): string {
  const own = (card.concerns ?? []).filter((concern) => concern.topic === topic.id);
  const position = card.positions?.[topic.id];
  const scores = card.scores?.[topic.id];
  return [
    `Topic "${topic.id}": ${topic.question}`,
    ...Object.entries(topic.options).map(([id, words]) => `- "${id}": ${words}`),
    ...(position === undefined ? [] : [`It starts from "${position}".`]),
    ...(scores ? [`Its private scores, never to be mentioned: ${JSON.stringify(scores)}`] : []),
    ...(card.redLines?.[topic.id] ?? []).map((option) => `It would never sign "${option}".`),
    ...own.map((each) => `It argues ${each.for ? `for "${each.for}"` : `against "${each.against}"`}: ${each.text}`),
  ].join("\n");
}

function cardPrompt(card: Actor, { situation, language, topics }: Background): Message[] {
  const concerns = card.concerns
    ? "an empty list"
    : `its ${CONCERNS_PER_TOPIC} strongest arguments, one for the option that it wants and one against the option that it ` +
      `fears. Each has "side" (for or against), "option" and "text": one claim of at most 25 words in ${language}, ` +
      "naming a particular cost, mechanism or consequence. Invent no quotation and no statistic";
  const task = [
    'Work out what this party wants before it has met the others. Do not look for a compromise. Reply as JSON: {"topics": [...]}, with for each topic:',
    '- "topic": its id.',
    '- "ratings": for every option, its id as "option", and a "rating" from 0 (the worst for this party) to 10 (its first choice, one option only).',
    '- "importance": how much the topic matters to it, from 1 to 10.',
    '- "sure": false if its own words do not settle its first choice, and you had to guess.',
    `- "concerns": ${concerns}.`,
  ];
  const party = [
    `Party: ${card.name}`,
    `Stance: ${card.stance}`,
    ...(card.statements ?? []).map(({ text }) => `It has said: ${text}`),
  ];
  return [
    { role: "system", content: `${task.join("\n")}\n\nSituation: ${situation}` },
    { role: "user", content: [party.join("\n"), ...topics.map((topic) => describe(card, topic))].join("\n\n") },
  ];
}
