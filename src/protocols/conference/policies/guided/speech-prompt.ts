import { isEnglish } from "../../../../core/language.js";
import type { Message } from "../../../../core/model.js";
import type { Profile } from "../../../../core/profile.js";
import type { Random } from "../../../../core/random.js";
import type { Standard } from "../../../../mind/check.js";
import { frameTask } from "../../../../mind/framing.js";
import type { Mind } from "../../../../mind/mind.js";
import type { Script } from "../../../../mind/speak.js";
import type { Term } from "../../../../mind/topic.js";
import { writeFromStems } from "../../../../mind/writers.js";
import type { Move } from "../../moves/index.js";
import { phrase } from "../../moves/phrase.js";
import { findSpokenPoint, sayPlainly, writeTemplate } from "../../moves/words.js";
import { buildDiscretion } from "../../rules/discretion.js";
import type { Room } from "../../rules/room.js";
import { getAddress, listStems } from "./stems.js";

export const READER: readonly Message[] = [
  { role: "system", content: "Read one speech from a negotiation. Answer yes or no." },
];

/** What a speech on a move is checked against. */
export function buildStandard(mind: Mind, room: Room, move: Move): Standard {
  const discretion = buildDiscretion(mind, room);
  return {
    ...discretion,
    about: "",
    earlier: room.remarks.map(({ text }) => text),
    // Whatever the move offers, the speech may state.
    sayable: `${discretion.sayable}\n${writeTemplate(room.topics, move)}`,
  };
}

/** How a move is put to the model for wording. Nothing unsayable is in it, so the model has nothing to give away. */
export function writeScript(mind: Mind, room: Room, move: Move, _: Profile, random: Random): Script {
  const standard = buildStandard(mind, room, move);
  const messages = writeMessages(mind, room, move);
  // The stems are English, and a scenario's own words need not be in the language that is spoken.
  if (!isEnglish(room.setting.language)) return { messages, write: writeFromStems([]), standard };
  return {
    messages,
    write: writeFromStems(listStems(mind, room, move, random)),
    standard: { ...standard, about: writeTemplate(room.topics, move), point: findSpokenPoint(move)?.text },
  };
}

/** A gist and one task. A small model that is shown a rival's words echoes them, and soon argues the rival's side. */
function writeMessages(mind: Mind, room: Room, move: Move): Message[] {
  const { actor } = mind;
  const language = isEnglish(room.setting.language) ? "" : ` Speak ${room.setting.language}.`;
  const made = findSpokenPoint(move);
  const point = made ? `\nYour point: ${made.text}` : "";
  return [
    {
      role: "system",
      content: `You are ${actor.name}, in a negotiation. ${actor.stance}${actor.style ? `\nHow you talk: ${actor.style}` : ""}`,
    },
    { role: "user", content: `${writeTask(mind, room, move)}${point}\nSay it aloud, in short sentences.${language}` },
  ];
}

function writeTask(mind: Mind, room: Room, move: Move): string {
  const say = (term: Term): string => phrase(room.topics, term);
  const you = "target" in move ? getAddress(room, move.target) : "";
  switch (move.kind) {
    case "argue":
    case "support":
      return `You want ${say(move)}. Make the case for it.`;
    case "challenge":
      return `${you} wants ${say({ ...move, option: move.against })}. ${frameTask(mind, `Tell ${you} what is wrong with that, and why you want ${say(move)}.`, `Reply to ${you}.`)}`;
    case "concede":
      return `You now want ${say(move)}. Say what good it will do.`;
    default:
      return `Tell the room this, and why it serves your cause: ${sayPlainly(room.topics, move)}`;
  }
}
