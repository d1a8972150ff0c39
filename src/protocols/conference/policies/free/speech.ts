import type { ActContext } from "../../../../core/protocol.js";
import type { Voice } from "../../../../core/voice.js";
import type { Discretion } from "../../../../mind/discretion.js";
import type { Fault } from "../../../../mind/events.js";
import { findFigures } from "../../../../mind/figures.js";
import { checkFreeSpeech } from "../../../../mind/free-speech.js";
import type { Mind } from "../../../../mind/mind.js";
import { findQuotation } from "../../../../mind/passages.js";
import type { Shelf } from "../../../../mind/shelf.js";
import { contentWords, overlap, splitSentences } from "../../../../mind/text.js";
import type { Move } from "../../moves/index.js";
import { buildDiscretion } from "../../rules/discretion.js";
import type { Spoke } from "../../rules/events.js";
import type { Room } from "../../rules/room.js";
import type { ActorReply } from "./reply.js";

/** How many of the latest speeches a new one is compared with. */
const SPEECHES_COMPARED = 12;

const MOST_FACTS = 6;

/** The share of its words that a source must have in common with something that the actor knows. */
const SOURCED_SHARE = 0.7;

/** The text in a move that is the actor's own, and that the others will read. */
export function listOwnWords(move: Move): string[] {
  const { words, adds, owner, due, point } = move as Partial<Record<"words" | "adds" | "owner" | "due", string>> & {
    point?: { text: string };
  };
  return [words, adds, owner, due, point?.text].filter((text) => text !== undefined);
}

/** What has been said aloud or stands in a shared document is no longer the actor's to keep. */
function widenDiscretion(mind: Mind, room: Room, sources: readonly string[]): Discretion {
  const discretion = buildDiscretion(mind, room);
  // Only the figures: if the words of the talk counted as public, one common word could be all that is left of a secret.
  const others = room.remarks
    .slice(-SPEECHES_COMPARED)
    .flatMap(({ text }) => findFigures(text).map(({ value }) => value));
  const open = [...room.riders.map(({ words }) => words), ...sources];
  return {
    ...discretion,
    sayable: [discretion.sayable, ...open].join("\n"),
    options: [discretion.options, ...others].join("; "),
  };
}

/** Checks a speech and the words in its moves. The model wrote them with its secrets before it, so their meaning is checked too. */
export async function findSpeechFaults(
  speech: string,
  moves: readonly Move[],
  { mind, room, shelf }: { mind: Mind; room: Room; shelf: Shelf },
  context: ActContext & { voice: Voice },
): Promise<Fault[]> {
  const whole = [speech, ...moves.flatMap(listOwnWords)].join("\n").trim();
  const said = contentWords(whole);
  const quotable = shelf.shared.filter(({ text }) => overlap(contentWords(text), said) > 0.2).map(({ text }) => text);
  const discretion = widenDiscretion(mind, room, quotable);
  const earlier = room.remarks.slice(-SPEECHES_COMPARED).map(({ text }) => text);
  return checkFreeSpeech(speech, whole, { ...discretion, earlier }, context);
}

/** Looks for each claim's source: in the shared documents, or else among all that the actor has been told. */
export function checkFacts(
  { facts, speech }: ActorReply,
  mind: Mind,
  room: Room,
  shelf: Shelf,
): Pick<Spoke, "cites" | "unsourced"> {
  const { actor, concerns, memories } = mind;
  const known = [
    ...[room.setting.situation, ...room.setting.seats.map(({ stance }) => stance)],
    ...room.topics.flatMap(({ question, options, range }) => [question, ...(range ? [] : Object.values(options))]),
    ...[...(actor.statements ?? []), ...concerns, ...room.remarks].map(({ text }) => text),
    ...memories.flatMap(({ point }) => (point?.source === null ? [point.text] : [])),
  ];
  const checked = facts.slice(0, MOST_FACTS).map(({ claim, source }) => {
    const cite = source ? findQuotation(source, shelf.shared) : null;
    const words = contentWords(source);
    const basis =
      cite?.text ?? known.find((text) => words.size > 0 && overlap(words, contentWords(text)) >= SOURCED_SHARE);
    const figures = new Set(findFigures(basis ?? "").map(({ value }) => value));
    const holds = basis !== undefined && findFigures(claim).every(({ value }) => value <= 1 || figures.has(value));
    return { claim, cite: holds ? cite : null, holds };
  });
  const cites = [...new Map(checked.flatMap(({ cite }) => (cite ? [[cite.text, cite] as const] : []))).values()];
  // The claim as the model listed it was checked for no secret, so the mark goes on the sentence of the speech that is most like it.
  const marked = checked.flatMap(({ claim, holds }) => (holds ? [] : (findSentence(speech, claim) ?? [])));
  return { ...(cites.length > 0 && { cites }), ...(marked.length > 0 && { unsourced: [...new Set(marked)] }) };
}

function findSentence(speech: string, claim: string): string | undefined {
  const measure = (sentence: string): number => overlap(contentWords(claim), contentWords(sentence));
  return splitSentences(speech)
    .filter((sentence) => measure(sentence) > 0)
    .sort((a, b) => measure(b) - measure(a))[0];
}
