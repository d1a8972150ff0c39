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

const STATEMENTS_SHOWN = 2;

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
    messages: heard
      ? writeMessages(
          mind,
          room,
          `${quote(heard)}
${task}
${askToAnswer(mind, room, heard)}`,
        )
      : script.messages,
    // A speaker who was carried away by another's words tries again without them.
    write: writeBriefly({ retry: script.messages }),
    standard: {
      ...script.standard,
      earlier: room.remarks.map(({ text }) => text),
      mentions: listTermsToMention(room, move),
    },
    side: findSideQuestion(room, move),
  };
}

/** A script for one task, whose speech may state whatever the `plain` words do. */
export function writePlainScript(mind: Mind, room: Room, task: string, plain: string): Script {
  const discretion = buildDiscretion(mind, room);
  return {
    messages: writeMessages(mind, room, task),
    write: writeBriefly(),
    language: room.setting.language,
    standard: { ...discretion, about: "", earlier: [], sayable: `${discretion.sayable}\n${plain}` },
  };
}

/** The actor's own words stand as its first turn, which sets the voice better than any description of it. */
function writeMessages({ actor }: Mind, { setting }: Room, task: string): Message[] {
  const language = isEnglish(setting.language) ? "" : ` Speak only ${setting.language}.`;
  const card = [
    `You play ${actor.name} at a negotiation: "${setting.title}".`,
    ...(actor.style ? [`How you talk: ${actor.style}`] : []),
    "Reply with your spoken words only, in character and in plain, vivid words. Keep the details of your evidence, and invent none.",
  ];
  const statements = (actor.statements ?? []).slice(0, STATEMENTS_SHOWN).map(({ text }) => text);
  return [
    { role: "system", content: card.join("\n") + language },
    { role: "user", content: "Tell the room where you stand." },
    { role: "assistant", content: [actor.stance, ...statements].join(" ") },
    { role: "user", content: `${task}\nTwo or three short sentences.${language}` },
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
    : `Speak to ${heard.actor}, and begin with a detail of what they said.`;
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
      const task = frameTask(mind, "Say where that goes wrong.", "Reply.");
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

/** A bargain must be spoken with its terms. Their words are known only if the scenario's are the ones that are spoken. */
function listTermsToMention({ topics, setting }: Room, move: Move): string[] {
  if (!isEnglish(setting.language)) return [];
  const terms = move.kind === "trade" ? [move.give, move.get] : move.kind === "offer" ? move.changes : [];
  return terms.map((term) => phrase(topics, term));
}

/** A blind reader chooses between the move's side and its opposite. Asked whether a speech means its move, it only guesses. */
function findSideQuestion(room: Room, move: Move): Script["side"] {
  const read =
    (question: string, ...choices: string[]) =>
    (speech: string): Question => ({ context: READER, text: `Speech: ${speech}\n${question}`, choices });
  const answer = "Does the speaker accept or refuse?";
  if (move.kind === "accept" || move.kind === "endorse") return read(answer, "accept", "refuse");
  if (move.kind === "decline") return read(answer, "refuse", "accept");
  if (!("option" in move)) return undefined;
  return read(`Is the speaker now for or against ${phrase(room.topics, move)}?`, "for", "against");
}
