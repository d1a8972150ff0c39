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
import { sayPlainly, writeTemplate } from "../../moves/words.js";
import { buildDiscretion } from "../../rules/discretion.js";
import { type HeardRemark, listBackers, type Room } from "../../rules/room.js";
import { type SpeechOrder, writeSpeechPrompt } from "./speech-examples.js";

/** Of a longer speech, the next speaker is shown the end, where a question or a demand usually stands. */
const MOST_CHARACTERS_HEARD = 600;

const SELF_CONTAINED: ReadonlySet<Move["kind"]> = new Set(["trade", "accept", "concede"]);

const READER: readonly Message[] = [
  { role: "system", content: "Read one speech from a negotiation, and answer in a word or two." },
];

/** How a move is put to the model for wording. Nothing unsayable is in it, so the model has nothing to give away. */
export function writeScript(mind: Mind, room: Room, move: Move): Script {
  const point = "point" in move && move.point ? asSentence(move.point.text) : undefined;
  // With nothing to argue from, a small model invents a reason for its answer to a draft, and it is nonsense.
  const isBare = point === undefined && (move.kind === "offer" || move.kind === "endorse");
  const order = isBare
    ? { ...introduce(mind, false), aim: `Say this, and no more: "${sayPlainly(room.topics, move)}"` }
    : { ...introduce(mind, point === undefined), aim: writeAim(mind, room, move), point };
  const script = buildScript(mind, room, order, writeTemplate(room.topics, move));
  const heard = isBare && !findAsker(room, mind.actor.name) ? undefined : findRemarkToAnswer(mind, room, move);
  const asked = heard && findAsker(room, mind.actor.name) === heard.actor ? "First answer the question. " : "";
  return {
    ...script,
    messages: writeSpeechPrompt(
      { ...order, aim: asked + order.aim, heard: heard && { actor: heard.actor, text: keepEnd(heard.text) } },
      room.setting.language,
    ),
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

/** For set words in a private talk. */
export function writePrivateScript(mind: Mind, room: Room, words: string): Script {
  return buildScript(
    mind,
    room,
    { ...introduce(mind, false), aim: `Say this in private, and no more: "${words}"` },
    words,
  );
}

function introduce({ actor }: Mind, withView: boolean): Omit<SpeechOrder, "aim"> {
  return { speaker: actor.name, manner: actor.style, view: withView ? actor.stance : undefined };
}

/** The speech may state whatever the `plain` words do. */
function buildScript(mind: Mind, room: Room, order: SpeechOrder, plain: string): Script {
  const discretion = buildDiscretion(mind, room);
  const { language } = room.setting;
  return {
    messages: writeSpeechPrompt(order, language),
    write: writeBriefly(),
    language,
    standard: { ...discretion, earlier: [], sayable: `${discretion.sayable}\n${plain}` },
  };
}

/** A question that waits for the actor, or else the speech of the one whom it addresses, or else the last on this topic. */
function findRemarkToAnswer({ actor }: Mind, room: Room, move: Move): HeardRemark | undefined {
  const asker = findAsker(room, actor.name);
  // A bargain or a change of mind that is also a reply comes out as neither.
  if (asker === undefined && SELF_CONTAINED.has(move.kind)) return undefined;
  const speaker = asker ?? ("target" in move ? move.target : undefined);
  if (speaker !== undefined) return room.remarks.findLast((remark) => remark.actor === speaker);
  const last = room.remarks.at(-1);
  return last?.move && last.actor !== actor.name ? last : undefined;
}

function findAsker(room: Room, actor: string): string | undefined {
  return room.questions.findLast(({ target }) => target === actor)?.actor;
}

function keepEnd(text: string): string {
  return (
    splitSentences(text).reduceRight(
      (end, sentence) => (end.length + sentence.length < MOST_CHARACTERS_HEARD ? `${sentence} ${end}`.trimEnd() : end),
      "",
    ) || text.slice(-MOST_CHARACTERS_HEARD)
  );
}

function writeAim(mind: Mind, room: Room, move: Move): string {
  const say = (term: Term): string => phrase(room.topics, term);
  switch (move.kind) {
    case "argue":
      return `Ask for ${say(move)}.`;
    case "support":
      return `Agree with ${move.target}, and ask for ${say(move)}.`;
    case "challenge":
      return `${frameTask(mind, `Disagree with ${move.target}. Reject`, "Reply about")} ${say({ ...move, option: move.against })}, and ask for ${say(move)}.`;
    case "concede":
      return `Give up ${say({ ...move, option: move.from })}, and back ${say(move)}. ${explainConcession(mind, room, move)}`;
    default:
      return `Say this, and why: "${sayPlainly(room.topics, move)}"`;
  }
}

/** Nobody gives a position up without saying why. The reason is the one that code had, as far as it may be said. */
function explainConcession(mind: Mind, room: Room, move: ConcedeMove): string {
  const topic = topicById(room.topics, move.topic);
  if (move.point) return `Say what persuaded you: ${move.persuader ? `this point by ${move.persuader}` : "this news"}.`;
  if (topic.range) return "Say why: you move to close the gap, and expect the same in return.";
  if (getHeldOption(mind, topic) === move.option) return "Say why: on reflection it serves your aims better.";
  return `Say why: you cannot get past ${listed(listBackers(room, move))}, and a deal matters more to you than this one question.`;
}

/** A bargain must be spoken with its terms. Their words are known only if the scenario's are the ones that are spoken. */
function listTermsToMention({ topics, setting }: Room, move: Move): string[] {
  if (!isEnglish(setting.language)) return [];
  const terms =
    move.kind === "trade" || move.kind === "accept" ? [move.give, move.get] : move.kind === "offer" ? move.changes : [];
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
  const rival = move.kind === "challenge" ? move.against : move.kind === "concede" ? move.from : undefined;
  const own = phrase(room.topics, move);
  if (rival === undefined) return read(`Is the speaker for or against ${own}?`, "for", "against");
  const other = phrase(room.topics, { ...move, option: rival });
  return read(`Which does the speaker now want: ${other}, or ${own}?`, own, other);
}
