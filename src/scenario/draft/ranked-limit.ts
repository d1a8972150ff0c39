import type { Quotation } from "../../core/document.js";
import type { OutlinedTopic } from "../../core/draft.js";
import { sum } from "../../core/groups.js";
import { isEnglish } from "../../core/language.js";
import { findFigures } from "../../mind/figures.js";
import { readAmounts } from "./amounts.js";

const LIMITING =
  /n['’]t\b|\b(?:(?:can)?not|no|nothing|never|most|least|(?:high|low|earli|lat)est|worst|max\w*|min(?:imum)?|limit\w*|ceiling|floor|cap\w{0,3}|only|must|needs?|insists?|refus\w+|walk\w*|rather|afford|unacceptable|(?:red|bottom) line|above|below|beyond|over|under|(?:up|down|go|stretch) to|(?:more|less) than)\b/i;

/** A small model that is asked for a limit may quote a wish. Code can tell them apart only in English. */
export function statesLimit({ text }: Quotation, language: string): boolean {
  return !isEnglish(language) || LIMITING.test(text);
}

/** A small model may take the amount in a limit for the wish. The wish then lies at the end away from most of what is refused. */
export function findWish(
  { options }: OutlinedTopic,
  chosen: string,
  limit: Quotation,
  refused: readonly string[],
): string {
  const amounts = readAmounts(options) ?? [];
  const edge = amounts[options.indexOf(chosen)];
  if (edge === undefined || !findFigures(limit.text).some(({ value }) => value === edge)) return chosen;
  const side = sum(amounts.map((amount, at) => (refused.includes(options[at] ?? "") ? Math.sign(amount - edge) : 0)));
  if (side === 0) return chosen;
  return options[amounts.indexOf(side > 0 ? Math.min(...amounts) : Math.max(...amounts))] ?? chosen;
}

/** The topics that a limit is about: those on whose scale it names an amount, or else those with an option refused. */
export function listLimited(
  topics: readonly OutlinedTopic[],
  limit: Quotation,
  refused: readonly string[],
): readonly OutlinedTopic[] {
  const named = topics.filter(({ options }) => {
    const amounts = readAmounts(options) ?? [];
    return findFigures(limit.text).some(({ value }) => value >= Math.min(...amounts) && value <= Math.max(...amounts));
  });
  if (named.length > 0) return named;
  return topics.length === 1
    ? topics
    : topics.filter(({ options }) => options.some((option) => refused.includes(option)));
}

/** The options past a limit. Where it names one amount within a scale, code compares them, and not the model. */
export function listRefused(
  { options }: OutlinedTopic,
  position: string,
  limit: Quotation,
  chosen: readonly string[],
): string[] {
  const amounts = readAmounts(options) ?? [];
  const [edge, ...others] = findFigures(limit.text)
    .map(({ value }) => value)
    .filter((value) => value > Math.min(...amounts) && value < Math.max(...amounts));
  const side = Math.sign((edge ?? 0) - (amounts[options.indexOf(position)] ?? 0));
  if (edge === undefined || others.length > 0 || side === 0)
    return options.filter((option) => option !== position && chosen.includes(option));
  return options.filter((_, at) => Math.sign((amounts[at] ?? edge) - edge) === side);
}
