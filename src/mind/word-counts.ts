/** One speech as the measures of language see it. */
export interface Utterance {
  readonly speaker: string;
  /** Speeches on one topic share words whoever makes them, so comparisons must hold it fixed. */
  readonly topic: string;
  readonly words: readonly string[];
}

const segmenter = new Intl.Segmenter("en", { granularity: "word" });
/** The segmenter is slow, and most words do not need it. */
const PLAIN_WORD = /^([a-z]+)[.,;:!?]?$/;
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]{2,}$/u;

/**
 * Lower-case words in order, in any script. Reports print them, so they are whole words: the mind's checks, which only
 * compare texts, split "don't" in two and Chinese into characters.
 */
export function splitWords(text: string): string[] {
  const words: string[] = [];
  for (const piece of text.normalize("NFKC").toLowerCase().replaceAll("’", "'").split(" ")) {
    const plain = PLAIN_WORD.exec(piece)?.[1];
    if (plain) words.push(plain);
    else for (const { segment, isWordLike } of segmenter.segment(piece)) if (isWordLike) words.push(segment);
  }
  return words;
}

/** Makes a reader of words that leaves out every part of the names, which would tell speakers apart for free. */
export function withoutNames(names: readonly string[]): (text: string) => string[] {
  const parts = new Set(names.flatMap(splitWords).flatMap((word) => [word, `${word}'s`]));
  // Without spaces, a name is split differently inside a sentence than alone, so it goes before the splitting.
  const unspaced = names.filter((name) => UNSPACED.test(name));
  return (text) =>
    splitWords(unspaced.reduce((rest, name) => rest.replaceAll(name, " "), text)).filter((word) => !parts.has(word));
}

/** Every run of `length` words, joined by spaces. */
export function listPhrases(words: readonly string[], length: number): string[] {
  return words.slice(length - 1).map((_, at) => words.slice(at, at + length).join(" "));
}
