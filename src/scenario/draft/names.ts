import { capitalised } from "../../core/language.js";
import { wordsIn } from "../../mind/text.js";
import { cleaned } from "../derive/sketch.js";
import { folded, isReserved } from "../file/names.js";

const ARTICLE = /^(?:the|our|my|an?|his|her|their|der|die|das|el|los|las|le|la|les|il)\s+/iu;
const TITLES = new Set(["mr", "mrs", "ms", "miss", "dr", "prof", "herr", "frau", "sr", "sra", "mme"]);
const LONGEST = 60;

/** Capitalised words in a row, with the particles and titles that names hold. */
export const PROPER =
  /(?:(?:Dr|Mr|Mrs|Ms|Prof)\. )?\p{Lu}[\p{L}\p{M}'’-]*(?: (?:(?:van|von|der|de|da|al|bin) )*\p{Lu}[\p{L}\p{M}'’-]*)*/gu;

/** A name as an actor bears it, or null if it cannot be one. An article stays where it may be part of a name, as in "La Paz". */
export function nameFrom(mention: string): string | null {
  const whole = cleaned(mention)
    .replace(/^["“*]+|["”*.,:;]+$/gu, "")
    .replace(/\s*\(.*$/u, "");
  const bare = /^(?:El|La|Le|Los|Las|An?) \p{Lu}/u.test(whole) ? whole : whole.replace(ARTICLE, "");
  const name = /^\p{Ll}+\p{Lu}/u.test(bare) ? bare : capitalised(bare);
  return /\p{L}/u.test(name) && name.length <= LONGEST && !isReserved(name) ? name : null;
}

/** Whether the text holds these very words, in this order. */
export function holds(text: string, words: string): boolean {
  const wanted = wordsIn(words).join(" ");
  return wanted !== "" && ` ${wordsIn(text).join(" ")} `.includes(` ${wanted} `);
}

function partsOf(name: string): { titles: string[]; words: string[] } {
  const all = wordsIn(name);
  return { titles: all.filter((word) => TITLES.has(word)), words: all.filter((word) => !TITLES.has(word)) };
}

function isProper(name: string): boolean {
  return name.match(PROPER)?.[0] === name;
}

/** "Osei" for "Dr. Amara Osei", but not "Mr Lee" for "Mrs Lee", nor "Nurses" for "Head of nurses". */
function shortens(short: string, long: string): boolean {
  const [a, b] = [partsOf(short), partsOf(long)];
  if (a.titles.length > 0 && b.titles.length > 0 && a.titles.join() !== b.titles.join()) return false;
  return isProper(short) && isProper(long) && a.words.length > 0 && a.words.every((word) => b.words.includes(word));
}

function abbreviates(short: string, long: string): boolean {
  const initials = wordsIn(long).flatMap((word) => (["of", "and", "for", "the"].includes(word) ? [] : word.charAt(0)));
  return /^\p{Lu}{2,}$/u.test(short) && initials.join("") === short.toLowerCase();
}

/** "Ann Lee, our treasurer," or "Ann Lee (treasurer)" or "our treasurer, Ann Lee," or "treasurer Ann Lee"; never a list. */
function isGlossed(name: string, gloss: string, text: string): boolean {
  const [n, g] = [name, gloss].map((each) => folded(each).replace(/[^\p{L}\p{N} ]/gu, "\\$&"));
  const article = "(?:the|our|my|an?) ";
  const forms = [
    `${n}, ${article}${g}(?:\\.|,(?! and | or ))`,
    `${n} \\((?:${article})?${g}\\)`,
    `${article}${g}, ${n},(?! and | or )`,
    `${article}${g} ${n}`,
  ];
  return isProper(name) && new RegExp(`(?:^|[ (])(?:${forms.join("|")})`).test(folded(text));
}

/** Of two names for one party, the one to keep: a person's name before their job, and the fuller one. Null for two parties. */
export function sameParty(known: string, other: string, text: string): string | null {
  if (folded(known) === folded(other)) return known;
  for (const [a, b] of [
    [known, other],
    [other, known],
  ] as const) {
    if (shortens(b, a) || abbreviates(b, a) || isGlossed(a, b, text)) return a;
  }
  return null;
}

/** Groups mentions by party, in the order in which each first appears. A name that fits several goes to the latest. */
export function grouped<Mention extends { readonly name: string }>(
  mentions: readonly Mention[],
  text: string,
): { name: string; mentions: Mention[] }[] {
  const groups: { name: string; mentions: Mention[] }[] = [];
  for (const mention of mentions) {
    const exact = groups.find((group) => group.mentions.some(({ name }) => folded(name) === folded(mention.name)));
    const group = exact ?? groups.findLast(({ name }) => sameParty(name, mention.name, text) !== null);
    if (!group) groups.push({ name: mention.name, mentions: [mention] });
    else {
      group.name = sameParty(group.name, mention.name, text) ?? group.name;
      group.mentions.push(mention);
    }
  }
  return groups;
}
