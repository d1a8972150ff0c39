import { deu, eng, fra, ita, por, spa } from "stopword";
import type { DraftBrief } from "../../core/draft.js";
import { findFigures } from "../../mind/figures.js";
import { splitSentences, splitWords } from "../../mind/text.js";
import { cleaned } from "../sketch.js";
import { listAnswers, listSharedPaths } from "./material.js";

export const COMMON_WORDS: ReadonlySet<string> = new Set([...eng, ...deu, ...spa, ...fra, ...ita, ...por]);

/** So many words in a row are a copy. A stance may fairly follow the brief for longer than it may a document. */
const COPIED_WORDS = { brief: 10, documents: 7, answers: 4 };
/** An option may have to keep a document's wording. */
const COPIED_LABEL_WORDS = 14;
const LONGEST_SENTENCE = 300;
const LONGEST_LABEL = 160;
const MOST_SENTENCES = 4;
const RARE_LETTERS = 14;
const TELLING_LETTERS = 5;
/** Figures of more digits than this identify their source. */
const ROUND_DIGITS = 3;

const TOKEN = /[\p{L}\p{M}\p{N}]+(?:[-_][\p{L}\p{M}\p{N}]+)*/gu;
export const NUMERAL = /\d+(?:[.,'’]\d+)*/g;
/** Such as HX-4471, ORCHID or BlueHeron, but not Q3, CFO or 12-hour. */
const CODE = /\p{L}[-_]?\d{3}|\d{3}\p{L}{3}|\p{Lu}{5}|\p{Ll}\p{Lu}|_/u;
/** German capitalises every noun. One that follows an article or an inflected word is taken to be no name. */
const BEFORE_GERMAN_NOUN = /^(?:das|k?ein|[aio]m|zu[mr]|vom|\p{Ll}+e[mnrs]?)$/u;

/** What may pass from the user's private material to other actors. */
export interface Screen {
  /** The sentences of a text that hold no private name, figure, rare word or copied run. */
  prose(text: string): string;
  /** A topic's question or a unit: one sentence, without the private documents' names, codes and figures. */
  label(text: string): string;
  /** As a label, but an option is often an amount, so those figures are only rounded. */
  option(text: string): string;
  /** A party's name, which those at a table know, without codes. Empty if it is too long to be a name. */
  name(text: string): string;
  /** The number itself if the brief or a shared document has it, and otherwise a round one. */
  figure(value: number): number;
  /** Whether the brief or a shared document has the number, in any unit. */
  isOpenFigure(value: number): boolean;
}

function listRuns(text: string, length: number): string[] {
  const words = splitWords(text);
  return words.slice(length - 1).map((_, at) => words.slice(at, at + length).join(" "));
}

/** A number's digits without its scale, so that 2.4 million is found as 2,400 thousand. */
export function toDigits(value: number): string {
  return Math.abs(value).toExponential().replace(/e.*/, "");
}

function listValues(text: string): number[] {
  return findFigures(text).map(({ value }) => value);
}

/** The words that are never written small. `sure` has those that have a capital even inside a sentence. */
function findNames(text: string, language: string): { likely: Set<string>; sure: Set<string> } {
  const [likely, sure, plain] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const sentence of splitSentences(text.replaceAll(/[|:]/g, "\n"))) {
    const tokens: string[] = sentence.match(TOKEN) ?? [];
    for (const [at, token] of tokens.entries()) {
      const isNoun = language === "German" && BEFORE_GERMAN_NOUN.test(tokens[at - 1]?.toLowerCase() ?? "");
      const word = token.toLowerCase();
      if (isNoun || !/^\p{Lu}./u.test(token) || COMMON_WORDS.has(word)) plain.add(word);
      else for (const names of at > 0 ? [likely, sure] : [likely]) names.add(word);
    }
  }
  const withoutPlain = (names: Set<string>): Set<string> => new Set([...names].filter((word) => !plain.has(word)));
  return { likely: withoutPlain(likely), sure: withoutPlain(sure) };
}

/**
 * `known` is what the room is told anyway, such as names and options. `guarded` is what the user must keep back, such
 * as their limits: its figures are barred even where an option has them.
 */
export function createScreen(brief: DraftBrief, known = "", guarded: readonly string[] = []): Screen {
  const shared = listSharedPaths(brief);
  const readAll = (isShared: boolean): string =>
    brief.documents
      .filter((_, at) => shared.includes(brief.paths[at] ?? "") === isShared)
      .flatMap(({ name, passages }) => [name, ...passages.flatMap(({ heading, text }) => [heading ?? "", text])])
      .join("\n");
  const answers = listAnswers(brief).map(({ text }) => text);
  const texts = { brief: brief.text, documents: readAll(false), answers: [...answers, ...guarded].join("\n") };
  const [sharedText, hidden] = [readAll(true), Object.values(texts).join("\n")];
  const open = `${sharedText}\n${known}`;

  const toWords = (text: string): Set<string> => new Set(splitWords(text));
  const [openWords, briefWords, hiddenWords] = [toWords(open), toWords(brief.text), toWords(hidden)];
  const written = toWords(`${brief.text}\n${texts.documents}`);
  const answered = new Set([...toWords(answers.join("\n"))].filter((word) => !written.has(word)));
  const codes = toWords((hidden.match(TOKEN) ?? []).filter((token) => CODE.test(token)).join(" "));
  const names = findNames(hidden, brief.language);
  const openValues = new Set(listValues(open));
  const barred = new Set([
    ...listValues(hidden).filter((value) => value > 1 && !openValues.has(value)),
    ...guarded.flatMap(listValues).filter((value) => value > 1),
  ]);
  const openDigits = new Set(listValues(`${brief.text}\n${sharedText}`).map(toDigits));
  const copies = (["brief", "documents", "answers"] as const).map((kind) => {
    const [length, fair] = [COPIED_WORDS[kind], new Set(listRuns(open, COPIED_WORDS[kind]))];
    return { length, runs: new Set(listRuns(texts[kind], length).filter((run) => !fair.has(run))) };
  });

  const isRare = (word: string): boolean =>
    (codes.has(word) && !COMMON_WORDS.has(word)) ||
    (answered.has(word) && word.length >= TELLING_LETTERS && !COMMON_WORDS.has(word)) ||
    (hiddenWords.has(word) && !briefWords.has(word) && word.length >= RARE_LETTERS && brief.language !== "German");
  function isPrivate(token: string, named: ReadonlySet<string>): boolean {
    const words = splitWords(token).filter((word) => !openWords.has(word));
    const isName = [token.toLowerCase(), ...words].some((word) => named.has(word));
    return words.length > 0 && (isName || words.some(isRare));
  }
  const namesFile = (text: string): boolean =>
    brief.documents.some(({ name }) => text.includes(name) && !sharedText.includes(name));
  const isSafe = (sentence: string): boolean =>
    sentence.length <= LONGEST_SENTENCE &&
    !namesFile(sentence) &&
    !sentence.match(TOKEN)?.some((token) => isPrivate(token, /^\p{Lu}/u.test(token) ? names.likely : names.sure)) &&
    !listValues(sentence).some((value) => barred.has(value)) &&
    !copies.some(({ length, runs }) => listRuns(sentence, length).some((run) => runs.has(run)));

  const isOpenFigure = (value: number): boolean => openDigits.has(toDigits(value));
  const figure = (value: number): number =>
    isOpenFigure(value) || Number(value.toPrecision(ROUND_DIGITS)) === value ? value : Number(value.toPrecision(2));
  const longRuns = new Set(listRuns(texts.documents, COPIED_LABEL_WORDS));
  function rewrite(whole: string, named: ReadonlySet<string>, keepsFigures = false): string {
    // A first sentence as short as "1." or "Yes." only opens the label.
    const [first = "", second = ""] = splitSentences(cleaned(whole));
    const text = splitWords(first).length > 2 ? first : `${first} ${second}`;
    const isCopy = listRuns(text, COPIED_LABEL_WORDS).some((run) => longRuns.has(run));
    if (text.length > LONGEST_LABEL || isCopy || namesFile(text)) return "";
    const isInBrief = (token: string): boolean => splitWords(token).every((word) => briefWords.has(word));
    const kept = text.replace(TOKEN, (token) => (!isInBrief(token) && isPrivate(token, named) ? "" : token));
    const rounded = kept.replace(NUMERAL, (numeral) => {
      const [value = 0] = listValues(numeral);
      if (!barred.has(value) || isOpenFigure(value)) return numeral;
      return keepsFigures ? (figure(value) === value ? numeral : String(figure(value))) : "";
    });
    return /[\p{L}\p{N}]/u.test(rounded) ? cleaned(rounded) : "";
  }

  return {
    prose: (text) => splitSentences(cleaned(text)).slice(0, MOST_SENTENCES).filter(isSafe).join(" "),
    label: (text) => rewrite(text, names.sure),
    option: (text) => rewrite(text, names.sure, true),
    name: (text) => (text.length > LONGEST_LABEL / 2 ? "" : rewrite(text, new Set())),
    figure,
    isOpenFigure,
  };
}
