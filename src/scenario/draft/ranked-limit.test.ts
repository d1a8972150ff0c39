import { expect, test } from "vitest";
import { findWish, listLimited } from "./ranked-limit.js";

const topic = { options: ["2,400", "2,700", "2,900"] };

test.each([
  ["2,700", "I cannot pay more than 2,700.", ["2,900"], "2,400"],
  ["2,700", "I will not let it for under 2,700.", ["2,400", "2,700"], "2,900"],
  ["2,700", "I cannot pay more than 2,800.", ["2,900"], "2,700"],
  ["2,700", "It must be 2,700.", ["2,400", "2,900"], "2,700"],
])("a wish for %s beside %j, refusing %j, is for %s", (chosen, text, refused, wish) => {
  expect(findWish(topic, chosen, { text }, refused)).toBe(wish);
});

test("a limit on the rent bars no length of lease, whatever the model refuses", () => {
  const lease = { options: ["1 year", "5 years", "10 years"] };
  expect(listLimited([topic, lease], { text: "I cannot pay more than 2,700." }, ["2,900", "1 year"])).toEqual([topic]);
  expect(listLimited([topic, lease], { text: "I will never take a short lease." }, ["1 year"])).toEqual([lease]);
});
