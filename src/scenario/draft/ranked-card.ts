import { z } from "zod";
import type { DraftedCard, DraftedTerms, DraftOutline, OutlinedTopic } from "../../core/draft.js";
import type { Voice } from "../../core/voice.js";
import { findQuotation } from "../../mind/passages.js";
import { cleaned } from "../sketch.js";
import { readAmounts } from "./amounts.js";
import type { CardRequest } from "./card-request.js";
import { ANSWER, buildMessages, findSupport } from "./material.js";
import { findWish, listLimited, listRefused, statesLimit } from "./ranked-limit.js";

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

interface RankedReply {
  readonly wants: Readonly<Record<string, string>>;
  readonly worst?: Readonly<Record<string, string>>;
  readonly mattersMost?: string;
  readonly limit?: string;
  readonly refuses?: readonly string[];
  readonly withoutDeal?: string;
}

/** Each field with its meaning. Limits and fallbacks are asked for only where a user's advice hangs on them. */
function listFields({ topics, user }: DraftOutline): [key: keyof RankedReply, schema: z.ZodType, meaning: string][] {
  const choose = (some: readonly OutlinedTopic[]) =>
    z.object(Object.fromEntries(some.map(({ id, options }) => [id, z.enum(options)])));
  const unordered = topics.filter(({ options }) => options.length > 2 && !readAmounts(options));
  const fields: ReturnType<typeof listFields> = [["wants", choose(topics), "the option that it asks for"]];
  if (unordered.length > 0) fields.push(["worst", choose(unordered), "the option that it likes least"]);
  if (topics.length > 1)
    fields.push(["mattersMost", z.enum(topics.map(({ question }) => question)), "the topic that it cares most about"]);
  if (user === null) return fields;
  const refusable = z.array(z.enum(topics.flatMap(({ options }) => options))).max(6);
  return [
    ...fields,
    ["limit", z.string(), 'the words of the text that say what this party cannot accept, or "" if there are none'],
    ["refuses", refusable, "the options that are beyond that limit"],
    ["withoutDeal", z.string(), "what it will do if there is no deal, in one short sentence"],
  ];
}

/** With one topic, a limit that the text gives says all that a party would settle for. */
function guessWalkAway(terms: readonly DraftedTerms[], best: number): DraftedCard["walkAway"] {
  const [{ limit, scores = [] } = {}] = terms.length === 1 ? terms : [];
  if (!limit) return { low: USUAL_LIMIT.low * best, high: USUAL_LIMIT.high * best, isStated: false, source: null };
  const least = Math.min(...scores.flatMap(([option, points]) => (limit.options.includes(option) ? [] : points)));
  return { low: least, high: least, isStated: false, source: limit.source };
}

/**
 * For a small model: it only chooses among the options, and code turns its choices into scores. It may quote the user's
 * limit as another party's, which would tell that party of it, so the words on the user's card are not taken again.
 */
export async function askForRankedCard(
  request: CardRequest,
  voice: Voice,
  usersCard?: DraftedCard | null,
): Promise<DraftedCard | null> {
  const { party, outline, language, material, sources, said } = request;
  const fields = listFields(outline);
  const task = `${request.agenda}

Describe one party, in ${language}.
${fields.map(([key, , meaning]) => `"${key}": ${meaning}.`).join("\n")}
Write JSON on one line, starting {"wants":{"${outline.topics[0]?.id}":"
${said}
The party is ${party.name}. ${party.stance}`;
  const messages = buildMessages(material, task);
  const schema = z.object(Object.fromEntries(fields.map(([key, part]) => [key, part])));
  const asked = { purpose: "draft", messages, maxTokens: MOST_TOKENS, temperature: 0 };
  const reply = (await voice.sayObject(asked, schema)) as RankedReply | null;
  if (!reply) return null;

  const { wants, worst, mattersMost, limit = "", refuses = [], withoutDeal = "" } = reply;
  const quoted = findQuotation(limit, sources);
  const isUsers = usersCard?.terms.some((each) => each.limit && each.limit.source.text === quoted?.text);
  const source = quoted && !isUsers && (quoted.place === ANSWER || statesLimit(quoted, language)) ? quoted : null;
  const terms = outline.topics.map((topic): DraftedTerms => {
    const chosen = party.asks?.find((option) => topic.options.includes(option)) ?? wants[topic.id] ?? "";
    const position = source ? findWish(topic, chosen, source, refuses) : chosen;
    const weight = topic.question === mattersMost ? 2 : 1;
    const rates = rate(topic, position, worst?.[topic.id]);
    const isMeant = source && listLimited(outline.topics, source, refuses).includes(topic);
    const options = source && isMeant ? listRefused(topic, position, source, refuses) : [];
    return {
      ...{ topic: topic.id, position, isStated: false, source: null },
      scores: topic.options.map((option, at) => [option, weight * (rates[at] ?? 0)]),
      ...(source && options.length > 0 && { limit: { options, source } }),
    };
  });
  const best = terms.length + Number(mattersMost !== undefined);
  return {
    ...{ actor: party.name, terms, secrets: [], concerns: [] },
    fallback: { text: cleaned(withoutDeal), source: findSupport(withoutDeal, sources) },
    walkAway: guessWalkAway(terms, best),
  };
}
