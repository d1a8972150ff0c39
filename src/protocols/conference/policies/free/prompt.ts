import type { Message, Question } from "../../../../core/model.js";
import type { Profile } from "../../../../core/profile.js";
import { estimateTokens } from "../../../../core/usage.js";
import type { Candidate } from "../../../../mind/choose.js";
import { framed } from "../../../../mind/framing.js";
import { computeWorth } from "../../../../mind/mandate.js";
import type { Memory } from "../../../../mind/memory.js";
import { type Mind, unvoiced } from "../../../../mind/mind.js";
import { listOptions, type Term, thinned, topicById } from "../../../../mind/topic.js";
import type { Move } from "../../moves/index.js";
import { explainMoves } from "../../moves/lookup.js";
import { listTerms } from "../../moves/move.js";
import { listed, phrase } from "../../moves/phrase.js";
import { getStage, mayInvent, openTrade } from "../../moves/talks.js";
import { describeAction } from "../../moves/words.js";
import { findAlliances, findAlly } from "../../rules/alliances.js";
import { listLastAnswers } from "../../rules/answers.js";
import { type HeardRemark, listBackers, type Room, withOption } from "../../rules/room.js";
import { draftTime } from "../../rules/schedule.js";
import { briefText, cardText, figure, section } from "../card.js";
import { isProvoked } from "../guided/candidates.js";

/** Heard word for word when choosing. Earlier ones come as memories. */
const EXCHANGES_HEARD = 4;
const GISTS_BEFORE_A_VOTE = 6;

/** The last exchanges as real chat turns, within a quarter of the window, ending in the task. */
export function conversation(
  system: string,
  mind: Mind,
  exchanges: readonly HeardRemark[],
  profile: Profile,
  task: string,
): Message[] {
  let space = profile.window / 4;
  const heard = exchanges
    .toReversed()
    .filter(({ text }) => {
      space -= estimateTokens(text);
      return space >= 0;
    })
    .reverse()
    .map(
      ({ actor, text }): Message =>
        actor === mind.actor.name
          ? { role: "assistant", content: text }
          : { role: "user", content: `${actor}: ${text}` },
    );
  const opening: Message[] =
    heard[0]?.role === "assistant" ? [{ role: "user", content: "The meeting is under way." }] : [];
  const messages: Message[] = [{ role: "system", content: system }];
  for (const message of [...opening, ...heard, { role: "user", content: task } as const]) {
    const last = messages.at(-1);
    if (last?.role === message.role)
      messages[messages.length - 1] = { ...last, content: `${last.content}\n\n${message.content}` };
    else messages.push(message);
  }
  return messages;
}

function draftText(mind: Mind, room: Room): string {
  const draft = room.draft ?? {};
  const terms = listTerms(draft).map((term) => `${term.topic}: ${phrase(room.topics, term)}`);
  return `The ${room.setting.chair.absent ? "offer on the table" : "chair's draft"} is worth ${figure(computeWorth(mind.actor, draft))} to you. ${terms.join("; ")}.`;
}

function standing(mind: Mind, room: Room): string[] {
  const { topic: id, round } = room.round;
  if (id === null) {
    if (!room.draft) return ["Nothing is on the table yet, and you make the first offer."];
    const refusers = [...listLastAnswers(room, room.draft)].flatMap(([actor, { accepts }]) => (accepts ? [] : [actor]));
    const time = draftTime(room);
    const clock =
      time < 1
        ? `${Math.round(100 * time)}% of the time for packages is gone.`
        : "This is the last word before ratification.";
    return [
      `${clock} ${draftText(mind, room)} Refused by: ${listed(refusers) || "nobody"}.`,
      ...section(
        "Concerns that you have not yet voiced",
        room.topics.flatMap((topic) =>
          unvoiced(mind, topic.id)
            .slice(0, 2)
            .map(({ text }) => text),
        ),
      ),
    ];
  }
  const topic = topicById(room.topics, id);
  const backed = [...room.said.values()].map((positions) => positions[id]);
  const division = listOptions(thinned(topic, 2, backed)).map(
    (option) => `${option}: ${listed(listBackers(room, { topic: id, option })) || "nobody"}`,
  );
  return [
    ...section(`Round ${round} of at most ${room.setting.rounds} on ${id}. Who backs what`, division),
    ...section(
      "Concerns that you have not yet voiced",
      unvoiced(mind, id).map((point) => point.text),
    ),
  ];
}

/** A trade may be older than any memory by the time that its second topic comes up. */
function pledges(room: Room, name: string): string[] {
  return room.trades
    .filter(({ answer, actor, target }) => answer === "accept" && (actor === name || target === name))
    .map(
      ({ actor, target, give, get }) =>
        `You and ${actor === name ? target : actor} both back ${phrase(room.topics, give)} and ${phrase(room.topics, get)}.`,
    );
}

export function choicePrompt(
  mind: Mind,
  room: Room,
  recalled: readonly Memory[],
  advice: readonly Candidate<Move>[],
  profile: Profile,
): Message[] {
  const { name } = mind.actor;
  const trade = openTrade(room);
  const stage = getStage(room);
  const open = stage === "topic" && !room.topics.find(({ id }) => id === room.round.topic)?.closed;
  const inventive = stage === "draft" && mayInvent(room) && room.topics.some(({ closed }) => !closed);
  const best = [...advice].sort((a, b) => b.value - a.value).slice(0, 3);
  const task = [
    ...section(
      "Earlier",
      mind.summaries.map(({ text }) => text),
    ),
    ...section(
      "You remember",
      recalled.map(
        ({ gist, meaning, confidential }) =>
          `${gist}${meaning ? ` (You found it ${meaning}.)` : ""}${confidential ? " (Confidential.)" : ""}`,
      ),
    ),
    ...section("Trades that you have agreed", pledges(room, name)),
    ...section(
      "Private promises",
      findAlliances(room, name).map(
        (alliance) =>
          `You and ${findAlly(alliance, name)} hold out together for ${phrase(room.topics, alliance.term)}.`,
      ),
    ),
    ...standing(mind, room),
    ...section(
      "Moves that your adviser sees, which you are free to ignore",
      best.map(({ move, reason }) => `${describeAction(withOption(room.topics, move), name, move)} ${reason}`),
    ),
    [
      trade ? `${trade.actor} has offered you a trade.` : "You have the floor.",
      framed(
        mind,
        `Find what is wrong with ${trade ? "it before you decide" : "the case against your interests"}.`,
        "",
      ),
      isProvoked(room, name) ? "The chair has asked you to attack the leading option." : "",
      "Give ground for a fact or a price, never for a head count.",
      `List up to three different moves that you might make, each with its probability. Kinds: ${explainMoves(room, "prompt").join("; ")}.`,
      open ? "To propose an answer that nobody has listed, argue with its words in `newOption`." : "",
      inventive
        ? "To propose an answer that nobody has listed, argue with its topic in `option` and its words in `newOption`."
        : "",
      `\`point\` is the one claim that you would make aloud, in ${room.setting.language}: a concern of yours, or a new one. \`reason\` stays private. Leave unused fields empty.`,
    ]
      .filter(Boolean)
      .join(" "),
  ].join("\n\n");
  const system = `${cardText(mind, room)}\n\n${briefText(mind, room)}`;
  return conversation(system, mind, room.remarks.slice(-EXCHANGES_HEARD), profile, task);
}

/** Answered as sign or refuse. */
export function voteQuestion(mind: Mind, room: Room, advised: boolean): Question {
  const lately = mind.memories.slice(-GISTS_BEFORE_A_VOTE).map(({ gist }) => gist);
  const final = room.chairMove?.kind === "put" ? "This vote is final: if it fails, there is no deal. " : "";
  return {
    context: [{ role: "system", content: `${cardText(mind, room)}\n\n${briefText(mind, room)}` }],
    text: [
      ...section("Lately", lately),
      `${final}${draftText(mind, room)} Your adviser would ${advised ? "sign" : "hold out for more"}. Do you sign or refuse?`,
    ].join("\n\n"),
    choices: ["sign", "refuse"],
  };
}

/** Answered as promise or decline. */
export function allianceQuestion(mind: Mind, room: Room, term: Term, advised: boolean): Question {
  const [host, guest] = room.caucus?.members ?? [];
  const asking = host === mind.actor.name ? `you may offer ${guest} a promise` : `${host} asks you to promise`;
  return {
    context: [{ role: "system", content: `${cardText(mind, room)}\n\n${briefText(mind, room)}` }],
    text: `In private, ${asking} that you will both hold out for ${phrase(room.topics, term)}. Your adviser would ${advised ? "promise" : "keep your hands free"}. Do you promise or decline?`,
    choices: ["promise", "decline"],
  };
}
