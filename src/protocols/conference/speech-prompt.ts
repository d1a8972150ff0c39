import type { Message, Question } from "../../core/model.js";
import type { Profile } from "../../core/profile.js";
import type { Random } from "../../core/random.js";
import type { Memory } from "../../mind/memory.js";
import type { Mind } from "../../mind/mind.js";
import type { Script } from "../../mind/speak.js";
import { topicById, wordsOf } from "../../mind/topic.js";
import { cardText, conversation } from "./free-prompt.js";
import { plainly, templateOf } from "./gist.js";
import type { Move } from "./move.js";
import type { Room } from "./room.js";
import { inEnglish, stemsFor } from "./stems.js";

/** Everything that an actor may freely say: what is public, its card, and its concerns. */
export function sayableBy({ actor, concerns, memories }: Mind, room: Room): string {
  return [
    room.setting.situation,
    ...room.setting.seats.map(({ name }) => name),
    ...room.topics.flatMap((topic) => [topic.question, ...Object.values(topic.options)]),
    actor.stance,
    ...(actor.statements ?? []).map(({ text }) => text),
    ...concerns.map(({ text }) => text),
    ...memories.flatMap(({ point, confidential }) => (point && !confidential ? [point.text] : [])),
  ].join(" ");
}

/** How a move is put to the model for wording. Nothing unsayable is in it, so the model has nothing to give away. */
export function scriptFor(
  mind: Mind,
  room: Room,
  move: Move,
  recalled: readonly Memory[],
  profile: Profile,
  random: Random,
): Script {
  const standard = {
    about: "",
    earlier: room.remarks.map(({ text }) => text),
    unsayable: mind.unsayable,
    sayable: sayableBy(mind, room),
  };
  if (profile.latitude === "free") {
    return {
      messages: freeMessages(mind, room, move, profile),
      stems: [],
      standard,
      side: (speech) => sideQuestion(room, move, speech),
    };
  }
  const english = inEnglish(room);
  return {
    messages: guidedMessages(mind, room, move, recalled),
    stems: english ? stemsFor(mind, room, move, random) : [],
    standard: { ...standard, about: english ? `${templateOf(room.topics, move)} ${mind.actor.stance}` : "" },
  };
}

function freeMessages(mind: Mind, room: Room, move: Move, profile: Profile): Message[] {
  const task = [
    room.floor?.interrupts ? `You cut in on ${room.floor.interrupts}.` : "You have the floor.",
    `Your move, in plain words: ${templateOf(room.topics, move)}`,
    "Make that move, and no other promise, in your own manner and at your own length, up to 120 words.",
    move.kind === "challenge"
      ? `Find what is wrong with what ${move.target} said, and say it to them.`
      : "Answer what was just said.",
    "Use particulars. Do not thank, praise or repeat anyone.",
    `Reply with your spoken words only, in ${room.setting.language}.`,
  ].join(" ");
  return conversation(cardText(mind, room), mind, room, profile, task);
}

/** A blind reading: the reader has the speech, and neither its speaker nor the talk around it. */
function sideQuestion(room: Room, move: Move, speech: string): Question {
  const context: Message[] = [{ role: "system", content: "Read one speech from a negotiation. Answer yes or no." }];
  const claim =
    "option" in move
      ? `On the question "${topicById(room.topics, move.topic).question}", is the speaker on the side of "${wordsOf(room.topics, move)}"?`
      : `Does the speaker mean this? ${plainly(room.topics, move)}`;
  return { context, text: `Speech: ${speech}\n${claim}`, choices: ["yes", "no"] };
}

function guidedMessages(mind: Mind, room: Room, move: Move, _recalled: readonly Memory[]): Message[] {
  const { name, stance, style } = mind.actor;
  return [
    {
      role: "system",
      content: `You are ${name}, speaking in a debate. ${stance}${style ? ` Your manner: ${style}` : ""}`,
    },
    {
      role: "user",
      content: `Say this in two sentences, in ${room.setting.language}: ${templateOf(room.topics, move)}`,
    },
  ];
}
