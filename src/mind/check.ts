import { createLeakTest, type Discretion } from "./discretion.js";
import type { Fault } from "./events.js";
import { contentWords, nearlyRepeats, overlap, phrasesOf, splitWords } from "./text.js";

/** What a speech is held to. */
export interface Standard extends Discretion {
  /** Names and terms, of each of which it must have some word. */
  readonly mentions?: readonly string[];
  /** Earlier speeches, none of which it may nearly repeat. */
  readonly earlier: readonly string[];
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

/** The checks that need no model. */
export function findFaults(text: string, standard: Standard): Fault[] {
  if (text.trim() === "") return ["empty"];
  const phrases = phrasesOf(text);
  const misses = (subject: string): boolean => {
    const wanted = contentWords(subject);
    return wanted.size > 0 && overlap(wanted, contentWords(text)) === 0;
  };
  const saysItTwice = splitWords(text).length - 2 - phrases.size >= Math.max(4, phrases.size / 8);
  const found: [Fault, boolean][] = [
    ["garbled", splitWords(text).length < 3 || isGarbled(text)],
    ["off-move", (standard.mentions ?? []).some(misses)],
    ["repeat", saysItTwice || standard.earlier.some((earlier) => nearlyRepeats(text, earlier))],
    ["secret", createLeakTest(standard, { plainOnly: true })(text)],
    ["misquote", misquotes(text, [standard.sayable, standard.options, ...standard.earlier].join(" "))],
  ];
  return found.filter(([, present]) => present).map(([fault]) => fault);
}
