import { type Document, getPlace, type Quotation } from "../core/document.js";
import { estimateTokens } from "../core/usage.js";
import { contentWords, overlap, splitSentences, splitWords } from "./text.js";

/** A passage with its place in words. `label` is the slide, page or heading that a prompt shows above it. */
export interface PlacedPassage extends Quotation {
  readonly label: string;
}

/** The later rows of a longer table may be shown without its first, so their label repeats it. */
const SHORT_TABLE_ROWS = 10;
const COLUMNS_CHARACTERS = 200;

export function listPlacedPassages(documents: readonly Document[]): PlacedPassage[] {
  return documents.flatMap((document) => {
    let table: { part?: string; columns: string; rows: number } | undefined;
    return document.passages.map((passage) => {
      const { text, part, page, row, heading } = passage;
      if (table?.part !== part || (row === undefined && !text.includes("|"))) table = undefined;
      if (text.includes(" |")) table ??= { part, columns: text.slice(0, COLUMNS_CHARACTERS), rows: 0 };
      const columns = table && ++table.rows > SHORT_TABLE_ROWS && `table that starts: ${table.columns}`;
      const within = [part, heading ?? (page && `page ${page}`), columns].filter(Boolean).join(", ");
      const label = documents.length > 1 ? `${document.name} ${within}`.trim() : within;
      return { text, place: getPlace(document, passage), label };
    });
  });
}

export function formatPassage(passages: readonly PlacedPassage[]): string {
  return passages
    .map(({ text, label }, index) =>
      label === "" || label === passages[index - 1]?.label ? text : `[${label}]\n${text}`,
    )
    .join("\n");
}

export function countTokens(passages: readonly PlacedPassage[]): number {
  return passages.reduce((sum, passage, index) => sum + countCost(passage, passages[index - 1]), 0);
}

function countCost({ text, label }: PlacedPassage, previous?: PlacedPassage): number {
  return estimateTokens(label === previous?.label ? `${text}\n` : `[${label}]\n${text}\n`);
}

/** Every passage, in order, in portions of at most `most` tokens, and of about equal length. */
export function listPortions(passages: readonly PlacedPassage[], most: number): PlacedPassage[][] {
  const total = countTokens(passages);
  const aim = total / Math.ceil(total / most);
  const portions: PlacedPassage[][] = [];
  let size = 0;
  for (const passage of passages) {
    const last = portions.at(-1);
    const cost = countCost(passage, last?.at(-1));
    if (last && size + cost <= most && size < aim) {
      last.push(passage);
      size += cost;
    } else {
      portions.push([passage]);
      size = countCost(passage);
    }
  }
  return portions;
}

/** Every passage, with the share of the words of `about` that it holds; the most relevant first. */
export function rankByRelevance(
  passages: readonly PlacedPassage[],
  about: string,
): { passage: PlacedPassage; score: number }[] {
  const wanted = contentWords(about);
  return passages
    .map((passage) => ({ passage, score: overlap(wanted, contentWords(`${passage.label} ${passage.text}`)) }))
    .sort((a, b) => b.score - a.score);
}

/** The most relevant passages that fit, in their order. Of equals, the earlier is taken. */
export function pickMostRelevant(passages: readonly PlacedPassage[], about: string, tokens: number): PlacedPassage[] {
  if (countTokens(passages) <= tokens) return [...passages];
  const chosen = new Set<PlacedPassage>();
  let left = tokens;
  for (const { passage } of rankByRelevance(passages, about)) {
    if (countCost(passage) > left) continue;
    left -= countCost(passage);
    chosen.add(passage);
  }
  return passages.filter((passage) => chosen.has(passage));
}

/** Fewer words than this are found anywhere, and prove nothing unless they are a whole sentence. */
const FEWEST_QUOTED_WORDS = 3;

/**
 * The whole sentences that hold the quoted words, as the document has them, or null if the words are not there. Case
 * and punctuation may differ, and an ellipsis may leave words out.
 */
export function findQuotation(quoted: string, passages: readonly PlacedPassage[]): Quotation | null {
  const fragments = quoted
    .split(/\.{3}|…/)
    .map(splitWords)
    .filter((words) => words.length > 0);
  const sentences = passages.flatMap(({ text, place }) => splitSentences(text).map((each) => ({ text: each, place })));
  if (!fragments.some((words) => words.length >= FEWEST_QUOTED_WORDS)) {
    const whole = fragments.flat().join(" ");
    return sentences.find(({ text }) => whole !== "" && splitWords(text).join(" ") === whole) ?? null;
  }
  const stream = sentences.flatMap(({ text }, sentence) => splitWords(text).map((word) => ({ word, sentence })));

  const holding = new Set<number>();
  let from = 0;
  for (const words of fragments) {
    const start = stream.findIndex((_, at) => at >= from && words.every((word, i) => stream[at + i]?.word === word));
    if (start < 0) return null;
    from = start + words.length;
    for (const { sentence } of stream.slice(start, from)) holding.add(sentence);
  }
  const found = sentences.flatMap(({ text, place }, index) => (holding.has(index) ? [{ text, place, index }] : []));
  const text = found.map(({ text, index }, i) => (i === 0 || holding.has(index - 1) ? text : `… ${text}`)).join(" ");
  return { text, place: found[0]?.place ?? "" };
}
