import type { ReaderGuide } from "../../../../mind/reader.js";
import { listOptions, type Topic, toWords } from "../../../../mind/topic.js";
import { listTerms } from "../../moves/move.js";
import { phrase } from "../../moves/phrase.js";
import { openTrade } from "../../moves/talks.js";
import type { Room } from "../../rules/room.js";
import { listOthers } from "./menu.js";

/** One thing that an entry does: a word, or an object with one key. */
export type Item = string | Readonly<Record<string, string | Readonly<Record<string, string | number>>>>;

const REMARKS_SHOWN = 4;

const INSTRUCTIONS = `You are the clerk at a negotiation. List what the speaker's entry does, in any language. Add nothing that they did not say.
{"want":TERM} they propose it, ask for it or give in to it
{"against":TERM} they reject or criticise it
{"if":TERM} they demand it in return
{"if":"words"} a condition or extra clause that is none of the terms
{"new":"words"} their own new answer to the topic
"yes" they agree to what is on the table
"no" they turn it down
{"ask":NAME} a real question
{"aside":NAME} they want to talk in private
"promise" they give their word
"threaten" they say what they will do if refused
"leave" they walk out now
"comment" an argument, a fact or small talk`;

function describeTopic({ id, question, options, range }: Topic): string {
  const answers = range
    ? `A number${range.unit ? ` of ${range.unit}` : ""}, ${range.from} to ${range.to}`
    : Object.entries(options)
        .map(([option, words]) => `"${option}" = ${words}`)
        .join("; ");
  return `"${id}": ${question} ${answers}`;
}

/** The examples are made of the meeting's own terms, from which a small model learns their ids. */
function listExamples(room: Room, other: string): ReaderGuide<{ does: Item[] }>["examples"] {
  const { topics } = room.setting;
  const pick = (at: number, share: number): { words: string; bare: string; term: Record<string, string | number> } => {
    const topic = topics[at % topics.length] as Topic;
    const options = listOptions(topic);
    const term = { topic: topic.id, option: options[Math.round(share * (options.length - 1))] ?? "" };
    const words = phrase(topics, term);
    const value = topic.range ? Number(term.option) : term.option;
    return { words, bare: topic.range ? term.option : words, term: { [topic.id]: value } };
  };
  const [low, middle, high] = [pick(0, 0.1), pick(0, 0.45), pick(0, 0.9)];
  const [second, secondHigh, third] = [pick(1, 0.1), pick(1, 0.8), pick(2, 0)];
  const examples: [typed: string, ...does: Item[]][] = [
    [`hows ${low.words} sound, with ${second.words}`, { want: low.term }, { want: second.term }],
    [`${high.words} is out of the question`, { against: high.term }],
    ["not bad at all, lets do it", "yes"],
    ["what happens to you if this falls thru", { ask: other }],
    [`${high.bare}? come on. ${middle.bare} at most`, { against: high.term }, { want: middle.term }],
    ["Agreed, so long as we get a report every month.", "yes", { if: "we get a report every month" }],
    ["We lost 15 people last year, times are hard for us too", "comment"],
    [`Ich gebe Ihnen ${secondHigh.words}, wenn ich ${low.words} bekomme.`, { want: secondHigh.term }, { if: low.term }],
    ["ha, in your dreams", "no"],
    [`oh well, ${middle.words} it is. Who decides on your side?`, { want: middle.term }, { ask: other }],
    ["Budge, or we go to the press.", "threaten"],
    [`Jamás aceptaremos ${secondHigh.words}`, { against: secondHigh.term }],
    [`id say yes with ${third.words}`, { if: third.term }],
    [`${low.words} plus you cover the insurance`, { want: low.term }, { if: "you cover the insurance" }],
    ["Vale, pero solo si empezamos en mayo", "yes", { if: "empezamos en mayo" }],
    ["here's a third way, let an outside expert set it", { new: "Let an outside expert set it" }],
    ["whats the most you can do for us", { ask: other }],
    [`I could sign if you made it ${second.words}`, { if: second.term }],
    [`${other}, just you and me for a minute`, { aside: other }],
    ["Die Lage ist für uns alle schwierig.", "comment"],
    [`you can have ${high.words} as long as we get ${secondHigh.words}`, { want: high.term }, { if: secondHigh.term }],
    ["meinetwegen", "yes"],
    [`${second.words} then. and when would you need an answer?`, { want: second.term }, { ask: other }],
    ["our rent alone eats half of what we earn", "comment"],
    ["wish I could, but that won't fly", "no"],
    ["if nothing changes we'll see you in court", "threaten"],
    ["you can count on us to send the figures every spring", "promise"],
    ["nobody's leaving, let me just check my notes", "comment"],
    ["Das lehne ich ab. Wieso eigentlich?", "no", { ask: other }],
  ];
  return examples.map(([typed, ...does]) => ({ moment: "", typed, reading: { does } }));
}

/** It holds only what is public, and stays the same through a run. */
export function buildGuide(room: Room, actor: string): ReaderGuide<{ does: Item[] }> {
  const others = listOthers(room, actor);
  return {
    instructions: [
      INSTRUCTIONS,
      `The terms:\n${room.setting.topics.map(describeTopic).join("\n")}`,
      `The speaker is ${actor}. The others: ${others.join(", ")}.`,
    ].join("\n\n"),
    examples: listExamples(room, others[0] ?? ""),
  };
}

/**
 * What has changed since the guide was written, and what "you" and "that" refer to. A small model is not shown what is on
 * the table, since it would copy those terms into the reading.
 */
export function describeMoment(room: Room, actor: string, isCapable: boolean): string {
  const trade = openTrade(room);
  const terms = trade ? [trade.give, trade.get] : room.round.topic === null ? listTerms(room.draft ?? {}) : [];
  const tabled = terms.map((term) => toWords(room.topics, term)).join(", ");
  const last = room.remarks.findLast((remark) => remark.move && remark.actor !== actor)?.actor;
  const added = room.topics.filter(({ options }, at) => options !== room.setting.topics[at]?.options);
  const talk = [
    ...room.remarks.slice(-REMARKS_SHOWN).map((each) => `${each.actor}: ${each.text}`),
    tabled ? `On the table: ${tabled}` : `Topic: ${room.round.topic ?? "the whole deal"}`,
  ];
  return [
    ...added.map(describeTopic),
    ...room.riders.flatMap(({ id, words, withdrawn }) => (withdrawn ? [] : `{"rider":"${id}"} = ${words}`)),
    ...(isCapable ? talk : last && room.setting.seats.length > 2 ? [`Last speaker: ${last}`] : []),
  ].join("\n");
}
