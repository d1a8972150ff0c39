import type { Message, Question } from "../../../../core/model.js";
import type { Profile } from "../../../../core/profile.js";
import { engaged } from "../../../../mind/engagement.js";
import { framed } from "../../../../mind/framing.js";
import type { Mind } from "../../../../mind/mind.js";
import type { Script } from "../../../../mind/speak.js";
import { topicById, toWords } from "../../../../mind/topic.js";
import { writeFreely } from "../../../../mind/writers.js";
import type { Move } from "../../moves/index.js";
import { plainly, writeTemplate } from "../../moves/words.js";
import type { Room } from "../../rules/room.js";
import { cardText } from "../card.js";
import { buildStandard, READER } from "../guided/speech-prompt.js";
import { conversation } from "./prompt.js";

const EXCHANGES_ANSWERED = 2;

export function writeFreeScript(mind: Mind, room: Room, move: Move, profile: Profile): Script {
  return {
    messages: freeMessages(mind, room, move, profile),
    write: writeFreely,
    standard: buildStandard(mind, room, move),
    side: (speech) => sideQuestion(room, move, speech),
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
