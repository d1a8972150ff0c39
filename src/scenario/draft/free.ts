import { z } from "zod";
import type { DraftBrief, DraftedArgument, Sourced } from "../../core/draft.js";
import type { Voice } from "../../core/protocol.js";
import { findQuotation, formatPassage, pickMostRelevant } from "../../mind/passages.js";
import { splitSentences } from "../../mind/text.js";
import { cleaned } from "../sketch.js";
import { listPassages } from "./brief.js";
import { findNaming, groupByParty, readName } from "./names.js";
import { type DraftEvent, MOST_PARTIES, noteIf } from "./outline.js";
import { writeCastNotes } from "./parties.js";
import { dropRepeats, isSame } from "./topics.js";

const MOST_TOPICS = 6;
const MOST_OPTIONS = 8;
const MOST_REPLY_TOKENS = 5000;
const MOST_TEXT_TOKENS = 60_000;

const words = z.string().trim().min(1);
const quotation = z.string();

const reply = z.object({
  title: words,
  situation: words,
  topics: z.array(z.object({ question: words, quotation, options: z.array(z.object({ words, quotation })) })),
  actors: z.array(
    z.object({
      name: words,
      stance: words,
      quotation,
      positions: z.array(z.int()),
      concerns: z.array(
        z.object({ topic: z.int(), option: z.int(), side: z.enum(["for", "against"]), text: words, quotation }),
      ),
    }),
  ),
});

function describeTask(language: string): string {
  return `Turn the text above into a negotiation to rehearse. Write in ${language}, and reply as JSON.
- "title": a few words. "situation": what everyone knows and what happens without a deal, in two to four sentences.
- "topics": one to four questions to decide. Each has two to five "options" that exclude each other, in "words" that are a noun phrase and can be understood without the question.
- "actors": the people and groups with a stake, never a product, a plan or a subject. Keep every name as the text has it, and make one actor of all the names for one party. If the text names fewer than three, add those who would object. Their interests must really conflict.
- An actor's "stance" is what it wants and why, in the first person. "positions" has the number of its option on each topic, counted from 1. Give it two or three "concerns" a topic: single claims with particulars, "for" or "against" an option, by the numbers of "topic" and "option". Invent no figures.
- Each "quotation" copies the words of the text that a part comes from. Leave it empty for whatever you infer.`;
}

/** The whole draft in one reply. Code keeps what holds up, and the small steps then fill whatever is missing. */
export async function draftFreely(brief: DraftBrief, voice: Voice): Promise<DraftEvent[] | null> {
  const { window } = voice.profile;
  const [own, ...passages] = listPassages(brief);
  const chosen = pickMostRelevant(passages, brief.text, Math.min(window / 3, MOST_TEXT_TOKENS));
  const read = own ? [own, ...chosen] : chosen;
  const messages = [{ role: "user", content: `${formatPassage(read)}\n\n${describeTask(brief.language)}` } as const];
  const maxTokens = Math.min(Math.floor(window / 3), MOST_REPLY_TOKENS);
  const drafted = await voice.sayObject({ purpose: "draft", messages, maxTokens, temperature: 0.3 }, reply);
  if (!drafted) return null;

  // A quotation that is not in the text marks its part as inferred, whatever the model claims.
  const cite = (text: string, quoted: string): Sourced => ({
    text: cleaned(text),
    source: findQuotation(quoted, read),
  });
  const sentences = read.flatMap(({ text, place }) => splitSentences(text).map((each) => ({ text: each, place })));
  const topics = drafted.topics
    .map((topic, at) => ({ ...topic, at }))
    .filter(({ question, at }) => drafted.topics.findIndex((each) => isSame(each.question, question)) === at)
    .slice(0, MOST_TOPICS)
    .map((topic) => ({
      ...topic,
      kept: dropRepeats(topic.options.map((each) => cite(each.words, each.quotation))).slice(0, MOST_OPTIONS),
    }));
  const subjects = topics.flatMap(({ question, kept }) => [question, ...kept.map(({ text }) => text)]);
  const named = drafted.actors.flatMap((actor) => {
    const name = readName(actor.name);
    // Where the question is whom to choose, a person is an option too, and speaks in the first person.
    const isSubject = name && subjects.some((each) => isSame(each, name)) && actor.concerns.length === 0;
    return name && !isSubject ? { ...actor, name } : [];
  });
  const findOption = ({ options, kept }: (typeof topics)[number], number = 0): number | null => {
    const index = kept.findIndex(({ text }) => isSame(text, options[number - 1]?.words ?? ""));
    return index < 0 ? null : index;
  };
  const agree = (a: (typeof named)[number], b: (typeof named)[number]): boolean =>
    topics.every((topic) => findOption(topic, a.positions[topic.at]) === findOption(topic, b.positions[topic.at]));
  const everyone = groupByParty(named, formatPassage(read), agree);
  const names = everyone.map(({ name }) => name);
  const groups = everyone.slice(0, MOST_PARTIES);
  if (topics.length === 0 || groups.length < 2) return null;

  const choices = topics.map((topic) => ({
    options: topic.kept,
    positions: groups.map(({ mentions }) => findOption(topic, mentions[0]?.positions[topic.at])),
  }));
  const listArguments = ({ concerns }: (typeof named)[number]): DraftedArgument[] =>
    concerns.flatMap(({ topic: number, option: numbered, side, text, quotation }) => {
      const topic = topics.findIndex(({ at }) => at === number - 1);
      const option = topics[topic] && topics[topic].kept.length > 1 ? findOption(topics[topic], numbered) : null;
      return option === null ? [] : { ...cite(text, quotation), topic, option, side };
    });
  const parties = groups.map(({ name, mentions: [first] }) => ({
    name: { text: name, source: findNaming(name, names, sentences) },
    stance: cite(first?.stance ?? "", first?.quotation ?? ""),
    said: [],
  }));
  const audience = "all";
  return [
    { type: "cast", audience, parties, title: cleaned(drafted.title), situation: cleaned(drafted.situation) },
    { type: "framed", audience, questions: topics.map((topic) => cite(topic.question, topic.quotation)) },
    ...choices.flatMap((choice, topic): DraftEvent[] =>
      choice.options.length > 1 ? [{ type: "offered", audience, topic, ...choice }] : [],
    ),
    ...groups.flatMap(({ mentions }, party): DraftEvent[] => {
      const all = mentions.flatMap(listArguments);
      return all.length > 0 ? [{ type: "argued", audience, party, arguments: all }] : [];
    }),
    ...writeCastNotes(names),
    ...noteIf(
      chosen.length < passages.length,
      `Only ${chosen.length} of the documents' ${passages.length} passages fitted the model's window.`,
    ),
  ];
}
