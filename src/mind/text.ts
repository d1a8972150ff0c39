import { stemmer } from "stemmer";
import { eng } from "stopword";
import { capitalised } from "../core/language.js";

const COMMON = new Set([
  ...eng,
  "not",
  "no",
  "will",
  "its",
  "so",
  "when",
  "why",
  "us",
  "one",
  "just",
  "want",
  "s",
  "t",
]);

/** Scripts written without spaces count one character as a word, also right after a figure or a Latin word. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]`;
const WORD = new RegExp(String.raw`${UNSPACED}|(?:(?!${UNSPACED})[\p{L}\p{M}\p{N}])+`, "gu");

/** A full stop ends a sentence unless it follows a title or an initial, or a lower-case word comes next. */
const BREAK = /(?<=[。！？])|\n+|(?<=[.!?]["”’)]?)(?<!\b(?:Dr|Mr|Mrs|Ms|Prof|St|vs|\p{Lu})\.)\s+(?!\p{Ll})/u;

/** Text with no letters but English ones, and the usual quotes and dashes, can be split several times faster. */
const PLAIN = /^[\n -~‘’“”–—]*$/;

export function splitWords(text: string): string[] {
  if (PLAIN.test(text)) return text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return text.normalize("NFKC").toLowerCase().match(WORD) ?? [];
}

const TEXTS_KEPT = 10_000;
const LONGEST_KEPT = 2000;

/** Recall and the checks compare the same few hundred texts on every turn. Reading them again would be a fifth of a run. */
export function memoise<T>(read: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    if (known.size >= TEXTS_KEPT) known.clear();
    const reading = known.get(text) ?? read(text);
    if (text.length <= LONGEST_KEPT) known.set(text, reading);
    return reading;
  };
}

/** The stems of the words that carry meaning. Stemming and the list of common words are English. */
export const contentWords: (text: string) => ReadonlySet<string> = memoise(
  (text) =>
    new Set(
      splitWords(text)
        .filter((word) => !COMMON.has(word))
        .map(stemmer),
    ),
);

/** The share of `part` that is also in `whole`; 0 when `part` is empty. */
export function overlap(part: ReadonlySet<string>, whole: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of part) if (whole.has(word)) shared += 1;
  return part.size === 0 ? 0 : shared / part.size;
}

/** Every run of three words; a shorter text is one phrase. */
export const phrasesOf: (text: string) => ReadonlySet<string> = memoise((text) => {
  const words = splitWords(text);
  if (words.length < 3) return new Set(words.length > 0 ? [words.join(" ")] : []);
  return new Set(words.slice(2).map((_, index) => words.slice(index, index + 3).join(" ")));
});

/** Whether at least half of the text's phrases are in the earlier one. */
export function nearlyRepeats(text: string, earlier: string): boolean {
  return overlap(phrasesOf(text), phrasesOf(earlier)) >= 0.5;
}

export function splitSentences(text: string): string[] {
  return text
    .split(BREAK)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

export function dropFullStop(text: string): string {
  return text.replace(/[.。]$/u, "");
}

/** Fits a label into the middle of a sentence. An acronym, or a name of several capitalised words, keeps its capitals. */
export function inSentence(label: string): string {
  const bare = dropFullStop(label);
  return /^(?:An? |The |\p{Lu}\p{Ll}+(?![\p{L}]| \p{Lu}))/u.test(bare)
    ? bare.charAt(0).toLowerCase() + bare.slice(1)
    : bare;
}

export function asSentence(text: string): string {
  return capitalised(text) + (/[.!?。！？]["”’)]?$/u.test(text) ? "" : ".");
}
