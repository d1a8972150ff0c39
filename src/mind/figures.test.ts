import { expect, test } from "vitest";
import { findFigures } from "./figures.js";

const values = (text) => findFigures(text).map(({ value }) => value);

test.each([
  ...["4100", "4,100", "4.100", "4 100", "4\u202f100", "4'100", "€4,100.00", "4.100,00 €", "EUR4100", "４１００"],
  ...["4.1k", "4,1K", "$4.1 k", "4.1 thousand", "4.1 grand", "41 hundred", "0.41万"],
  ...["forty-one hundred", "Forty one hundred", "four thousand one hundred", "four thousand, one hundred"],
  ...["four thousand and one hundred", "four thousand a hundred", "four point one thousand"],
])("%j is 4100", (spelling) => {
  expect(values(`We stop at ${spelling} a month.`)).toEqual([4100]);
});

test.each([
  ["two and a half million, 2.5m, 2,500,000 or 25,00,000", [2.5e6, 2.5e6, 2.5e6, 2.5e6]],
  ["half a million or 1.250 million", [5e5, 1.25e6]],
  ["one hundred and five thousand", [105000]],
  ["a million two hundred thousand", [1.2e6]],
  ["between 4,000-4,200", [4000, 4200]],
  ["between four thousand and five thousand", [4000, 5000]],
  ["in 2024 100 boats, then 3, 4 and 5", [2024, 100, 3, 4, 5]],
  ["0.125 or 3.75%", [0.125, 3.75]],
  ["the point is that I'm a grand host", []],
])("%j has %j", (text, expected) => {
  expect(values(text)).toEqual(expected);
});
