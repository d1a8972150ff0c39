import { expect, test } from "vitest";
import { yesOrNo } from "../../../../mind/person.js";
import { buildOptions } from "../../scenario/range.js";
import { toPackage } from "./moves.js";
import { findTerms } from "./terms.js";

const ranged = (id, range) => ({
  id,
  question: `${id}?`,
  range,
  options: buildOptions(range, undefined, [], () => {}),
});
const TOPICS = [
  ranged("price", { from: 30, to: 52, step: 0.5, unit: "cents" }),
  ranged("term", { from: 12, to: 48, step: 6, unit: "months" }),
  ranged("rent", { from: 80000, to: 140000, step: 5000, unit: "€" }),
  { id: "stock", question: "Where?", options: { a: "Stock at the depot", b: "Stock at the creamery" } },
];

test.each([
  ["44.5 cents for 30 months", { price: "44.5", term: "30" }],
  ["30 months at 44,5 cents", { price: "44.5", term: "30" }],
  ["A 36-month deal at 36 cents.", { price: "36", term: "36" }],
  ["price 42, term 42", { price: "42", term: "42" }],
  ["44.4 cents", { price: "44.5" }],
  ["€110,000", { rent: "110000" }],
  ["110k, or 110 000 € if you like", { rent: "110000" }],
  ["We employ 40 drivers, and have since 1998.", {}],
  ["Keep it in your DEPOT", { stock: "a" }],
  ["That is a stock answer", {}],
])("%j names %j", (typed, expected) => {
  const { terms, problem } = findTerms(typed, TOPICS);
  expect([toPackage(terms), problem]).toEqual([expected, undefined]);
});

test("a figure with a range's unit is refused outside it, never moved to another topic", () => {
  expect(findTerms("24 cents", TOPICS).problem).toContain("from 30 cents to 52 cents");
});

test.each([
  ["Yes!", true],
  ["I accept.", true],
  ["ＮＯ", false],
  ["yes?", undefined],
  ["No problem, I accept.", undefined],
  ["OK, but I can't accept that", undefined],
  ["Notice the date", undefined],
])("%j says %s", (typed, answer) => {
  expect(yesOrNo(typed)).toBe(answer);
});
