import { isEnglish } from "../../../../core/language.js";
import type { Message, Question } from "../../../../core/model.js";
import { getHeldOption } from "../../../../mind/belief.js";
import { frameTask } from "../../../../mind/framing.js";
import type { Mind } from "../../../../mind/mind.js";
import type { Script } from "../../../../mind/speak.js";
import { asSentence, splitSentences } from "../../../../mind/text.js";
import { type Term, topicById } from "../../../../mind/topic.js";
import { writeBriefly } from "../../../../mind/writers.js";
import type { ConcedeMove } from "../../moves/concede.js";
import type { Move } from "../../moves/index.js";
import { listed, phrase } from "../../moves/phrase.js";
import { findSpokenPoint, sayPlainly, writeTemplate } from "../../moves/words.js";
import { buildDiscretion } from "../../rules/discretion.js";
import { type HeardRemark, listBackers, type Room } from "../../rules/room.js";

/** Of a longer speech, the next speaker is shown the end, where a question or a demand usually stands. */
const MOST_CHARACTERS_HEARD = 600;

const READER: readonly Message[] = [
  { role: "system", content: "Read one speech from a negotiation, and answer in a word or two." },
];

/** How a move is put to the model for wording. Nothing unsayable is in it, so the model has nothing to give away. */
export function writeScript(mind: Mind, room: Room, move: Move): Script {
  const heard = findRemarkToAnswer(mind, room, move);
  const point = findSpokenPoint(move);
  const task = writeTask(mind, room, move) + (point ? `\nYour evidence: ${asSentence(point.text)}` : "");
  const script = writePlainScript(mind, room, task, writeTemplate(room.topics, move));
  return {
    ...script,
    messages: heard ? writeMessages(mind, room, `${quote(heard)}
${task}
${askToAnswer(mind, room, heard)}`) : script.messages,
    // A speaker who was carried away by another's words tries again without them.
    write: writeBriefly({ retry: script.messages }),
    standard: { ...script.standard, earlier: room.remarks.map(({ text }) => text) },
    side: (speech) => askSide(room, move, speech),
  };
}

/** A script for one task, whose speech must mean the `plain` words. */
export function writePlainScript(mind: Mind, room: Room, task: string, plain: string): Script {
  const discretion = buildDiscretion(mind, room);
  return {
    messages: writeMessages(mind, room, task),
    write: writeBriefly(),
    language: room.setting.language,
    // Whatever the move offers, the speech may state.
    standard: { ...discretion, about: "", earlier: [], sayable: `${discretion.sayable}\n${plain}` },
    side: (speech) => askMeaning(plain, speech),
  };
}

function writeMessages({ actor }: Mind, { setting }: Room, task: string): Message[] {
  const card = [
    `You are ${actor.name}, speaking aloud at a negotiation: "${setting.title}".`,
    `Your stance: ${actor.stance}`,
    ...(actor.style ? [`How you talk: ${actor.style}`] : []),
    "Reply with your spoken words only, in character: one paragraph of two or three short sentences. Give your evidence with its details, and invent none.",
  ];
  const language = isEnglish(setting.language) ? "" : ` Speak only ${setting.language}.`;
  return [
    { role: "system", content: card.join("\n") + language },
    { role: "user", content: `${task}\nAt most 45 words.${language}` },
  ];
}

/** A question that waits for the actor, or else the speech of the one whom it addresses, or else the last on this topic. */
function findRemarkToAnswer({ actor }: Mind, room: Room, move: Move): HeardRemark | undefined {
  const speaker = findAsker(room, actor.name) ?? ("target" in move ? move.target : undefined);
  if (speaker !== undefined) return room.remarks.findLast((remark) => remark.actor === speaker);
  if (move.kind === "concede" && move.persuader) return undefined;
  const last = room.remarks.at(-1);
  return last?.move && last.actor !== actor.name ? last : undefined;
}

function findAsker(room: Room, actor: string): string | undefined {
  return room.questions.findLast(({ target }) => target === actor)?.actor;
}

function quote({ actor, text }: HeardRemark): string {
  const kept = splitSentences(text).reduceRight((end, sentence) =>
    end.length + sentence.length < MOST_CHARACTERS_HEARD ? `${sentence} ${end}` : end,
  );
  return `${actor} has said: "${kept.slice(-MOST_CHARACTERS_HEARD)}"`;
}

function askToAnswer({ actor }: Mind, room: Room, heard: HeardRemark): string {
  return findAsker(room, actor.name) === heard.actor
    ? `First answer ${heard.actor}'s question, from what you know.`
    : `Speak to ${heard.actor} directly, and name the detail that you answer.`;
}

function writeTask(mind: Mind, room: Room, move: Move): string {
  const say = (term: Term): string => phrase(room.topics, term);
  const question = (topic: string): string => `The question: ${topicById(room.topics, topic).question}\n`;
  switch (move.kind) {
    case "argue":
      return `${question(move.topic)}You want ${say(move)}. Make the case for it.`;
    case "support":
      return `Like ${move.target}, you want ${say(move)}. Add your own reason.`;
    case "challenge": {
      const theirs = say({ ...move, option: move.against });
      const task = frameTask(
        mind,
        "Say where that goes wrong.",
        "Reply.",
      );
      return `${move.target} wants ${theirs}. ${task} End by asking for ${say(move)}.`;
    }
    case "concede":
      return `Tell the room that you give up ${say({ ...move, option: move.from })} and now back ${say(move)}. ${explainConcession(mind, room, move)}`;
    default:
      return `Say this in your own way, keeping its terms, and give your reason: "${sayPlainly(room.topics, move)}"`;
  }
}

/** Nobody gives a position up without saying why. The reason is the one that code had, as far as it may be said. */
function explainConcession(mind: Mind, room: Room, move: ConcedeMove): string {
  const topic = topicById(room.topics, move.topic);
  if (move.persuader && move.point)
    return `Say what persuaded you. It was ${move.persuader}'s point: ${asSentence(move.point.text)}`;
  if (move.point) return "Say that the news has changed your mind.";
  if (topic.range) return "Say that you move to close the gap, and expect the same in return.";
  if (getHeldOption(mind, topic) === move.option) return "Say that you have thought again about what serves your aims.";
  const backers = listed(listBackers(room, move));
  return `Say why: ${backers} will not move, and a deal matters more to you than this one question.`;
}

/** A blind reader chooses between the move's side and its opposite, which tells more than a yes or a no. */
function askSide(room: Room, move: Move, speech: string): Question {
  const read = (question: string, choices: readonly string[]): Question => ({
    context: READER,
    text: `Speech: ${speech}\n${question}`,
    choices,
  });
  if (move.kind === "accept" || move.kind === "endorse")
    return read("Does the speaker accept or refuse?", ["accept", "refuse"]);
  if (move.kind === "decline") return read("Does the speaker accept or refuse?", ["refuse", "accept"]);
  if (!("option" in move)) return askMeaning(sayPlainly(room.topics, move), speech);
  return read(`Is the speaker now for or against ${phrase(room.topics, move)}?`, ["for", "against"]);
}

function askMeaning(plain: string, speech: string): Question {
  return { context: READER, text: `Speech: ${speech}\nDoes the speaker mean this? ${plain}`, choices: ["yes", "no"] };
}
