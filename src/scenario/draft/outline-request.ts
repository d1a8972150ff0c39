import { z } from "zod";
import type { DraftBrief } from "../../core/draft.js";
import type { Voice } from "../../core/voice.js";
import { buildMessages, type Material } from "./material.js";

const MOST_TOKENS = { guided: 700, free: 5000 };

const text = z.string();
const shortParty = z.object({ name: text, wants: text, why: text });
const shortTopic = z.object({ question: text, options: z.array(text).min(2).max(5) });
const short = { topics: z.array(shortTopic).min(1).max(3), situation: text };

const party = shortParty.extend({ quotation: text, veto: z.boolean(), vetoQuotation: text });
const bound = z.number().nullable();
const full = z.object({
  title: text,
  situation: text,
  parties: z.array(party),
  topics: z.array(
    z.object({
      question: text,
      quotation: text,
      options: z.array(text),
      range: z.object({ from: z.number(), to: z.number(), step: z.number(), unit: text }).nullable(),
    }),
  ),
  rule: z.object({ needs: z.union([z.enum(["unanimous", "majority", "all-but-one"]), z.int()]), quotation: text }),
  chair: z.object({ name: text, quotation: text }).nullable(),
  totals: z.array(
    z.object({
      ...{ name: text, atLeast: bound, atMost: bound, quotation: text },
      amounts: z.array(z.object({ topic: z.int(), values: z.array(z.number()) })),
    }),
  ),
  questions: z.array(z.object({ about: text, text, assumption: text })),
});

type Full = z.infer<typeof full>;
type Some<Whole, Needed> = Needed & Partial<Omit<Whole, keyof Needed>>;

/** A model's outline, before code has checked it. With `as`, the first party is the user's. */
export interface OutlineReply extends Partial<Omit<Full, "parties" | "topics">> {
  readonly parties: readonly Some<z.infer<typeof party>, z.infer<typeof shortParty>>[];
  readonly topics: readonly Some<Full["topics"][number], z.infer<typeof shortTopic>>[];
}

/** Without an example a small model leaves wishes out of the options, and doubles its reply's length with indentation. */
function describeExample(hasWriter: boolean): string {
  const parties = [
    { name: "Ana", wants: "I want to fell the oak.", why: "Its roots crack my wall." },
    { name: "Neighbours", wants: "We want to leave the oak alone.", why: "It gives us shade." },
    { name: "Gardener", wants: "I want to prune the oak.", why: "That keeps it healthy." },
  ];
  const fate = { question: "What happens to the oak?", options: ["Fell the oak", "Leave it alone", "Prune it"] };
  const delay = { question: "How soon is the work done?", options: ["1 month", "6 months", "12 months"] };
  // It copies the example's counts, and somebody's own meeting is most often with one party about several things.
  const table = hasWriter
    ? { writer: parties[0], parties: parties.slice(1, 2), topics: [fate, delay] }
    : { parties, topics: [fate] };
  return JSON.stringify({
    ...table,
    situation: "An old oak stands between two gardens.",
  });
}

function describeShortTask({ as, language }: DraftBrief): string {
  const who = as ? `"writer" is ${as}, who wrote the text. "parties" are the other` : `"parties" are the`;
  return `Outline the negotiation. An example, on another subject:
${describeExample(Boolean(as))}

${who} people and groups whose wishes the text reports, each once, named as in the text. Only if it reports none, think of three groups who would disagree.
${as ? "Give a topic for each thing that is to be agreed." : "Give one topic, unless the text asks two separate questions."} A topic's options must include what each party wants.
Write JSON on one line, in ${language}.`;
}

function describeFullTask({ as, language }: DraftBrief): string {
  const asking = as
    ? `at most five short questions to ${as}, those whose answers would most change the advice first: their own limit and fallback, and what they know of the others'. Each is "about" one party, by name. Ask nothing that the text answers. "assumption" is what you take to be so without an answer.`
    : "none.";
  return `Outline the negotiation, as JSON, in ${language}. Read the documents closely for two things that the opening paragraph may miss: anyone who can block a deal, and anything that is cheap for one party to give and dear to another.
- "parties": the people and groups with a stake, each once, named as the text names them.${as ? ` The first is "${as}", who wrote the paragraph and whom we advise: use that name, or the text's fuller form of it.` : ""} Seat whoever can block or must consent, even if only a document shows it, with "veto" and its "vetoQuotation". If the text names fewer than two, add those who would object. "wants" and "why" are a sentence each, in the first person, as it would say them to the room.
- "topics": the one to six questions to settle, with one for each trade and each blocker's condition that you found. If the text lists topics and options, keep them all, in its words and order. Otherwise give two to six "options" that exclude each other and can be understood without the question, or, for an amount, a "range" of at most 40 steps and no options. Span every party's opening demand. Never make an end of a range, or an option, out of a party's private limit or fallback.
- "rule": how many must accept. "chair": who leads the talks and has no stake, or null.
- "totals": sums that bind every party and that all know of, such as a budget to divide; never one party's own limit. "amounts" gives, for a topic by its number from 1, what each option adds, or for a range one factor.
- "title", and a "situation" of two to four sentences: what everyone knows, and what happens without a deal.
- "questions": ${asking}
All but the questions and quotations is shown to every party, so it holds nobody's limits, fallbacks or secrets. Use your own words there, with no figures outside the topics and totals, and no names but the parties'.
Each "quotation" copies the words of the text that a part rests on. Leave it empty for what you infer.`;
}

/** A small model is asked only for the parties and the topics. */
export async function askForOutline(brief: DraftBrief, material: Material, voice: Voice): Promise<OutlineReply | null> {
  const { latitude, window } = voice.profile;
  const request = (task: string) => ({
    ...{ purpose: "draft", messages: buildMessages(material, task), temperature: 0 },
    maxTokens: Math.min(MOST_TOKENS[latitude], Math.floor(window / 3)),
  });
  if (latitude === "free") return voice.sayObject(request(describeFullTask(brief)), full);
  const parties = (fewest: number) => z.array(shortParty).min(fewest).max(6);
  const asked = request(describeShortTask(brief));
  if (!brief.as) return voice.sayObject(asked, z.object({ parties: parties(2), ...short }));
  const reply = await voice.sayObject(asked, z.object({ writer: shortParty, parties: parties(1), ...short }));
  if (!reply) return null;
  const writer = { ...reply.writer, name: brief.as };
  // It may list the writer again. Where that name is the only one, it has more likely misnamed the writer.
  const others = reply.parties.filter(({ name }) => name !== reply.writer.name);
  return { ...reply, parties: [writer, ...(others.length > 0 ? others : reply.parties)] };
}
