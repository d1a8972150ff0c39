import type { Quotation } from "../../core/document.js";
import type { DraftBrief, DraftOutline, OutlinedParty, OutlinedTopic, OutlinedTotal } from "../../core/draft.js";
import { DissensusError } from "../../core/errors.js";
import { capitalised } from "../../core/language.js";
import { folded, freshId, isReserved } from "../../core/names.js";
import type { Voice } from "../../core/voice.js";
import { findQuotation } from "../../mind/passages.js";
import { asSentence, splitWords } from "../../mind/text.js";
import { cleaned } from "../sketch.js";
import { spaceEvenly } from "./amounts.js";
import { findSupport, needsRanking, selectMaterial } from "./material.js";
import { isSameName, matchName } from "./names.js";
import { askForOutline, type OutlineReply } from "./outline-request.js";
import { chooseQuestions } from "./questions.js";
import { COMMON_WORDS, createScreen, type Screen } from "./screen.js";

const MOST_PARTIES = 12;
const MOST_TOPICS = 10;
const MOST_OPTIONS = 12;
const MOST_STEPS = 200;

/** The source of a part: its quotation if the model was asked for one, and otherwise the sentence nearest to its text. */
type Cite = (quotation: string | undefined, text?: string) => Quotation | null;

function dropRepeats<Item>(items: readonly Item[], isSame: (one: Item, other: Item) => boolean): Item[] {
  return items.filter((item, at) => items.findIndex((each) => isSame(each, item)) === at);
}

function checkRange(range: OutlineReply["topics"][number]["range"], screen: Screen): OutlinedTopic["range"] {
  if (!range || range.from >= range.to) return undefined;
  const [from, to, unit] = [screen.figure(range.from), screen.figure(range.to), screen.label(range.unit)];
  const step = screen.figure(range.step > 0 && (to - from) / range.step <= MOST_STEPS ? range.step : (to - from) / 20);
  return from < to && step >= 1e-6 ? { from, to, step, ...(unit && { unit }) } : undefined;
}

/** `at` is a topic's place in the reply, and `kept` has those of its options. */
function checkTopics(
  reply: OutlineReply,
  screen: Screen,
  cite: Cite,
): { topic: OutlinedTopic; at: number; kept: number[] }[] {
  const taken = new Set<string>();
  const usable = reply.topics.flatMap((topic, at) => {
    const [question, range] = [screen.label(topic.question), checkRange(topic.range, screen)];
    const worded = topic.options.map((words, index) => ({ words: screen.option(words), index }));
    const options = dropRepeats(worded, (a, b) => folded(a.words) === folded(b.words))
      .filter(({ words }) => !range && words !== "")
      .slice(0, MOST_OPTIONS);
    if (question === "" || (!range && options.length < 2)) return [];
    const keywords = splitWords(question).filter((word) => word.length > 2 && !COMMON_WORDS.has(word));
    const checked = {
      ...{ id: freshId(keywords.slice(-2).join(" "), taken), question, source: cite(topic.quotation, question) },
      ...{ options: options.map(({ words }) => words), ...(range && { range }) },
    };
    return { topic: checked, at, kept: options.map(({ index }) => index) };
  });
  return dropRepeats(usable, (a, b) => folded(a.topic.question) === folded(b.topic.question)).slice(0, MOST_TOPICS);
}

/** Everyone is told a total, so its bounds must come from the brief or from a shared document. */
function checkTotals(
  { totals = [] }: OutlineReply,
  topics: ReturnType<typeof checkTopics>,
  screen: Screen,
  cite: Cite,
): { totals: OutlinedTotal[]; notes: string[] } {
  const notes: string[] = [];
  const checked = totals.flatMap(({ name: typed, atLeast, atMost, quotation, amounts: listed }) => {
    const amounts = topics.flatMap(({ topic: { id, range }, at, kept }) => {
      const values = listed.find(({ topic }) => topic === at + 1)?.values.map(screen.figure);
      return values ? [[id, range ? [values[0] ?? 1] : kept.map((index) => values[index] ?? 0)] as const] : [];
    });
    const [name, bounds] = [screen.label(typed), [atLeast, atMost].filter((bound) => bound !== null)];
    if (name === "" || isReserved(name) || amounts.length === 0 || bounds.length === 0) return [];
    if (atLeast !== null && atMost !== null && atLeast > atMost) return [];
    if (!bounds.every((bound) => bound === 0 || screen.isOpenFigure(bound))) {
      notes.push(`The total "${name}" is left out: its bound is neither in the brief nor in a shared document.`);
      return [];
    }
    const limits = { ...(atLeast !== null && { atLeast }), ...(atMost !== null && { atMost }) };
    return { name, ...limits, amounts: Object.fromEntries(amounts), source: cite(quotation) };
  });
  return { totals: dropRepeats(checked, (a, b) => folded(a.name) === folded(b.name)), notes };
}

function checkNames({ parties }: OutlineReply, { as }: DraftBrief, screen: Screen): OutlineReply["parties"] {
  const named = parties
    .map((party, at) => ({ ...party, name: capitalised(screen.name(party.name) || (at === 0 && as) || "") }))
    .filter(({ name }) => name !== "" && !isReserved(name));
  return dropRepeats(named, (a, b) => isSameName(a.name, b.name)).slice(0, MOST_PARTIES);
}

/** Reads the brief and the documents once. The user's answers come later, so nothing in an outline can hold them. */
export async function readOutline(brief: DraftBrief, voice: Voice): Promise<DraftOutline> {
  const material = selectMaterial(brief, voice.profile);
  const reply = (await askForOutline(brief, material, voice)) ?? { parties: [], topics: [] };
  const cite: Cite = (quotation, text = "") =>
    quotation === undefined ? findSupport(text, material.passages) : findQuotation(quotation, material.passages);

  const named = checkNames(reply, brief, createScreen(brief, brief.as));
  const names = named.map(({ name }) => name);
  const labels = createScreen(brief, names.join("\n"));
  const isBlurred = brief.as !== undefined && named.length === 2 && needsRanking(brief, voice.profile);
  const listed = reply.topics.map((topic) => (isBlurred ? { ...topic, options: spaceEvenly(topic.options) } : topic));
  const checked = checkTopics({ ...reply, topics: listed }, labels, cite);
  const topics = checked.map(({ topic }) => topic);
  if (named.length < 2 || topics.length === 0) {
    const remedy = "Say what is to be decided and who wants what, or use a larger model.";
    throw new DissensusError("model.draft", "The model found no two parties with something to decide.", remedy);
  }

  const screen = createScreen(brief, describeTable({ parties: named, topics }));
  const user = brief.as ? (matchName(brief.as, names) ?? names[0] ?? null) : null;
  // No screen knows a paraphrase. The user's reasons stay out, and so does a small model's retelling of their brief.
  const isRetold = user !== null && voice.profile.latitude === "guided";
  const parties = named.map(
    ({ name, wants, why, quotation, veto, vetoQuotation = "", asks }): OutlinedParty => ({
      name,
      stance: (name === user ? [wants] : [wants, why]).map(screen.prose).filter(Boolean).map(asSentence).join(" "),
      source: cite(quotation || undefined, name),
      ...(asks && { asks: asks.map(labels.option) }),
      ...(veto && { veto: { text: name, source: cite(vetoQuotation) } }),
    }),
  );
  const chair = labels.name(reply.chair?.name ?? "");
  const { totals, notes } = checkTotals(reply, checked, labels, cite);
  return {
    title: cleaned(screen.prose(reply.title ?? "") || (topics[0]?.question ?? "")),
    situation: isRetold ? "" : screen.prose(reply.situation ?? ""),
    ...{ parties, topics, user, totals },
    ...(reply.rule && { rule: { needs: reply.rule.needs, source: cite(reply.rule.quotation) } }),
    ...(chair && { chair: { text: chair, source: cite(reply.chair?.quotation, chair) } }),
    questions: user === null ? [] : chooseQuestions(brief, { parties, topics, user }, reply.questions),
    notes: [...material.notes, ...notes],
  };
}

/** The words that every actor is told anyway. */
export function describeTable(table: {
  parties: readonly { name: string }[];
  topics: readonly OutlinedTopic[];
}): string {
  const agenda = table.topics.flatMap(({ question, options, range }) => [
    ...[question, ...options],
    ...(range ? [`${range.from};`, `${range.to} ${range.unit ?? ""}`] : []),
  ]);
  return [...table.parties.map(({ name }) => name), ...agenda].join(";\n");
}
