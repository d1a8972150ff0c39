import type { Quotation } from "../../core/document.js";
import type { DraftBrief } from "../../core/draft.js";
import { ENGLISH, guessLanguage, PLAINLY_ENGLISH } from "../../core/language.js";
import { listPlacedPassages, type PlacedPassage } from "../../mind/passages.js";
import { contentWords, overlap, splitSentences } from "../../mind/text.js";
import { cleaned } from "../sketch.js";

export const BRIEF = "the brief";

/** A small model is asked about each, at a second or two apiece. */
const MOST_CLAUSES = 40;
const MOST_FROM_DOCUMENTS = 20;
const LONGEST_CLAUSE = 500;
const LONGEST_EXCERPT = 1500;

/** A break that an editor or a mail program put into a long line, and not the end of a note or the start of an item. */
const WRAP = /(?<=[^\n]{55}[^.!?:。\s])[ \t]*\r?\n[ \t]*(?![\s\-*•]|\d+[.)] )/gu;
/** A full stop before a small letter ends no sentence for the segmenter, but does in hasty notes. */
const HASTY_STOP =
  /(?<=\p{L}{2}\.)(?<!\b(?:etc|vs|approx|incl|excl|dept|[Ii]nc|[Ll]td|[Cc]o|[Cc]orp|no|dr|mr|mrs|ms|prof|st|bzw|ca)\.) (?=\p{Ll})/u;
const TURN = /;\s+|,\s+(?:but|while|whereas|though|although|yet)\s+/u;
export const WISH =
  /\b(?:want|prefer|oppos|insist|argu|fear|worr|propos|object|support|refus|demand|against|favou?r|concern|said|says)/i;

/** A small model slips into English, which this catches. It does not tell other languages apart. */
export function keepsLanguage(phrase: string, { text, language }: DraftBrief): boolean {
  return (
    language === ENGLISH ||
    (overlap(contentWords(phrase), contentWords(text)) >= 0.5 && !PLAINLY_ENGLISH.test(phrase)) ||
    guessLanguage(phrase) !== ENGLISH
  );
}

export function listPassages({ text, documents }: DraftBrief): PlacedPassage[] {
  return [{ text: text.replace(WRAP, " "), place: BRIEF, label: "" }, ...listPlacedPassages(documents)];
}

function findClauses({ text, place }: Quotation): Quotation[] {
  return splitSentences(text)
    .flatMap((sentence) => sentence.split(HASTY_STOP))
    .flatMap((sentence) => sentence.split(TURN))
    .map((clause) => ({ text: cleaned(clause).replace(/^(?:[-*•]|\d+[.)])\s+/u, ""), place }))
    .filter((clause) => /\p{L}/u.test(clause.text));
}

/** The clauses that a small model reads: the brief's, then those of the documents that most likely report a wish. */
export function buildClauses(brief: DraftBrief): { read: Quotation[]; unread: number } {
  const about = contentWords(brief.text);
  const [own = [], ...others] = listPassages(brief).map(findClauses);
  const fits = ({ text }: Quotation): boolean => text.length <= LONGEST_CLAUSE;
  const scored = others.flat().map((clause) => ({
    clause,
    score: Number(WISH.test(clause.text)) + overlap(contentWords(clause.text), about),
  }));
  const best = new Set(
    scored
      .filter(({ clause }) => fits(clause))
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_FROM_DOCUMENTS),
  );
  const read = [...own.filter(fits), ...scored.filter((each) => best.has(each)).map(({ clause }) => clause)].slice(
    0,
    MOST_CLAUSES,
  );
  return { read, unread: own.length + scored.length - read.length };
}

/** The first of these texts, as far as they fit a small model's prompt. */
export function describeExcerpt(clauses: readonly Quotation[], longest = LONGEST_EXCERPT): string {
  let left = longest;
  const fitting = clauses.filter(({ text }) => {
    left -= text.length;
    return left >= 0;
  });
  return fitting.map(({ text }) => (/[\p{L}\p{N}]$/u.test(text) ? `${text}.` : text)).join(" ");
}
