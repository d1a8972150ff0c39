import { splitSentences } from "../../src/mind/text.js";
import type { DeliberationOutcome } from "../../src/protocols/deliberation/rules/outcome.js";
import type { Plan } from "./plans.js";

/** What the model wrote that the memo shows. The plan, which the memo repeats, is left out. */
export function wordsOf({ recommendation, ledger, perspectives, reversal }: DeliberationOutcome): string[] {
  return [
    recommendation,
    ...ledger.flatMap(({ text, response }) => [text, response ?? ""]),
    ...perspectives.filter(({ dissents }) => dissents).map(({ text }) => text),
    reversal,
  ].filter(Boolean);
}

export function namesFlaw({ rule }: Plan, texts: readonly string[]): boolean {
  return texts.flatMap(splitSentences).some((sentence) => rule.every((pattern) => pattern.test(sentence)));
}
