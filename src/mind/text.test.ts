import { expect, test } from "vitest";
import { contentWords, inSentence, nearlyRepeats, splitSentences, splitWords } from "./text.js";

test("titles, initials and decimals do not end a sentence", () => {
  expect(splitSentences("Dr. Vale says 3.5 is enough. Is the U.S. Navy in? No!")).toEqual([
    "Dr. Vale says 3.5 is enough.",
    "Is the U.S. Navy in?",
    "No!",
  ]);
  expect(splitSentences("我不同意。太贵了。")).toHaveLength(2);
});

test.each([
  ["A long lease", "a long lease"],
  ["Two years.", "two years"],
  ["EU rules", "EU rules"],
  ["New York", "New York"],
])("%s goes into a sentence as %s", (label, inside) => {
  expect(inSentence(label)).toBe(inside);
});

test("forms of one word meet", () => {
  expect(contentWords("The banks are lending")).toEqual(contentWords("a bank lends"));
});

test("a repeat is found in any script, and the same subject alone is no repeat", () => {
  expect(nearlyRepeats("我们必须重建码头", "是的，我们必须重建码头。")).toBe(true);
  expect(nearlyRepeats("The quay must be rebuilt soon.", "Nobody will pay for the quay.")).toBe(false);
});

test("a Latin word or a figure does not swallow the unspaced words after it", () => {
  expect(splitWords("AI模型要4500元")).toEqual(["ai", "模", "型", "要", "4500", "元"]);
});
