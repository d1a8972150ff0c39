import { isEnglish } from "../../../../core/language.js";
import type { Message, Question } from "../../../../core/model.js";
import type { ActContext } from "../../../../core/protocol.js";
import { type Script, speak } from "../../../../mind/speak.js";
import { splitSentences } from "../../../../mind/text.js";
import { writeBriefly } from "../../../../mind/writers.js";
import type { ChairMove } from "../../moves/move.js";
import { decideChairMove } from "../../rules/chair.js";
import { writeChairWords } from "../../rules/chair-words.js";
import type { ConferenceEvent } from "../../rules/events.js";
import type { Room } from "../../rules/room.js";
import type { Conference } from "../../rules/state.js";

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

/** Asked to speak from a note, a small model answers the note's questions. It can reword a line that it has seen reworded. */
const EXAMPLES: readonly Message[] = [
  [
    "The next question. When do we sow? Farm and Mill are for April. Bank is for May.",
    "Let us turn to the next question: when do we sow? Farm and Mill are for April, and Bank is for May.",
  ],
  [
    "We have not settled this question. Farm is for a late harvest. Mill and Bank are for locked barns.",
    "That question is still open. Farm is for a late harvest, while Mill and Bank are for locked barns.",
  ],
  [
    "Nobody has moved. Consider a trade against this: Who pays for the seed?",
    "We are going in circles. Perhaps you can trade this against another question: who pays for the seed?",
  ],
].flatMap(([line = "", spoken = ""]): Message[] => [
  { role: "user", content: `Line: ${line}` },
  { role: "assistant", content: spoken },
]);

/** Asks for the record in the chair's own manner, and reads the result back for invented agreement. */
function writeChairScript(room: Room, move: ChairMove, words: string): Script {
  const { chair, title, language, seats } = room.setting;
  const task = isEnglish(language) ? "Reword" : `Translate into ${language}`;
  const card = [
    `${task} each line as ${chair.name} would say it in the chair of the meeting "${title}".`,
    ...(chair.style ? [`The chair's manner: ${chair.style}`] : []),
    "Keep every name, term, count and question, and who is for what. Answer no question, add nothing, and reply with the line only.",
  ];
  return {
    messages: [
      { role: "system", content: card.join("\n") },
      ...(isEnglish(language) ? EXAMPLES : []),
      { role: "user", content: `${isEnglish(language) ? "Line" : task}: ${words}` },
    ],
    write: writeBriefly({ sentences: splitSentences(words).length + 1 }),
    language,
    standard: {
      earlier: [],
      unsayable: [],
      sayable: words,
      mentions: seats.map(({ name }) => name).filter((name) => words.includes(name)),
    },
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
