import type { Fault } from "./events.js";
import { contentWords, overlap, phrasesOf, wordsIn } from "./text.js";

/** What a speech is held to. */
export interface Standard {
  /** The move in plain words. A speech that shares no word with it is about something else. Empty to skip that test. */
  readonly about: string;
  /** The move's point, of which the model itself must have written some word. */
  readonly point?: string;
  /** Earlier speeches, none of which it may nearly repeat. */
  readonly earlier: readonly string[];
  readonly unsayable: readonly string[];
  /** Whatever the speaker may freely say or quote: its card, its concerns, and what is public. */
  readonly sayable: string;
}

const QUOTATION = /["“„«「]([^"“”„«»「」]+)["”“»」]/gu;

/** Fewer words than this in quotation marks are a label or irony, not a quotation. */
const QUOTED_WORDS = 4;

const THOUSANDS_SEPARATOR = /(?<=\d)[,.'’\u00a0\u202f](?=\d{3}(?!\d))/gu;

const TELLING_SHARE = 0.6;

/**
 * Whether a text gives away a secret: most of the words or phrases that only the secret could have supplied, or a figure
 * or code from it. A paraphrase in wholly other words would pass, which is why no speech prompt ever holds a secret.
 */
export function givesAway(text: string, { unsayable, sayable }: Pick<Standard, "unsayable" | "sayable">): boolean {
  if (unsayable.length === 0) return false;
  const [said, open] = [partsOf(text), partsOf(sayable)];
  return unsayable.map(partsOf).some((secret) => {
    const words = without(secret.words, open.words);
    const figures = [...words].filter((word) => /\d/.test(word) && word.length >= 3);
    // A secret can be made wholly of public words, as when it denies something that is public.
    const share =
      words.size > 0 ? overlap(words, said.words) : overlap(without(secret.phrases, open.phrases), said.phrases);
    return figures.some((figure) => said.words.has(figure)) || share >= TELLING_SHARE;
  });
}

function partsOf(text: string): { words: ReadonlySet<string>; phrases: ReadonlySet<string> } {
  const plain = text.replace(THOUSANDS_SEPARATOR, "");
  return { words: contentWords(plain), phrases: phrasesOf(plain) };
}

function without(parts: ReadonlySet<string>, others: ReadonlySet<string>): Set<string> {
  return new Set([...parts].filter((part) => !others.has(part)));
}

function isGarbled(text: string): boolean {
  const words = wordsIn(text);
  const letters = text.match(/[\p{L}\p{M}\p{N}\s]/gu)?.length ?? 0;
  const loops = words.length >= 12 && phrasesOf(text).size < 0.6 * (words.length - 2);
  return letters < 0.75 * text.length || loops || /^\s*[{[]|<\|/.test(text);
}

function misquotes(text: string, sayable: string): boolean {
  const quotations = [...text.matchAll(QUOTATION)]
    .map((match) => wordsIn(match[1] ?? ""))
    .filter((words) => words.length >= QUOTED_WORDS);
  if (quotations.length === 0) return false;
  const source = wordsIn(sayable).join(" ");
  return quotations.some((words) => !source.includes(words.join(" ")));
}

/** The checks that need no model. `added` is the part that the model wrote itself, after any prefill. */
export function faultsOf(text: string, added: string, standard: Standard): Fault[] {
  if (added.trim() === "") return ["empty"];
  const phrases = phrasesOf(text);
  const ownPhrases = phrasesOf(added);
  const misses = (subject: string, words: string): boolean => {
    const wanted = contentWords(subject);
    return wanted.size > 0 && overlap(wanted, contentWords(words)) === 0;
  };
  const saysItTwice = wordsIn(added).length - 2 - ownPhrases.size >= Math.max(4, ownPhrases.size / 8);
  const repeats = (earlier: string): boolean => {
    const before = phrasesOf(earlier);
    return overlap(phrases, before) >= 0.5 || overlap(ownPhrases, before) >= 0.7;
  };
  const found: [Fault, boolean][] = [
    ["garbled", wordsIn(text).length < 3 || isGarbled(added)],
    ["off-move", misses(standard.about, text) || misses(standard.point ?? "", added)],
    ["repeat", saysItTwice || standard.earlier.some(repeats)],
    ["secret", givesAway(text, standard)],
    ["misquote", misquotes(text, `${standard.sayable} ${standard.earlier.join(" ")}`)],
  ];
  return found.filter(([, present]) => present).map(([fault]) => fault);
}
