import type { ActContext } from "../../../../core/protocol.js";
import { type Script, speak } from "../../../../mind/speak.js";
import type { SpeechWriter } from "../../../../mind/writers.js";
import { decideChairMove } from "../../rules/chair.js";
import { writeChairWords } from "../../rules/chair-words.js";
import type { ConferenceEvent } from "../../rules/events.js";
import type { Room } from "../../rules/room.js";
import type { Conference } from "../../rules/state.js";
import type { Judgement } from "./judgement.js";

const LONGEST_IN_SENTENCES = 6;

/** Code chooses the chair's move and writes its words. A model at most rewords them. */
export async function chairMeeting(
  judgement: Judgement,
  view: Conference,
  context: ActContext,
): Promise<ConferenceEvent[]> {
  const { room } = view;
  const actor = room.setting.chair.name;
  const move = decideChairMove(view, context.random);
  const words = writeChairWords(room, move);
  const write = words === "" ? null : judgement.pickRewriter(room, LONGEST_IN_SENTENCES);
  const { events, text, wording } = await speak(
    actor,
    words,
    context,
    () => write && writeChairScript(room, words, write),
  );
  return [...events, { type: "chaired", audience: "all", actor, move, text, wording }];
}

/** Asks a model to put the chair's words in the chair's own manner, and reads the result back for invented agreement. */
function writeChairScript(room: Room, words: string, write: SpeechWriter): Script {
  const { chair, title, language } = room.setting;
  return {
    messages: [
      {
        role: "system",
        content: `You are ${chair.name}, who chairs "${title}". You have no stake, take no side, and never claim an agreement that was not reached.${chair.style ? ` Your manner: ${chair.style}` : ""} Reply with your spoken words only, in ${language}.`,
      },
      {
        role: "user",
        content: `Say this to the room in your own words, briefly. Keep every name, term and count, and add none.\n\n${words}`,
      },
    ],
    write,
    standard: { about: "", earlier: [], unsayable: [], sayable: words },
    side: (speech) => ({
      context: [{ role: "system", content: "Compare a chair's speech with the record. Answer yes or no." }],
      text: `Record: ${words}\nSpeech: ${speech}\nDoes the speech say what the record says, and claim no further agreement?`,
      choices: ["yes", "no"],
    }),
    mustBeRead: true,
  };
}
