import { isEnglish } from "../../../../core/language.js";
import type { Message, Question } from "../../../../core/model.js";
import { getHeldOption } from "../../../../mind/belief.js";
import { teach } from "../../../../mind/lesson.js";
import type { Mind } from "../../../../mind/mind.js";
import type { Script } from "../../../../mind/speak.js";
import { asSentence, contentWords, overlap, splitSentences } from "../../../../mind/text.js";
import { topicById } from "../../../../mind/topic.js";
import { writeBriefly } from "../../../../mind/writers.js";
import type { ConcedeMove } from "../../moves/concede.js";
import type { Move } from "../../moves/index.js";
import { listed, phrase } from "../../moves/phrase.js";
import { sayPlainly, writeTemplate } from "../../moves/words.js";
import { buildDiscretion } from "../../rules/discretion.js";
import { listBackers, type Room } from "../../rules/room.js";
import { type Cue, findCue } from "./cue.js";
import { EXAMPLE_NAMES, RESPONSES } from "./response-lessons.js";
import { STATEMENT, type StatementOrder } from "./statement-lesson.js";

const READER: readonly Message[] = [
  { role: "system", content: "Read one speech from a negotiation, and answer in a word or two." },
];

/** How a move is put to the model for wording. Nothing unsayable is in it, so the model has nothing to give away. */
export function writeScript(mind: Mind, room: Room, move: Move): Script {
  const topic = "option" in move ? topicById(room.topics, move.topic) : undefined;
  const made = move.kind !== "concede" && "point" in move && move.point ? asSentence(move.point.text) : undefined;
  const point = move.kind === "concede" ? explainConcession(mind, room, move) : made;
  const cue = findCue(mind, room, move);
  const order = { question: topic?.range && topic.question, point, aim: writeAim(room, move, cue) };
  const script = buildScript(mind, room, order, writeTemplate(room.topics, move), cue);
  return {
    ...script,
    standard: {
      ...script.standard,
      // A bargain, or a speech with no point to make, is bound to sound like one that had a like aim.
      earlier: room.remarks.map(({ text }) => text).filter((text) => (made && topic) || !sharesWords(order.aim, text)),
      mentions: listTermsToMention(room, move),
    },
    side: findSideQuestion(room, move, order.aim),
  };
}

function sharesWords(aim: string, text: string): boolean {
  return overlap(contentWords(aim), contentWords(text)) >= 0.5;
}

/** For set words in a private talk. */
export function writePrivateScript(mind: Mind, room: Room, words: string): Script {
  return buildScript(mind, room, { aim: words }, words);
}

/** The speech may state whatever the `plain` words do. */
function buildScript(mind: Mind, room: Room, order: StatementOrder, plain: string, cue?: Cue): Script {
  const discretion = buildDiscretion(mind, room);
  const { language } = room.setting;
  // A style goes on to list its devices, such as images or big numbers, and a small model would invent some.
  const [manner] = splitSentences(mind.actor.style ?? "");
  const told = [order.question, order.point, order.aim].join("\n");
  return {
    messages: teach(STATEMENT, { ...order, manner }, language),
    write: writeBriefly({
      response: cue && teach(RESPONSES[cue.way], cue, language),
      // With no manner to show, the second try keeps closer to the order.
      retry: teach(STATEMENT, order, language),
    }),
    language,
    untranslated: order.aim,
    standard: {
      ...{ ...discretion, earlier: [], sayable: `${discretion.sayable}\n${plain}` },
      given: { order: told, heard: [plain, cue?.actor, cue?.text].join("\n"), strangers: EXAMPLE_NAMES },
    },
  };
}

/** Whom the move addresses is left out if the response has named them. A small model keeps to its aim's words, so those vary by turn. */
function writeAim({ topics, turns }: Room, move: Move, cue: Cue | undefined): string {
  if ("target" in move && cue?.actor !== move.target) return sayPlainly(topics, move);
  const oneOf = (...aims: string[]): string => aims[turns % aims.length] ?? "";
  if (move.kind === "argue" || move.kind === "support") {
    const own = phrase(topics, move);
    return oneOf(
      `I am for ${own}.`,
      `My choice is ${own}.`,
      `We need ${own}.`,
      `I stand by ${own}.`,
      `I ask for ${own}.`,
    );
  }
  if (move.kind === "challenge") {
    const [own, other] = [move.option, move.against].map((option) => phrase(topics, { ...move, option }));
    return oneOf(
      `I want ${own}, not ${other}.`,
      `I reject ${other}, and ask for ${own}.`,
      `We need ${own}, not ${other}.`,
      `I say no to ${other}, and yes to ${own}.`,
    );
  }
  if (move.kind !== "trade") return sayPlainly(topics, move);
  return `I will back ${phrase(topics, move.give)} if you back ${phrase(topics, move.get)}.`;
}

/** Nobody gives a position up without saying why. A point that persuaded is named in the response; any other reason is code's. */
function explainConcession(mind: Mind, room: Room, move: ConcedeMove): string | undefined {
  if (move.point) return undefined;
  const topic = topicById(room.topics, move.topic);
  if (topic.range) return "I move to close the gap, and I expect the same in return.";
  if (getHeldOption(mind, topic) === move.option) return "On reflection, this serves my own aims better.";
  return `I have not changed my view, but I cannot get past ${listed(listBackers(room, move))}, and I came for a deal.`;
}

/** A bargain must be spoken with its terms. Their words are known only if the scenario's are the ones that are spoken. */
function listTermsToMention({ topics, setting }: Room, move: Move): string[] {
  if (!isEnglish(setting.language)) return [];
  const terms =
    move.kind === "trade" || move.kind === "accept" ? [move.give, move.get] : move.kind === "offer" ? move.changes : [];
  return terms.map((term) => phrase(topics, term));
}

function dropLink(sentence: string): string {
  return sentence.toLowerCase().replace(/^so,? /, "");
}

/**
 * A blind reader chooses between the move's side and its opposite; asked whether a speech means its move, it only guesses.
 * It reads the end, where the aim is stated, and is not needed where that is in the aim's own words.
 */
function findSideQuestion(room: Room, move: Move, aim: string): Script["side"] {
  const read =
    (question: string, ...choices: string[]) =>
    (speech: string): Question | undefined => {
      const end = splitSentences(speech).slice(-splitSentences(aim).length).join(" ");
      return dropLink(end) === dropLink(aim)
        ? undefined
        : { context: READER, text: `Speech: ${end}\n${question}`, choices };
    };
  const answer = "Does the speaker accept or refuse?";
  if (move.kind === "accept" || move.kind === "endorse") return read(answer, "accept", "refuse");
  if (move.kind === "decline") return read(answer, "refuse", "accept");
  if (!("option" in move)) return undefined;
  const rival = move.kind === "challenge" ? move.against : move.kind === "concede" ? move.from : undefined;
  const own = phrase(room.topics, move);
  if (rival === undefined) return read(`Is the speaker for or against ${own}?`, "for", "against");
  const other = phrase(room.topics, { ...move, option: rival });
  return read(`Which does the speaker now want: ${own}, or ${other}?`, own, other);
}
