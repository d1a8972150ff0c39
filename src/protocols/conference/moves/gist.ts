import { asSentence, inSentence } from "../../../mind/text.js";
import { type Point, type Term, type Topic, toWords } from "../../../mind/topic.js";
import type { Move } from "./move.js";

const LIST = new Intl.ListFormat("en-GB");

/** An option's words, ready for the middle of a sentence. */
export function phrase(topics: readonly Topic[], term: Term): string {
  return inSentence(toWords(topics, term));
}

export function listed(items: readonly string[]): string {
  return LIST.format(items);
}

function because(move: Move): string {
  return "point" in move && move.point ? ` ${asSentence(move.point.text)}` : "";
}

/** Whose point brought about a concession. It is in their words, so the speaker credits it and does not say it again. */
export function findPersuader(move: Move): string | undefined {
  return move.kind === "concede" ? move.persuader : undefined;
}

/** The point that a speech on the move must make. */
export function spokenPoint(move: Move): Point | undefined {
  return "point" in move && findPersuader(move) === undefined ? move.point : undefined;
}

/** A move in the third person, without its point. */
export function describeAction(topics: readonly Topic[], actor: string, move: Move): string {
  const say = (term: Term): string => phrase(topics, term);
  switch (move.kind) {
    case "argue":
      return `${actor} argued for ${say(move)}.`;
    case "challenge":
      return `${actor} attacked ${move.target}'s case for ${say({ ...move, option: move.against })}, and wants ${say(move)}.`;
    case "support":
      return `${actor} joined ${move.target} in backing ${say(move)}.`;
    case "concede":
      return `${actor} gave up ${say({ ...move, option: move.from })} for ${say(move)}.`;
    case "trade":
      return `${actor} offered to back ${say(move.give)} if ${move.target} backs ${say(move.get)}.`;
    case "accept":
      return `${actor} agreed to back ${say(move.give)}, as ${move.target} will back ${say(move.get)}.`;
    case "decline":
      return `${actor} refused to back ${say(move.give)} in exchange for ${say(move.get)}.`;
    case "offer":
      if (move.opening) return `${actor} proposed ${listed(move.changes.map(say))}.`;
      return `${actor} refused the draft${move.changes.length > 0 ? ` unless it has ${listed(move.changes.map(say))}` : ""}.`;
    case "endorse":
      return `${actor} backed the draft.`;
  }
}

/** What a listener remembers of a speech: who, which option, which point. */
export function writeGist(topics: readonly Topic[], actor: string, move: Move): string {
  return describeAction(topics, actor, move) + because(move);
}

/** A move in the first person and in plain words: the speech when there is no model's to use. */
export function writeTemplate(topics: readonly Topic[], move: Move): string {
  const persuader = findPersuader(move);
  return plainly(topics, move) + (persuader === undefined ? because(move) : ` ${persuader} has persuaded me.`);
}

export function plainly(topics: readonly Topic[], move: Move): string {
  const say = (term: Term): string => phrase(topics, term);
  switch (move.kind) {
    case "argue":
      return `I ${move.adds === undefined ? "am for" : "propose"} ${say(move)}.`;
    case "challenge":
      return `${move.target}, I am against ${say({ ...move, option: move.against })}. I want ${say(move)}.`;
    case "support":
      return `I am with ${move.target} on ${say(move)}.`;
    case "concede":
      return `I give up ${say({ ...move, option: move.from })}, and move to ${say(move)}.`;
    case "trade":
      return `${move.target}, I will back ${say(move.give)} if you back ${say(move.get)}.`;
    case "accept":
      return `Agreed, ${move.target}. I will back ${say(move.give)}, as long as you back ${say(move.get)}.`;
    case "decline":
      return `No, ${move.target}. I will not back ${say(move.give)}, even in exchange for ${say(move.get)}.`;
    case "offer":
      if (move.opening) return `I propose ${listed(move.changes.map(say))}.`;
      return move.changes.length > 0
        ? `I cannot sign this draft. I would sign it with ${listed(move.changes.map(say))}.`
        : "I cannot sign this draft.";
    case "endorse":
      if (move.give && move.get)
        return `I can sign this draft. I accept ${say(move.give)}, as long as it keeps ${say(move.get)}.`;
      return `I can sign this draft${move.get ? `, since it has ${say(move.get)}` : ""}.`;
  }
}
