import { expect, test } from "vitest";
import { isEnglish } from "./language.js";

test.each(["English", "english", "British English", "English (US)", "en", "EN", "en-GB", "en_US", "en US", "en (US)"])(
  "%s is English",
  (language) => expect(isEnglish(language)).toBe(true),
);

test.each(["French", "Bengali", "Enga", "en español", "en français", "de", ""])("%j is not English", (language) =>
  expect(isEnglish(language)).toBe(false),
);
