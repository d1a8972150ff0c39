import { createLeakTest, type Discretion } from "./discretion.js";
import type { Fault } from "./events.js";
import { findFigures } from "./figures.js";
import { contentWords, nearlyRepeats, overlap, phrasesOf, splitSentences, splitWords } from "./text.js";

/** What a speech is held to. */
export interface Standard extends Discretion {
  /** Names and terms, of each of which it must have some word. */
  readonly mentions?: readonly string[];
  /** Earlier speeches, none of which it may nearly repeat. */
  readonly earlier: readonly string[];
  readonly given?: Given;
}

/** All that a speaker had to speak from, where it may add no figure of its own. */
interface Given {
  /** What it was told to say. */
  readonly order: string;
  /** Other words that it may take names and figures from, such as those to which it responds. */
  readonly heard: string;
  /** Names that it may take only from those two. */
  readonly strangers: readonly string[];
}

const QUOTATION = /["“„«「]([^"“”„«»「」]+)["”“»」]/gu;

/** Fewer words than this in quotation marks are a label or irony, not a quotation. */
const QUOTED_WORDS = 4;

function isGarbled(text: string): boolean {
  const words = splitWords(text);
  const letters = text.match(/[\p{L}\p{M}\p{N}\s]/gu)?.length ?? 0;
  const loops = words.length >= 12 && phrasesOf(text).size < 0.6 * (words.length - 2);
  return letters < 0.75 * text.length || loops || /^\s*[{[]|<\|/.test(text);
}

function misquotes(text: string, sayable: string): boolean {
  const quotations = [...text.matchAll(QUOTATION)]
    .map((match) => splitWords(match[1] ?? ""))
    .filter((words) => words.length >= QUOTED_WORDS);
  if (quotations.length === 0) return false;
  const source = splitWords(sayable).join(" ");
  return quotations.some((words) => !source.includes(words.join(" ")));
}

/** "One" and "two" are more often a turn of phrase than a claim. */
const LEAST_FIGURE = 3;

function invents(text: string, { order, heard, strangers }: Given): boolean {
  const shown = `${order}\n${heard}`;
  const figures = new Set(findFigures(shown).map(({ value }) => value));
  const names = (within: string, name: string): boolean => splitWords(within).includes(name.toLowerCase());
  return (
    findFigures(text).some(({ value }) => value >= LEAST_FIGURE && !figures.has(value)) ||
    strangers.some((name) => names(text, name) && !names(shown, name))
  );
}

/** With fewer new words than this, a sentence only links or rewords its order. */
const NEW_WORDS = 3;

/** The sentences in which a speaker goes beyond its order. The others hold nothing that was not cleared for saying. */
export function keepAdded(text: string, { given }: Standard): string {
  if (!given) return text;
  const known = contentWords(given.order);
  const isAdded = (sentence: string): boolean =>
    [...contentWords(sentence)].filter((word) => !known.has(word)).length >= NEW_WORDS;
  return splitSentences(text).filter(isAdded).join(" ");
}

/** How many of its runs of three words have come before. */
function countRepeats(text: string): number {
  return Math.max(0, splitWords(text).length - 2 - phrasesOf(text).size);
}

/** The checks that need no model. */
export function findFaults(text: string, standard: Standard): Fault[] {
  if (text.trim() === "") return ["empty"];
  const phrases = phrasesOf(text);
  const misses = (subject: string): boolean => {
    const wanted = contentWords(subject);
    return wanted.size > 0 && overlap(wanted, contentWords(text)) === 0;
  };
  // A point and an aim may both name a long option.
  const allowed = countRepeats(standard.given?.order ?? "");
  const saysItTwice = countRepeats(text) - allowed >= Math.max(4, phrases.size / 8);
  const found: [Fault, boolean][] = [
    ["garbled", splitWords(text).length < 3 || isGarbled(text)],
    ["off-move", (standard.mentions ?? []).some(misses)],
    ["repeat", saysItTwice || standard.earlier.some((earlier) => nearlyRepeats(text, earlier))],
    ["secret", createLeakTest(standard, { plainOnly: true })(text)],
    ["invented", standard.given !== undefined && invents(text, standard.given)],
    ["misquote", misquotes(text, [standard.sayable, standard.options, ...standard.earlier].join(" "))],
  ];
  return found.filter(([, present]) => present).map(([fault]) => fault);
}
