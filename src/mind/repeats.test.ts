import { expect, it } from "vitest";
import { findNearRepeats } from "./repeats.js";
import { splitWords } from "./word-counts.js";

it("finds copies and near copies, but not the same words in another order", () => {
  const texts = [
    "The bank lends for the quay only against a long lease",
    "Only a long quay lends the lease against for bank the",
    "The bank lends for the quay only against a long contract",
    "the bank lends for the quay, only against a long lease!",
    "",
    "",
  ];
  expect(findNearRepeats(texts.map(splitWords))).toEqual([
    { at: 2, of: 0, similarity: 9 / 11 },
    { at: 3, of: 0, similarity: 1 },
  ]);
});
