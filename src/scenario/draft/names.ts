import { distance } from "fastest-levenshtein";
import { splitWords } from "../../mind/text.js";
import { COMMON_WORDS } from "./screen.js";

const SHORTEST_MISTYPED = 4;

function listTellingWords(name: string): string[] {
  const words = splitWords(name);
  const telling = words.filter((word) => !COMMON_WORDS.has(word));
  return telling.length > 0 ? telling : words;
}

/** "The Union" and "union" are one name. */
export function isSameName(one: string, other: string): boolean {
  return listTellingWords(one).join(" ") === listTellingWords(other).join(" ");
}

/** The name that was meant: the same one, or else the first that holds all its words or is held by it, typos aside. */
export function matchName(typed: string, names: readonly string[]): string | undefined {
  const holds = (whole: string, part: string): boolean => {
    const words = listTellingWords(whole);
    const long = words.filter((word) => word.length >= SHORTEST_MISTYPED);
    return listTellingWords(part).every(
      (word) =>
        words.includes(word) || (word.length >= SHORTEST_MISTYPED && long.some((each) => distance(word, each) <= 1)),
    );
  };
  if (splitWords(typed).length === 0) return undefined;
  return (
    names.find((name) => isSameName(name, typed)) ?? names.find((name) => holds(name, typed) || holds(typed, name))
  );
}
