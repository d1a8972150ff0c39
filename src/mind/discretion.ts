import type { Document } from "../core/document.js";
import { findFigures, type SpokenFigure } from "./figures.js";
import { contentWords, overlap, phrasesOf, splitSentences, splitWords } from "./text.js";

/** What a speaker must keep from its listeners, and what it is free to say. */
export interface Discretion {
  /** Statements that it must not make, in their words or in others. */
  readonly unsayable: readonly string[];
  /** Private texts that are too long to check by meaning. Their names, wording, figures and codes must not be repeated. */
  readonly documents?: readonly Document[];
  /** Its walk-away value, and the furthest that it could go on each range. */
  readonly limits?: readonly number[];
  /** Whatever it may freely say or quote: its card, its concerns, and what is public. */
  readonly sayable: string;
  /** The words of the listed options. A private figure among them may be offered, but not called a limit. */
  readonly options?: string;
}

type LeakTest = (text: string) => boolean;

const THOUSANDS_SEPARATOR = /(?<=\d)[,.'’\u00a0\u202f](?=\d{3}(?!\d))/gu;

/** The share of a secret's own words that gives it away. */
const TELLING_SHARE = 0.6;

/** Innocent talk of the same subject can share that many. Nearly all of them, or this share of its phrases, leaves no doubt. */
const PLAIN_SHARE = { words: 0.85, phrases: 1 / 2 };

/** So many words in a row are not shared with a document by chance. */
const COPIED_WORDS = 6;

/** Words that call a figure a limit, each with the word or mark after it. */
const NAMES_A_LIMIT =
  /\b(?:walk(?:s|ing)?[\s\p{Pd}]?away|bottom[\s\p{Pd}]line|reservation|ceiling|floor|limit|threshold|maximum|minimum|max|authori[sz]ed|mandate|batna|fallback)\b(?: \p{L}+|\p{P})?/giu;

/** Words that suggest a limit, and are also used of an honest offer. */
const HINTS_AT_A_LIMIT =
  /\b(?:at (?:most|least)|(?:more|less|higher|lower) than|as (?:high|low|much|little|far) as|(?:up|down|go|stretch) to|above|below|beyond|under|lowest|highest|settle for|the (?:most|least))\b/i;

/** Such as ZEBRA or K7734. */
const CODE = /\b(?:[A-Z]{4,}|[A-Za-z]{2,}\d[A-Za-z\d]+|[A-Za-z]\d{3,})\b/g;

/** The parts of a text by which it can be recognised. */
interface Traces {
  readonly figures: readonly SpokenFigure[];
  readonly codes: ReadonlySet<string>;
  readonly runs: ReadonlySet<string>;
}

function findTraces(text: string): Traces {
  const words = splitWords(text);
  const runs = words.slice(COPIED_WORDS - 1).map((_, at) => words.slice(at, at + COPIED_WORDS).join(" "));
  return { figures: findFigures(text), codes: new Set(text.match(CODE)), runs: new Set(runs) };
}

/** A document may have a million characters, and is the same at every turn. */
const DOCUMENT_TRACES = new WeakMap<Document, Traces>();

function traceDocument(document: Document): Traces {
  const lines = document.passages.flatMap(({ heading, text }, at) =>
    heading === undefined || heading === document.passages[at - 1]?.heading ? [text] : [heading, text],
  );
  const traces = DOCUMENT_TRACES.get(document) ?? findTraces(lines.join("\n"));
  DOCUMENT_TRACES.set(document, traces);
  return traces;
}

/** A small whole number turns up in any speech. */
function isDistinctive({ value }: SpokenFigure): boolean {
  return value > 100 || !Number.isInteger(value);
}

function hasFigure(text: string, value: number): boolean {
  return findFigures(text).some((figure) => figure.value === value);
}

function without(parts: ReadonlySet<string>, others: ReadonlySet<string>): Set<string> {
  return new Set([...parts].filter((part) => !others.has(part)));
}

/** The unsayable statements that the speaker's public words have not already made. */
export function listStillSecret({ unsayable, sayable }: Discretion): string[] {
  const open = ` ${splitWords(sayable).join(" ")} `;
  return unsayable.filter((secret) => !open.includes(` ${splitWords(secret).join(" ")} `));
}

function findWording(text: string): { words: ReadonlySet<string>; phrases: ReadonlySet<string> } {
  const plain = text.replace(THOUSANDS_SEPARATOR, "");
  return { words: contentWords(plain), phrases: phrasesOf(plain) };
}

/** Whether a text has most of the words or phrases that only a secret could have supplied. */
function createWordingTest({ unsayable, sayable, options = "" }: Discretion, plainOnly: boolean): LeakTest {
  const open = findWording(`${sayable} ${options}`);
  const secrets = unsayable
    .map(findWording)
    .map(({ words, phrases }) => ({ words: without(words, open.words), phrases: without(phrases, open.phrases) }));
  return (text) => {
    const said = findWording(text);
    return secrets.some((secret) => {
      const [words, phrases] = [overlap(secret.words, said.words), overlap(secret.phrases, said.phrases)];
      // A secret can be made wholly of public words, as when it denies something that is public.
      if (secret.words.size === 0) return phrases >= TELLING_SHARE;
      return words >= TELLING_SHARE && (!plainOnly || words >= PLAIN_SHARE.words || phrases >= PLAIN_SHARE.phrases);
    });
  };
}

/** Whether a text states a private figure that is not public, or calls a private figure a limit. */
function createFigureTest({ unsayable, documents = [], limits = [], sayable, options = "" }: Discretion): LeakTest {
  const stated = unsayable.flatMap(findFigures);
  const guarded = new Set([...limits.map(Math.abs), ...stated.map(({ value }) => value)]);
  const filed = new Set(documents.flatMap((each) => traceDocument(each).figures.map(({ value }) => value)));
  // The "minimum" of an option such as "minimum orders" is nobody's limit.
  const namesALimit = (sentence: string): boolean =>
    (sentence.match(NAMES_A_LIMIT) ?? []).some((words) => !options.toLowerCase().includes(words.toLowerCase()));
  function tells(figure: SpokenFigure, sentence: string): boolean {
    const { value, unit } = figure;
    // "One" and "zero" are words before they are figures.
    if (value === 0 || value === 1 || !(guarded.has(value) || filed.has(value))) return false;
    const open = splitSentences(sayable).filter((each) => hasFigure(each, value));
    if (namesALimit(sentence)) return !open.some((each) => namesALimit(each) || HINTS_AT_A_LIMIT.test(each));
    if (open.length > 0) return false;
    if (HINTS_AT_A_LIMIT.test(sentence) && (guarded.has(value) || isDistinctive(figure))) return true;
    if (hasFigure(options, value)) return false;
    return (
      isDistinctive(figure) ||
      (contentWords(unit).size > 0 && stated.some((each) => each.value === value && each.unit === unit))
    );
  }
  return (text) => splitSentences(text).some((sentence) => findFigures(sentence).some((each) => tells(each, sentence)));
}

/** Whether a text has a private code, a private document's name, or a run of its words. */
function createCopyTest({ unsayable, documents = [], sayable, options = "" }: Discretion): LeakTest {
  const openText = `${sayable} ${options}`;
  const open = findTraces(openText);
  const kept = [...unsayable.map(findTraces), ...documents.map(traceDocument)];
  // Without its extension, a file's name may be an everyday word.
  const names = documents.map(({ name }) => name).filter((name) => name.includes(".") && !openText.includes(name));
  return (text) => {
    const said = findTraces(text);
    const copies = (part: "codes" | "runs"): boolean =>
      [...without(said[part], open[part])].some((each) => kept.some((traces) => traces[part].has(each)));
    return copies("codes") || copies("runs") || names.some((name) => text.toLowerCase().includes(name.toLowerCase()));
  };
}

/**
 * Makes the check that needs no model, for use on many texts. A paraphrase passes it. `plainOnly` is for a text that a
 * model will read as well, and leaves doubtful wording to that reading.
 */
export function createLeakTest(discretion: Discretion, { plainOnly = false } = {}): LeakTest {
  const hasTexts = discretion.unsayable.length > 0 || discretion.documents?.length;
  const tests = [
    createFigureTest(discretion),
    ...(hasTexts ? [createWordingTest(discretion, plainOnly), createCopyTest(discretion)] : []),
  ];
  return (text) => tests.some((test) => test(text));
}

export function givesAway(text: string, discretion: Discretion): boolean {
  return createLeakTest(discretion)(text);
}

/** Whether a text has most of a secret's own phrases, so that to say it is to say the secret. */
export function repeatsSecret(text: string, secrets: readonly string[] = []): boolean {
  return secrets.some((secret) => {
    const phrases = phrasesOf(secret);
    return overlap(phrases, phrasesOf(text)) >= TELLING_SHARE;
  });
}
