import { findFaults } from "../../../../mind/check.js";
import { splitWords } from "../../../../mind/text.js";

/** Below this many words, a high share of figures and signs does not show that a text is garbled. */
const TERSE_WORDS = 12;

/** A free model's text, or nothing if it is noise. It may be terse, repeat itself for effect, or open with "[page 3]". */
export function keepLegible(text: string): string {
  const bare = text.replace(/^\s*\[[^\]"{]*\]/, "");
  const noise =
    splitWords(bare).length < TERSE_WORDS
      ? !/\p{L}{2}/u.test(bare) || /^\s*[{[]|<\|/.test(bare)
      : findFaults(bare, bare, { about: "", earlier: [], unsayable: [], sayable: bare }).includes("garbled");
  return noise ? "" : text.trim();
}
