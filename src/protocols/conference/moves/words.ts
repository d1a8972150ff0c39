import { asSentence } from "../../../mind/text.js";
import type { Topic } from "../../../mind/topic.js";
import type { Move } from "./index.js";
import { getDefinition } from "./lookup.js";
import { phrase } from "./phrase.js";

function citePoint(move: Move): string {
  return "point" in move && move.point ? ` ${asSentence(move.point.text)}` : "";
}

/** A move in the third person, without its point. */
export function describeAction(topics: readonly Topic[], actor: string, move: Move): string {
  return `${actor} ${getDefinition(move).recount(move, (term) => phrase(topics, term))}.`;
}

/** What a listener remembers of a speech: who, which option, which point. */
export function writeGist(topics: readonly Topic[], actor: string, move: Move): string {
  return describeAction(topics, actor, move) + citePoint(move);
}

/** A move in the first person and in plain words: the speech when there is no model's to use. */
export function writeTemplate(topics: readonly Topic[], move: Move): string {
  // The point of a concession is in the persuader's words, so the speaker credits it and does not say it again.
  const persuader = move.kind === "concede" ? move.persuader : undefined;
  return sayPlainly(topics, move) + (persuader === undefined ? citePoint(move) : ` ${persuader} has persuaded me.`);
}

/** A move in the first person, without its point. */
export function sayPlainly(topics: readonly Topic[], move: Move): string {
  return getDefinition(move).say(move, (term) => phrase(topics, term));
}
