import { inSentence } from "../../../mind/text.js";
import { type Term, type Topic, toWords } from "../../../mind/topic.js";

const LIST = new Intl.ListFormat("en-GB");

/** An option's words, ready for the middle of a sentence. */
export function phrase(topics: readonly Topic[], term: Term): string {
  return inSentence(toWords(topics, term));
}

export function listed(items: readonly string[]): string {
  return LIST.format(items);
}
