import { z } from "zod";
import type { DraftedCard, DraftedTerms, OutlinedTopic } from "../../core/draft.js";
import type { Voice } from "../../core/protocol.js";
import { findQuotation } from "../../mind/passages.js";
import { cleaned } from "../sketch.js";
import { readAmounts } from "./amounts.js";
import type { CardRequest } from "./card-request.js";
import { buildMessages, findSupport } from "./material.js";

const MOST_TOKENS = 400;
/** Where nothing is known of a limit, it lies somewhere in this part of the way from the worst package to the best. */
const USUAL_LIMIT = { low: 0.25, high: 0.55 };

/** From 1 for the best option to 0 for the worst. Amounts fall with their distance from the best. */
function rate(topic: OutlinedTopic, best: string, worst?: string): number[] {
  const amounts = readAmounts(topic.options);
  if (amounts) {
    const gaps = amounts.map((amount) => Math.abs(amount - (amounts[topic.options.indexOf(best)] ?? 0)));
    return gaps.map((gap) => 1 - gap / Math.max(...gaps));
  }
  const hasWorst = worst !== undefined && worst !== best;
  return topic.options.map((option) => (option === best ? 1 : option === worst || !hasWorst ? 0 : 0.5));
}

/** For a small model: it only chooses among the options, and code turns its choices into scores. */
export async function askForRankedCard(request: CardRequest, voice: Voice): Promise<DraftedCard | null> {
  const { party, outline, language, material, sources, said } = request;
  const { topics, user } = outline;
  const choice = ({ options }: OutlinedTopic) => z.enum(options);
  const questions = topics.map(({ question }) => question);
  const schema = z.object({
    wants: z.object(Object.fromEntries(topics.map((topic) => [topic.id, choice(topic)]))),
    worst: z.object(Object.fromEntries(topics.map((topic) => [topic.id, choice(topic)]))),
    ...(topics.length > 1 && { mattersMost: z.enum(questions) }),
    ...(user !== null && {
      limit: z.string(),
      refuses: z.array(z.enum(topics.flatMap(({ options }) => options))).max(6),
    }),
    withoutDeal: z.string(),
    hides: z.string(),
  });
  const task = `${request.agenda}

Describe one party as JSON on one line, in ${language}.
"wants": the option that it asks for. "worst": the option that it likes least.${user === null ? "" : `\n"limit": the words, copied, that say what it cannot accept, or "". "refuses": the options that those words rule out.`}
"withoutDeal": what it will do if there is no deal, in a few words. "hides": a weakness that it might keep from the others, in a few words.
${said}
The party is ${party.name}. ${party.stance}`;
  const messages = buildMessages(material, task);
  const reply = await voice.sayObject({ purpose: "draft", messages, maxTokens: MOST_TOKENS, temperature: 0 }, schema);
  if (!reply) return null;

  const {
    mattersMost,
    limit = "",
    refuses = [],
  } = reply as { mattersMost?: string; limit?: string; refuses?: string[] };
  const source = findQuotation(limit, sources);
  const terms = topics.map((topic): DraftedTerms => {
    const position = reply.wants[topic.id] ?? "";
    const weight = topic.question === mattersMost ? 2 : 1;
    const rates = rate(topic, position, reply.worst[topic.id]);
    const options = topic.options.filter((option) => refuses.includes(option));
    return {
      ...{ topic: topic.id, position, isStated: false, source: null },
      scores: topic.options.map((option, at) => [option, weight * (rates[at] ?? 0)]),
      ...(source && options.length > 0 && { limit: { options, source } }),
    };
  });
  const best = topics.length + Number(mattersMost !== undefined);
  const cite = (text: string) => ({ text: cleaned(text), source: findSupport(text, sources) });
  return {
    ...{ actor: party.name, terms, fallback: cite(reply.withoutDeal), secrets: [cite(reply.hides)], concerns: [] },
    walkAway: { low: USUAL_LIMIT.low * best, high: USUAL_LIMIT.high * best, isStated: false, source: null },
  };
}
