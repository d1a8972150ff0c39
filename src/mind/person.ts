import type { Actor } from "./actor.js";
import type { Chose } from "./events.js";
import { contentWords, wordsIn } from "./text.js";

const YES =
  /^(?:y|yes|yeah|ok|okay|agreed?|accept|accepted|deal|done|fine|sign)\b|\b(?:i|we)(?: will| can| ll)? (?:accept|agree|sign)\b/;
const NO =
  /^(?:n|no|nope|never|refuse|decline|reject)\b|\b(?:cannot|not|never|t) (?:accept|agree|sign)\b|\b(?:i|we) (?:refuse|decline|reject)\b/;

/** Whether words say yes or no; undefined when they say neither. English only, like all reading of a person's words. */
export function yesOrNo(typed: string): boolean | undefined {
  const words = wordsIn(typed).join(" ");
  return NO.test(words) ? false : YES.test(words) ? true : undefined;
}

export function isPass(typed: string): boolean {
  return /^(?:pass|skip|none|nothing)$/.test(wordsIn(typed).join(" "));
}

/** The names that words mention, in full or by a part that is nobody else's. */
export function namesIn(typed: string, names: readonly string[]): string[] {
  const said = ` ${wordsIn(typed).join(" ")} `;
  const whole = names.filter((name) => said.includes(` ${wordsIn(name).join(" ")} `));
  if (whole.length > 0) return whole;
  const isOwn = (word: string, name: string): boolean =>
    contentWords(word).size > 0 && names.every((other) => other === name || !wordsIn(other).includes(word));
  return names.filter((name) => wordsIn(name).some((word) => isOwn(word, name) && said.includes(` ${word} `)));
}

/**
 * The ids of the labels that words name, the surest first: by id, by the whole label, or by half or any two of the words
 * that tell it from the rest.
 */
export function labelsIn(typed: string, labels: Readonly<Record<string, string>>): string[] {
  const [plain, said] = [` ${wordsIn(typed).join(" ")} `, contentWords(typed)];
  const all = Object.entries(labels).map(([id, label]) => ({ id, label, words: contentWords(label) }));
  return all
    .map(({ id, label, words }) => {
      const has = (text: string): boolean => plain.includes(` ${wordsIn(text).join(" ")} `);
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
