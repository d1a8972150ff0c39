import { keepFirst } from "../../../core/groups.js";
import { findFigures } from "../../../mind/figures.js";
import { countTokens, type PlacedPassage } from "../../../mind/passages.js";
import { contentWords, splitSentences } from "../../../mind/text.js";

export function listSentences(passages: readonly PlacedPassage[]): PlacedPassage[] {
  return passages.flatMap((passage) => splitSentences(passage.text).map((text) => ({ ...passage, text })));
}

/**
 * The earlier sentences to read beside a portion, in their order: the claims that the reader noted most often, then
 * figures, then the rest, and among equals those that share rare words with the portion. They are the document's own
 * words, so they can be quoted.
 */
export function pickCarried(
  earlier: readonly PlacedPassage[],
  noted: ReadonlyMap<string, number>,
  portion: readonly PlacedPassage[],
  tokens: number,
): PlacedPassage[] {
  const counts = new Map<string, number>();
  for (const { text } of earlier) for (const word of contentWords(text)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const present = contentWords(portion.map(({ text }) => text).join("\n"));
  const scored = keepFirst(earlier, ({ text }) => text).map((sentence) => {
    const words = [...contentWords(sentence.text)];
    const shared = words.filter((word) => present.has(word));
    const rarity = shared.reduce((sum, word) => sum + Math.log(earlier.length / (counts.get(word) ?? 1)), 0);
    const kind = 2 * (noted.get(sentence.text) ?? 0) + Number(findFigures(sentence.text).length > 0);
    return { sentence, kind, score: rarity / Math.sqrt(words.length + 1) };
  });

  const chosen = new Set<PlacedPassage>();
  let left = tokens;
  for (const { sentence } of scored.sort((a, b) => b.kind - a.kind || b.score - a.score)) {
    const cost = countTokens([sentence]);
    if (cost > left) continue;
    left -= cost;
    chosen.add(sentence);
  }
  return earlier.filter((sentence) => chosen.has(sentence));
}
