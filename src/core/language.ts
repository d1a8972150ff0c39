import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

export const ENGLISH = "English";

/** These words belong to no other language. */
const PLAINLY_ENGLISH = /\b(?:the|should|whether|which|would|with|our|wants|and)\b/i;

const NAMES = new Intl.DisplayNames("en", { type: "language" });
/** The detector scores text in a language that it does not know below this. */
const LEAST_SCORE = 0.5;
const FEWEST_WORDS = 5;

let detector: typeof import("eld/extrasmall") | undefined;

/** The detector's best guess, named in English, however short the text. */
export function guessLanguage(text: string): string {
  // Its tables take 0.2 s to load, so they are not imported with every command.
  detector ??= createRequire(import.meta.url)(fileURLToPath(import.meta.resolve("eld/extrasmall"))) as NonNullable<
    typeof detector
  >;
  const detected = detector.eld.detect(text);
  if (detected.language === "") return ENGLISH;
  if ((detected.getScores()[detected.language] ?? 0) < LEAST_SCORE) return "the language of the situation";
  // It has one table for both.
  return detected.language === "ms" ? "Indonesian or Malay" : (NAMES.of(detected.language) ?? ENGLISH);
}

/** The language that a text is written in, such as "German". A few words in plain Latin letters count as English. */
export function detectLanguage(text: string): string {
  const sample = text.slice(0, 2000);
  const words = sample.match(/[a-z]{2,}|[^\P{L}a-z]/giu) ?? [];
  const tooShort = words.length < FEWEST_WORDS && !/[^\P{L}a-z]/iu.test(sample);
  const english = words.filter((word) => PLAINLY_ENGLISH.test(word)).length;
  return tooShort || english * 12 >= words.length ? ENGLISH : guessLanguage(sample);
}

/**
 * Of a scenario's `language`, as people type it: "English", "British English", "en", "en-GB", "en_US", "en US".
 * Before a longer word, "en" is the French or Spanish for "in": "en français".
 */
export function isEnglish(language: string): boolean {
  return /^en\b(?!\s+\p{L}{4})|^en_|english/iu.test(language);
}

/** Our prompts are in English, and a small model may answer in it although it was asked for another `language`. */
export function slipsIntoEnglish(text: string, language: string): boolean {
  return !isEnglish(language) && PLAINLY_ENGLISH.test(text) && detectLanguage(text) === ENGLISH;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
