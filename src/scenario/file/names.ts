import { distance } from "fastest-levenshtein";
import { quoted } from "./problem.js";

const MOST_LISTED = 12;
const LONGEST_COMPARED = 80;
const LONGEST_ID = 32;

/** The form in which names are compared: letter case, Unicode form, spacing and kind of quote do not count. */
export function folded(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, " ").trim();
}

/** Every object already answers to these names, so they cannot serve as keys. */
export function isReserved(name: string): boolean {
  return name in Object.prototype;
}

/** The known name that was probably meant, if any is close. */
export function nearest(typed: string, known: readonly string[]): string | undefined {
  const wanted = folded(typed).slice(0, LONGEST_COMPARED);
  const close = known.flatMap((name) => {
    const other = folded(name).slice(0, LONGEST_COMPARED);
    const edits = distance(wanted, other);
    const shorter = Math.min(wanted.length, other.length);
    const contained = shorter >= 3 && (other.includes(wanted) || wanted.includes(other));
    return contained || edits <= Math.min(shorter / 2, 2 + shorter / 5) ? [{ name, edits }] : [];
  });
  return close.sort((a, b) => a.edits - b.edits)[0]?.name;
}

/** The fix for a name that is not among those known. */
export function suggestion(typed: string, known: readonly string[]): string {
  const meant = nearest(typed, known);
  if (meant !== undefined) return `Did you mean ${quoted(meant)}?`;
  const listed = known.slice(0, MOST_LISTED).map(quoted).join(", ");
  return `Use one of ${listed}${known.length > MOST_LISTED ? ", …" : "."}`;
}

/** Makes a readable id from words, and adds it to `taken`, which holds folded ids. */
export function freshId(words: string, taken: Set<string>): string {
  const [first = "item", ...rest] = folded(words).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  let stem = [...first].slice(0, LONGEST_ID).join("");
  for (const word of rest) {
    if (stem.length + word.length >= LONGEST_ID) break;
    stem += `-${word}`;
  }
  let id = stem;
  for (let count = 2; taken.has(id) || isReserved(id); count++) id = `${stem}-${count}`;
  taken.add(id);
  return id;
}
