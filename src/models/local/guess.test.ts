import { expect, test } from "vitest";
import { guessNext, sampleAlong } from "./guess.js";

const guessWords = (text) => guessNext(text.split(" ")).join(" ");

test("the guess is what followed the longest earlier match, and is longer after a long one", () => {
  expect(guessWords("a b c d e f x b c y . a b c")).toBe("d e f");
  expect(guessWords("a b c d e f g h i j k l m . a b c d e")).toBe("f g h i j k l");
  expect(guessWords("a b c d . x b")).toBe("");
});

test.each([
  { guess: [4, 5, 6], kept: [4, 5, 6, 7] },
  { guess: [4, 9, 10], kept: [4, 5] },
  { guess: [9], kept: [4] },
])("guessing $guess of a model that counts gives $kept, and leaves no wrong token read", async ({ guess, kept }) => {
  const read = [1, 2];
  const sequence = {
    get nextTokenIndex() {
      return read.length;
    },
    controlledEvaluate: async (input) =>
      input.map(([token]) => {
        read.push(token);
        return { next: { token: token + 1 } };
      }),
    eraseContextTokenRanges: async ([{ start, end }]) => read.splice(start, end - start),
  };
  expect(await sampleAlong(sequence, [1, 2, 3], guess, () => ({}))).toEqual(kept);
  expect(read).toEqual([1, 2, 3, ...kept.slice(0, -1)]);
});
