/** One speech as the measures of language see it. */
export interface Utterance {
  readonly speaker: string;
  /** Speeches on one topic share words whoever makes them, so comparisons must hold it fixed. */
  readonly topic: string;
  readonly words: readonly string[];
}

const segmenter = new Intl.Segmenter("en", { granularity: "word" });
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]{2,}$/u;

/**
 * Lower-case words in order, in any script. Reports print them, so they are whole words: the mind's checks, which only
 * compare texts, split "don't" in two and Chinese into characters.
 */
export function wordsIn(text: string): string[] {
  const words: string[] = [];
  for (const { segment, isWordLike } of segmenter.segment(text.normalize("NFKC").toLowerCase().replaceAll("’", "'"))) {
    if (isWordLike) words.push(segment);
  }
  return words;
}

/** Makes a reader of words that leaves out every part of the names, which would tell speakers apart for free. */
export function withoutNames(names: readonly string[]): (text: string) => string[] {
  const parts = new Set(names.flatMap(wordsIn).flatMap((word) => [word, `${word}'s`]));
  // Without spaces, a name is split differently inside a sentence than alone, so it goes before the splitting.
  const unspaced = names.filter((name) => UNSPACED.test(name));
  return (text) =>
    wordsIn(unspaced.reduce((rest, name) => rest.replaceAll(name, " "), text)).filter((word) => !parts.has(word));
}

/** Every run of `length` words, joined by spaces. */
export function phrasesOf(words: readonly string[], length: number): string[] {
  return words.slice(length - 1).map((_, at) => words.slice(at, at + length).join(" "));
}

export function tally<T>(items: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}
