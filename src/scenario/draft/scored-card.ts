import { z } from "zod";
import type { DraftedCard, DraftedTerms, OutlinedTopic, Sourced } from "../../core/draft.js";
import type { Voice } from "../../core/voice.js";
import { findFigures } from "../../mind/figures.js";
import { findQuotation } from "../../mind/passages.js";
import { cleaned } from "../sketch.js";
import type { CardRequest } from "./card-request.js";
import { buildMessages } from "./material.js";

const MOST_TOKENS = 4000;
const MOST_SECRETS = 4;
const MOST_CONCERNS = 12;

const [text, number] = [z.string(), z.number()];
const claim = z.object({ text, quotation: text });
const terms = z.object({
  ...{ topic: z.int(), opens: number, scores: z.array(z.object({ option: number, points: number })) },
  ...{ stated: z.boolean(), quotation: text },
  ...{ never: z.array(number), lowest: number.nullable(), highest: number.nullable(), limitQuotation: text },
});
const schema = z.object({
  topics: z.array(terms),
  walkAway: z.object({ low: number, high: number, stated: z.boolean(), quotation: text }),
  fallback: claim,
  secrets: z.array(claim),
  concerns: z.array(claim.extend({ topic: z.int(), option: number, side: z.enum(["for", "against"]) })),
});

function describeTask({ agenda, language, said, party, outline }: CardRequest): string {
  const privacy =
    party.name === outline.user
      ? "This party wrote the paragraph. Its secrets are what it must not reveal."
      : "Whoever plays this party reads your words. Write only what it knows itself, in your own words, with no figures and no names but the parties', and nothing of another party's limits, plans or alternatives.";
  return `${agenda}

Write one party's private mandate, as JSON, in ${language}. Name a topic by its number, a listed option by its number, and a value of a range by the value.
- "topics", for each: "opens" is its opening position. "scores" gives "points" for every option, or for both ends of a range and any bend between. If the text states this party's points, copy them exactly and set "stated". Otherwise estimate them, so that its best package is worth 100 and its worst 0, with few points on what is cheap for it and many on what is dear; the documents may show which. "quotation" is your evidence.
- Only where the text says that it cannot or will not accept something: "never" lists those options, or "lowest" and "highest" bound a range, with the "limitQuotation".
- "walkAway": the least sum of points that it would sign for, which is what no deal is worth to it. If the text states that sum, give it as both "low" and "high" and set "stated". Otherwise give a range as wide as your doubt.
- "fallback": what it does without a deal. "secrets": up to three things that it may be hiding.
- "concerns": one or two a topic, the interests behind its positions, as single claims that it would make aloud "for" or "against" an option. Invent no figures.
Each quotation copies the words that a part rests on. Leave it empty for what you infer.
${said}
The party is ${party.name}. ${privacy}`;
}

/** An option's words, or a value of a range. */
function readOption({ options, range }: OutlinedTopic, value: number): string | undefined {
  return range ? String(value) : options[value - 1];
}

/** Points count as stated only if every one of them is in the text, whatever the model claims. */
export async function askForScoredCard(request: CardRequest, voice: Voice): Promise<DraftedCard | null> {
  const { party, outline, material, sources } = request;
  const maxTokens = Math.min(MOST_TOKENS, Math.floor(voice.profile.window / 3));
  const messages = buildMessages(material, describeTask(request));
  const reply = await voice.sayObject({ purpose: "draft", messages, maxTokens, temperature: 0 }, schema);
  if (!reply) return null;

  const held = sources.map(({ text, place }) => ({
    source: { text, place },
    // A row of points such as "10 200" also reads as one figure.
    values: new Set([...findFigures(text).map(({ value }) => value), ...(text.match(/\d+/g) ?? []).map(Number)]),
  }));
  function trace(
    points: readonly number[],
    stated: boolean,
    quotation: string,
  ): Pick<DraftedTerms, "isStated" | "source"> {
    const wanted = points.map(Math.abs).filter((value) => value !== 0);
    const isStated = stated && wanted.every((value) => held.some(({ values }) => values.has(value)));
    const count = ({ values }: (typeof held)[number]): number => wanted.filter((value) => values.has(value)).length;
    const fullest = isStated ? held.toSorted((a, b) => count(b) - count(a))[0]?.source : undefined;
    return { isStated, source: findQuotation(quotation, sources) ?? fullest ?? null };
  }
  const cite = (each: z.infer<typeof claim>): Sourced => ({
    text: cleaned(each.text),
    source: findQuotation(each.quotation, sources),
  });

  const drafted = outline.topics.flatMap((topic, at): DraftedTerms[] => {
    const said = reply.topics.find((each) => each.topic === at + 1);
    if (!said) return [];
    const scores = said.scores.flatMap(({ option, points }) => {
      const words = readOption(topic, option);
      return words === undefined ? [] : [[words, points] as const];
    });
    const source = findQuotation(said.limitQuotation, sources);
    const options = topic.range ? [] : said.never.flatMap((option) => readOption(topic, option) ?? []);
    const bounds = topic.range && { below: said.lowest ?? undefined, above: said.highest ?? undefined };
    const points = scores.map(([, each]) => each);
    return [
      {
        ...{ topic: topic.id, position: readOption(topic, said.opens) ?? "", scores },
        ...trace(points, said.stated, said.quotation),
        ...(source && { limit: { options, ...bounds, source } }),
      },
    ];
  });
  const { low, high, stated, quotation } = reply.walkAway;
  return {
    ...{ actor: party.name, terms: drafted, fallback: cite(reply.fallback) },
    walkAway: {
      low: Math.min(low, high),
      high: Math.max(low, high),
      ...trace([low], stated && low === high, quotation),
    },
    secrets: reply.secrets.slice(0, MOST_SECRETS).map(cite),
    concerns: reply.concerns.slice(0, MOST_CONCERNS).flatMap((concern) => {
      const topic = outline.topics[concern.topic - 1];
      const option = topic && readOption(topic, concern.option);
      return topic && option ? { ...cite(concern), topic: topic.id, option, side: concern.side } : [];
    }),
  };
}
