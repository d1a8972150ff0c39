import { isEnglish } from "../../../../core/language.js";
import type { Question } from "../../../../core/model.js";
import type { ActContext } from "../../../../core/protocol.js";
import { type Script, speak } from "../../../../mind/speak.js";
import { writeBriefly } from "../../../../mind/writers.js";
import type { ChairMove } from "../../moves/move.js";
import { decideChairMove } from "../../rules/chair.js";
import { writeChairWords } from "../../rules/chair-words.js";
import type { ConferenceEvent } from "../../rules/events.js";
import type { Room } from "../../rules/room.js";
import type { Conference } from "../../rules/state.js";

const LONGEST_IN_SENTENCES = 6;

/** The moves that state terms or a result. The others only ask, and are not worth reading back. */
const RECORDS: ReadonlySet<ChairMove["kind"]> = new Set(["summarise", "draft", "put", "close"]);

/** Code chooses the chair's move and reads its names, terms and counts from the room. The model puts them into words. */
export async function chairMeeting(view: Conference, context: ActContext): Promise<ConferenceEvent[]> {
  const { room } = view;
  const actor = room.setting.chair.name;
  const move = decideChairMove(view, context.random);
  const words = writeChairWords(room, move);
  const { events, text, wording } = await speak(actor, words, context, () =>
    words === "" ? null : writeChairScript(room, move, words),
  );
  return [...events, { type: "chaired", audience: "all", actor, move, text, wording }];
}

/** Asks for the record in the chair's own manner, and reads the result back for invented agreement. */
function writeChairScript(room: Room, move: ChairMove, words: string): Script {
  const { chair, title, language } = room.setting;
  const tongue = isEnglish(language) ? "" : ` Speak only ${language}.`;
  const card = [
    `You are ${chair.name}, who chairs "${title}". You take no side, and never claim an agreement that was not reached.`,
    ...(chair.style ? [`How you talk: ${chair.style}`] : []),
    `You are handed a note. Say it aloud to the room in your own words, as briefly as the note. Keep every name, term and count, and add nothing.${tongue}`,
  ];
  return {
    messages: [
      { role: "system", content: card.join("\n") },
      { role: "user", content: `Note: ${words}\nYour spoken words only.${tongue}` },
    ],
    write: writeBriefly({ sentences: LONGEST_IN_SENTENCES, temperature: 0.3 }),
    language,
    standard: { about: "", earlier: [], unsayable: [], sayable: words },
    ...(RECORDS.has(move.kind) && { side: (speech: string) => askFaithful(words, speech), mustBeRead: true }),
  };
}

function askFaithful(words: string, speech: string): Question {
  return {
    context: [{ role: "system", content: "Compare a chair's speech with the record. Answer yes or no." }],
    text: `Record: ${words}\nSpeech: ${speech}\nDoes the speech say what the record says, and claim no further agreement?`,
    choices: ["yes", "no"],
  };
}
