import { capitalised } from "../../core/language.js";
import { splitWords } from "../../mind/text.js";
import { folded, isReserved } from "../file/names.js";
import { cleaned } from "../sketch.js";
import { WISH } from "./brief.js";

const ARTICLE = /^(?:the|an?|der|die|das|el|los|las|le|la|les|il)\s+/iu;
/** What may tell two parties of one name apart: "Our lawyers" and "Their lawyers", "Nurses (day)" and "Nurses (night)". */
const QUALIFIERS = /^(?:our|my|your|his|her|their)\s+|\s*[(（[【].*$/giu;
const TITLES = new Set(["mr", "mrs", "ms", "miss", "dr", "prof", "herr", "frau", "sr", "sra", "mme"]);
/** Words that may stand before a name at the start of a clause, and are no part of it. */
const NO_PART_OF_NAME =
  /^(?:and|but|yet|so|also|however|meanwhile|instead|still|now|then|later|today|yesterday|even|while|whereas|although|though|because|since|if|when|as|for|to|all|both|most|many|these|those|this|that|\p{L}+ly)$/iu;
const LONGEST = 80;

/** Capitalised words in a row, with the particles and titles that names hold. */
export const PROPER =
  /(?:(?:Dr|Mr|Mrs|Ms|Prof)\. )?\p{Lu}[\p{L}\p{M}'’-]*(?: (?:(?:van|von|der|de|da|al|bin) )*\p{Lu}[\p{L}\p{M}'’-]*)*/gu;

export interface NamedParty {
  readonly name: string;
  /** Only a person goes by one word of their name: "Osei" is Amara Osei, but Virginia is not West Virginia. */
  readonly isPerson?: boolean;
}

/** One party, and each time that it was named. */
export interface PartyGroup<Mention> {
  name: string;
  readonly mentions: Mention[];
}

/** A name as an actor bears it, or null if it cannot be one. An article stays where it may be part of a name, as in "La Paz". */
export function readName(mention: string): string | null {
  const whole = cleaned(mention).replace(/^["“*]+|["”*.,:;]+$/gu, "");
  const bare = /^(?:El|La|Le|Los|Las|An?) \p{Lu}/u.test(whole) ? whole : whole.replace(ARTICLE, "");
  const name = capitalize(bare);
  const isName = (each: string): boolean => /\p{L}/u.test(each) && each.length <= LONGEST && !isReserved(each);
  return isName(dropQualifiers(name)) ? ([name, dropQualifiers(name)].find(isName) ?? null) : null;
}

/** "eBay" keeps its small letter. */
function capitalize(name: string): string {
  return /^\p{Ll}+\p{Lu}/u.test(name) ? name : capitalised(name);
}

function dropQualifiers(name: string): string {
  return capitalize(name.replace(QUALIFIERS, ""));
}

const toPattern = (words: string): string => folded(words).replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** The name as the clause has it, with the "our" before it or the brackets after it, which a small model leaves out. */
export function restoreQualifiers(name: string, clause: string): string {
  const bare = dropQualifiers(name);
  if (bare !== name && containsPhrase(clause, name)) return name;
  const pattern = `(\\b(?:our|my|your|his|her|their) )?${toPattern(bare)}( ?[(（[【][^()（）[\\]【】]+[)）\\]】])?`;
  const found = [...clause.matchAll(new RegExp(pattern, "giu"))];
  // In "Unlike their lawyers, our lawyers want…" the wish belongs to the nearer name.
  const [, before = "", after = ""] = found.findLast(({ index }) => index < clause.search(WISH)) ?? found[0] ?? [];
  const spelt = before && !clause.includes(bare) ? bare.toLowerCase() : bare;
  return readName(`${before}${spelt}${after}`) ?? name;
}

/** "West Virginia" for "Virginia", or "Night nurses" for "Nurses", where the clause opens with the name and one word more. */
function restoreFirstWord(name: string, clause: string): string {
  // The word before a full name is more often a job, as in "Treasurer Ann Lee".
  if (isProper(name) && name.includes(" ")) return name;
  const [opening = "", word = ""] =
    new RegExp(`^([\\p{L}\\p{N}-]+) ${toPattern(name)}(?= )`, "iu").exec(clause.replace(ARTICLE, "")) ?? [];
  return (!NO_PART_OF_NAME.test(word) && readName(opening)) || name;
}

/** Gives back the word that a small model left out, where two parties would have one name without it. */
export function separateNamesakes<Mention extends NamedParty & { readonly naming?: string }>(
  mentions: readonly Mention[],
): Mention[] {
  const restored = mentions.map(({ name, naming = "" }) => restoreFirstWord(name, naming));
  return mentions.map((mention, at) => {
    const isShared = mentions.some(({ name }, other) => name === mention.name && restored[other] !== restored[at]);
    return isShared ? { ...mention, name: restored[at] ?? mention.name } : mention;
  });
}

/** Whether the text holds these very words, in this order. */
export function containsPhrase(text: string, words: string): boolean {
  const wanted = splitWords(words).join(" ");
  return wanted !== "" && ` ${splitWords(text).join(" ")} `.includes(` ${wanted} `);
}

function splitTitles(name: string): { titles: string[]; words: string[] } {
  const all = splitWords(name);
  return { titles: all.filter((word) => TITLES.has(word)), words: all.filter((word) => !TITLES.has(word)) };
}

function isProper(name: string): boolean {
  return name.match(PROPER)?.[0] === name;
}

/** "Osei" or "Amara Osei" for "Dr. Amara Osei", but not "Mr Lee" for "Mrs Lee", nor "Ann Lee" for "Mary Ann Lee". */
function shortens(short: NamedParty, long: NamedParty): boolean {
  const [a, b] = [splitTitles(short.name), splitTitles(long.name)];
  if (a.titles.length > 0 && b.titles.length > 0 && a.titles.join() !== b.titles.join()) return false;
  const isPerson = long.isPerson || a.titles.length + b.titles.length > 0;
  const fits = a.words.length === 1 ? b.words.includes(a.words.join()) : a.words.join() === b.words.join();
  return isPerson && isProper(short.name) && isProper(long.name) && fits;
}

function abbreviates(short: string, long: string): boolean {
  const initials = splitWords(long).flatMap((word) =>
    ["of", "and", "for", "the"].includes(word) ? [] : word.charAt(0),
  );
  return /^\p{Lu}{2,}$/u.test(short) && initials.join("") === short.toLowerCase();
}

/** "Ann Lee, our treasurer," or "Ann Lee (treasurer)" or "our treasurer, Ann Lee," or "treasurer Ann Lee"; never a list. */
function isNamedAsSame(name: string, gloss: string, text: string): boolean {
  const [n, g] = [name, gloss].map(toPattern);
  const article = "(?:the|our|my|an?) ";
  const notList = `,(?! and | or | ${article})`;
  const forms = [
    `${n}, ${article}${g}(?:\\.|${notList})`,
    `${n} \\((?:${article})?${g}\\)`,
    `${article}${g}, ${n}${notList}`,
    `${article}${g} ${n}`,
  ];
  return isProper(name) && new RegExp(`(?:^|[ (])(?:${forms.join("|")})`).test(folded(text));
}

/** "Virginia, West Virginia and Ohio": a text that sets two names side by side means two parties. */
function areListed(a: string, b: string, text: string): boolean {
  const follows = (first: string, second: string): boolean =>
    new RegExp(`${toPattern(first)}(?:,|,? (?:and|or|&)) (?:the )?${toPattern(second)}`).test(folded(text));
  return follows(a, b) || follows(b, a);
}

/** Of two names for one party, the one to keep: a person's name before their job, and the fuller one. Null for two parties. */
export function pickNameOfSameParty(known: NamedParty, other: NamedParty, text: string): string | null {
  if (folded(known.name) === folded(other.name)) return known.name;
  for (const [long, short] of [
    [known, other],
    [other, known],
  ] as const) {
    const isShort = shortens(short, long) || abbreviates(short.name, long.name);
    if (isShort ? !areListed(long.name, short.name, text) : isNamedAsSame(long.name, short.name, text))
      return long.name;
  }
  return null;
}

/** Drops a qualifier that tells nobody apart. A text explains a name where it first gives it, so a later bare name is the same party. */
function dropNeedlessQualifiers<Mention extends NamedParty>(mentions: readonly Mention[], listed: boolean): Mention[] {
  return mentions.map((mention) => {
    const bare = dropQualifiers(mention.name);
    const forms = [...new Set(mentions.map(({ name }) => folded(name)))].filter(
      (form) => folded(dropQualifiers(form)) === folded(bare),
    );
    const isGloss = !listed && forms.length === 2 && forms[1] === folded(bare);
    return forms.length === 1 || isGloss ? { ...mention, name: bare } : mention;
  });
}

/**
 * Groups mentions by party, in the order in which each first appears. A name that fits several goes to the latest.
 * `agree` is for a model's list of actors, which already means each as a party: two are joined only if they agree.
 */
export function groupByParty<Mention extends NamedParty>(
  mentions: readonly Mention[],
  text: string,
  agree?: (a: Mention, b: Mention) => boolean,
): PartyGroup<Mention>[] {
  const groups: PartyGroup<Mention>[] = [];
  for (const mention of dropNeedlessQualifiers(mentions, agree !== undefined)) {
    const open = groups.filter((group) => group.mentions.every((each) => agree?.(each, mention) ?? true));
    const joinedName = ({ name, mentions }: PartyGroup<Mention>): string | null =>
      pickNameOfSameParty(
        { name, isPerson: mentions.some((each) => each.name === name && each.isPerson) },
        mention,
        text,
      );
    const exact = open.find((group) => group.mentions.some(({ name }) => folded(name) === folded(mention.name)));
    const group = exact ?? open.findLast((each) => joinedName(each) !== null);
    if (!group) groups.push({ name: mention.name, mentions: [mention] });
    else {
      group.name = joinedName(group) ?? group.name;
      group.mentions.push(mention);
    }
  }
  return groups.map((group, at) => {
    const namesakes = groups.slice(0, at).filter(({ name }) => folded(name) === folded(group.name)).length;
    return namesakes === 0 ? group : { ...group, name: `${group.name} (${namesakes + 1})` };
  });
}

/** Pairs in which one name begins or ends the other, and which might be one party after all. */
export function findLookalikes(names: readonly string[]): [string, string][] {
  return names.flatMap((short) =>
    names
      .filter((long) => long !== short && isProper(short) && isProper(long) && containsPhrase(long, short))
      .map((long): [string, string] => [short, long]),
  );
}

/** The first passage that names this party, and not merely another whose name holds its name. */
export function findNaming<Passage extends { readonly text: string }>(
  name: string,
  names: readonly string[],
  passages: readonly Passage[],
): Passage | null {
  const longer = names.filter((other) => other !== name && containsPhrase(other, name));
  const withoutLonger = (text: string): string => longer.reduce((rest, other) => rest.replaceAll(other, " "), text);
  return passages.find(({ text }) => containsPhrase(withoutLonger(text), name)) ?? null;
}
