import type { Actor } from "./actor.js";
import type { Chose } from "./events.js";
import { contentWords, splitWords } from "./text.js";

const YES = /^(?:y|yes|(?:(?:I|we) )?(?:accept|agree|sign))[.!]*$/i;
const NO = /^(?:n|no|(?:(?:I|we) )?(?:refuse|decline|reject))[.!]*$/i;
const NEGATION = /\b(?:not|never|against|no|don t|mistake|avoid)\b/;
const JOINING = new Set(["a", "an", "the", "and", "at", "for", "of", "on", "per", "to", "with"]);

/** The answer of an entry that is a yes or a no and nothing more. Any further word could turn it round. */
export function yesOrNo(typed: string): boolean | undefined {
  const entry = typed.normalize("NFKC").trim();
  return NO.test(entry) ? false : YES.test(entry) ? true : undefined;
}

/** This misses most ways to say no, so use it only to order readings or to mark one as a guess. */
export function seemsNegative(text: string): boolean {
  return NEGATION.test(splitWords(text).join(" "));
}

/**
 * Whether an entry names these choices and says nothing else, so that it can only mean choosing them. `others` are the
 * names and units that it may hold besides.
 */
export function namesOnly(
  typed: string,
  choices: readonly { readonly id: string; readonly label: string }[],
  others: readonly string[] = [],
): boolean {
  const allowed = [...choices.flatMap(({ id, label }) => [id, label]), ...others].join(" ");
  const [words, known, stems] = [splitWords(typed), new Set(splitWords(allowed)), contentWords(allowed)];
  const isKnown = (word: string): boolean =>
    known.has(word) || JOINING.has(word) || [...contentWords(word)].some((stem) => stems.has(stem));
  const signs = typed.match(/[^\p{L}\p{M}\p{N}\p{Sc}\s.,;:!%'’"“”()_−-]/gu) ?? [];
  // "Rent rise" does not choose "No rent rise".
  const dropsNegation = ({ id, label }: (typeof choices)[number]): boolean =>
    seemsNegative(label) && !seemsNegative(typed) && !splitWords(id).every((word) => words.includes(word));
  return words.every(isKnown) && signs.every((sign) => allowed.includes(sign)) && !choices.some(dropsNegation);
}

export function isPass(typed: string): boolean {
  return /^(?:pass|skip|none|nothing)$/.test(splitWords(typed).join(" "));
}

/** The names that words mention, in full or by a part that is nobody else's. */
export function findNames(typed: string, names: readonly string[]): string[] {
  const said = ` ${splitWords(typed).join(" ")} `;
  const whole = names.filter((name) => said.includes(` ${splitWords(name).join(" ")} `));
  if (whole.length > 0) return whole;
  const isOwn = (word: string, name: string): boolean =>
    contentWords(word).size > 0 && names.every((other) => other === name || !splitWords(other).includes(word));
  return names.filter((name) => splitWords(name).some((word) => isOwn(word, name) && said.includes(` ${word} `)));
}

/**
 * The ids of the labels that words name, the surest first: by id, by the whole label, or by half or any two of the words
 * that tell it from the rest.
 */
export function findLabels(typed: string, labels: Readonly<Record<string, string>>): string[] {
  const [plain, said] = [` ${splitWords(typed).join(" ")} `, contentWords(typed)];
  const all = Object.entries(labels).map(([id, label]) => ({ id, label, words: contentWords(label) }));
  return all
    .map(({ id, label, words }) => {
      const has = (text: string): boolean => plain.includes(` ${splitWords(text).join(" ")} `);
      const own = [...words].filter((word) => all.every((other) => other.id === id || !other.words.has(word)));
      const hits = own.filter((word) => said.has(word)).length;
      const byId = has(id) && (contentWords(id).size > 0 || plain.trim() === id);
      const share = hits >= 2 || 2 * hits >= own.length ? hits / (own.length || 1) : 0;
      return { id, score: has(label) ? 2 + label.length / 1000 : byId ? 1.5 : share };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ id }) => id);
}

export function choseByHand<Move>({ name }: Actor, move: Move): Chose<Move> {
  const trail = { reason: "A person chose it.", probability: 1, alternatives: [], memories: [] };
  return { type: "chose", audience: [name], actor: name, move, ...trail, by: "person" };
}
