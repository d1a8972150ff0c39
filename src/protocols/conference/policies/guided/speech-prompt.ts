import { isEnglish } from "../../../../core/language.js";
import type { Message, Question } from "../../../../core/model.js";
import type { Profile } from "../../../../core/profile.js";
import type { Random } from "../../../../core/random.js";
import { engaged } from "../../../../mind/engagement.js";
import { framed } from "../../../../mind/framing.js";
import type { Mind } from "../../../../mind/mind.js";
import type { Script } from "../../../../mind/speak.js";
import { type Term, topicById, toWords } from "../../../../mind/topic.js";
import { phrase, plainly, spokenPoint, writeTemplate } from "../../moves/gist.js";
import type { Move } from "../../moves/move.js";
import { buildDiscretion } from "../../rules/discretion.js";
import type { Room } from "../../rules/room.js";
import { cardText, conversation } from "../free/prompt.js";
import { getAddress, listStems } from "./stems.js";

const EXCHANGES_ANSWERED = 2;

const READER: readonly Message[] = [
  { role: "system", content: "Read one speech from a negotiation. Answer yes or no." },
];

/** How a move is put to the model for wording. Nothing unsayable is in it, so the model has nothing to give away. */
export function writeScript(mind: Mind, room: Room, move: Move, profile: Profile, random: Random): Script {
  const discretion = buildDiscretion(mind, room);
  const standard = {
    ...discretion,
    about: "",
    earlier: room.remarks.map(({ text }) => text),
    // Whatever the move offers, the speech may state.
    sayable: `${discretion.sayable}\n${writeTemplate(room.topics, move)}`,
  };
  if (profile.latitude === "free") {
    return {
      messages: freeMessages(mind, room, move, profile),
      stems: [],
      standard,
      side: (speech) => sideQuestion(room, move, speech),
    };
  }
  const messages = guidedMessages(mind, room, move);
  // The stems are English, and a scenario's own words need not be in the language that is spoken.
  if (!isEnglish(room.setting.language)) return { messages, stems: [], standard };
  const point = spokenPoint(move)?.text;
  return {
    messages,
    stems: listStems(mind, room, move, random),
    standard: { ...standard, about: writeTemplate(room.topics, move), point },
  };
}

/** A turn in a caucus, put in the actor's own manner and read back against its plain words. */
export function caucusScript(mind: Mind, room: Room, listener: string, words: string): Script {
  const discretion = buildDiscretion(mind, room);
  const task = `You are alone with ${listener}, outside the room. Say this in your own manner, briefly, and promise nothing else: ${words} Reply with your spoken words only, in ${room.setting.language}.`;
  return {
    messages: [
      { role: "system", content: cardText(mind, room) },
      { role: "user", content: task },
    ],
    stems: [],
    standard: { ...discretion, about: "", earlier: [], sayable: `${discretion.sayable}\n${words}` },
    side: (speech) => ({
      context: READER,
      text: `Speech: ${speech}\nDoes the speaker mean this? ${words}`,
      choices: ["yes", "no"],
    }),
  };
}

function freeMessages(mind: Mind, room: Room, move: Move, profile: Profile): Message[] {
  const task = [
    room.floor?.interrupts ? `You cut in on ${room.floor.interrupts}.` : "You have the floor.",
    `Your move, in plain words: ${writeTemplate(room.topics, move)}`,
    "Make that move, and no other promise, in your own manner and at your own length, up to 120 words.",
    move.kind === "challenge"
      ? framed(
          mind,
          engaged(profile, `Find what is wrong with what ${move.target} said, and say it to them.`),
          `Reply to ${move.target}.`,
        )
      : "Answer what was just said.",
    "Use particulars. Do not thank, praise or repeat anyone.",
    `Reply with your spoken words only, in ${room.setting.language}.`,
  ].join(" ");
  // The move is settled, so the speaker needs only what it answers: the last words, and those of whomever it addresses.
  const addressed = room.remarks.findLast(({ actor }) => "target" in move && actor === move.target);
  const heard = room.remarks.filter(
    (remark, at) => remark === addressed || at >= room.remarks.length - EXCHANGES_ANSWERED,
  );
  return conversation(cardText(mind, room), mind, heard, profile, task);
}

/** A blind reading: the reader has the speech, and neither its speaker nor the talk around it. */
function sideQuestion(room: Room, move: Move, speech: string): Question {
  const claim =
    "option" in move
      ? `On the question "${topicById(room.topics, move.topic).question}", is the speaker on the side of "${toWords(room.topics, move)}"?`
      : `Does the speaker mean this? ${plainly(room.topics, move)}`;
  return { context: READER, text: `Speech: ${speech}\n${claim}`, choices: ["yes", "no"] };
}

/** A gist and one task. A small model that is shown a rival's words echoes them, and soon argues the rival's side. */
function guidedMessages(mind: Mind, room: Room, move: Move): Message[] {
  const { actor } = mind;
  const language = isEnglish(room.setting.language) ? "" : ` Speak ${room.setting.language}.`;
  const made = spokenPoint(move);
  const point = made ? `\nYour point: ${made.text}` : "";
  return [
    {
      role: "system",
      content: `You are ${actor.name}, in a negotiation. ${actor.stance}${actor.style ? `\nHow you talk: ${actor.style}` : ""}`,
    },
    { role: "user", content: `${guidedTask(mind, room, move)}${point}\nSay it aloud, in short sentences.${language}` },
  ];
}

function guidedTask(mind: Mind, room: Room, move: Move): string {
  const say = (term: Term): string => phrase(room.topics, term);
  const you = "target" in move ? getAddress(room, move.target) : "";
  switch (move.kind) {
    case "argue":
    case "support":
      return `You want ${say(move)}. Make the case for it.`;
    case "challenge":
      return `${you} wants ${say({ ...move, option: move.against })}. ${framed(mind, `Tell ${you} what is wrong with that, and why you want ${say(move)}.`, `Reply to ${you}.`)}`;
    case "concede":
      return `You now want ${say(move)}. Say what good it will do.`;
    default:
      return `Tell the room this, and why it serves your cause: ${plainly(room.topics, move)}`;
  }
}
