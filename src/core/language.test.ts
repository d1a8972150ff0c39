import { expect, test } from "vitest";
import { detectLanguage, isEnglish } from "./language.js";

test.each(["English", "english", "British English", "English (US)", "en", "EN", "en-GB", "en_US", "en US", "en (US)"])(
  "%s is English",
  (language) => expect(isEnglish(language)).toBe(true),
);

test.each(["French", "Bengali", "Enga", "en español", "en français", "de", ""])("%j is not English", (language) =>
  expect(isEnglish(language)).toBe(false),
);

test.each([
  ["Oracle or Postgres", "English"],
  ["T. S. Q? A. B.", "English"],
  ["Ana Ruiz wants Mercado Libre; Jorge prefers Amazon.", "English"],
  ["Nurses demand double pay on Sundays", "English"],
  ["Faut-il fermer la rue principale aux voitures pendant tout l'été ?", "French"],
  ["Нужно решить, закрывать ли главную улицу для автомобилей этим летом.", "Russian"],
  ["Het contract loopt af. Hoe lang?", "Dutch"],
  ["Der Vertrag mit Bank of the West endet bald, und wir wollen die Miete nicht erhöhen.", "German"],
  ["我们需要决定是否使用 Kubernetes 和 the AWS Lambda 来迁移网关。", "Chinese"],
  ["村の井戸は毎年八月に枯れる。", "Japanese"],
  ["הבאר מתייבשת בכל שנה", "Hebrew"],
  ["Kodi ya nyumba inaisha hivi karibuni. Tunataka bei nafuu kwa miaka mitano.", "the language of the situation"],
])("takes %j for %s", (text, language) => {
  expect(detectLanguage(text)).toBe(language);
});
