import { expect, test } from "vitest";
import { findWish } from "./ranked-limit.js";

const topic = { options: ["2,400", "2,700", "2,900"] };

test.each([
  ["2,700", "I cannot pay more than 2,700.", ["2,900"], "2,400"],
  ["2,700", "I will not let it for under 2,700.", ["2,400", "2,700"], "2,900"],
  ["2,700", "I cannot pay more than 2,800.", ["2,900"], "2,700"],
  ["2,700", "It must be 2,700.", ["2,400", "2,900"], "2,700"],
])("a wish for %s beside %j, refusing %j, is for %s", (chosen, text, refused, wish) => {
  expect(findWish(topic, chosen, { text }, refused)).toBe(wish);
});
