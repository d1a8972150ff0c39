import { expect, it } from "vitest";
import { firstSentences } from "./sentences.js";

it.each([
  ["Ask Dr. Ng first.", " Then"],
  ["The U.S. Navy pays 3.5 million.", " We"],
  ["Some, e.g. Spain, refuse!", " We"],
  ['She said "never."', " We"],
  ["See No. 5 and say No.", " We"],
  ["1. The rent is 500.", "\n"],
  ["We meet at 10:30.", " We"],
  ["Well... perhaps?", " 40"],
  ["It is the city's.", " We"],
  ["我们不同意。", "但"],
])("ends the first sentence at %j", (sentence, rest) => {
  expect(firstSentences(sentence + rest, 1)).toBe(sentence);
});

it("waits until the last sentence is known to have ended", () => {
  expect(firstSentences("No. It costs 3.", 2)).toBeUndefined();
  expect(firstSentences("No. It costs 3. We", 2)).toBe("No. It costs 3.");
});
