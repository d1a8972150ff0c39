import { expect, it } from "vitest";
import { scoreChoices, variants } from "./choices.js";

/** Spellings are split at "|"; `table` gives the next token's distribution after each path, and no other may be read. */
function score(choices: string[][], table: Record<string, Record<string, number>>) {
  const spellings = choices.flatMap((forms, choice) => forms.map((form) => ({ choice, tokens: form.split("|") })));
  return scoreChoices(spellings, choices.length, {
    next: async (path) => new Map(Object.entries(table[path.join("")] ?? expect.unreachable(`read ${path}`))),
    isBlank: (token) => token === " ",
  });
}

it("sums a choice's spellings from one distribution, counting a shared first token once", async () => {
  const choices = [
    ["yes", " Yes"],
    ["ne|ver", "ne|VER"],
  ];
  expect(await score(choices, { "": { yes: 0.25, " Yes": 0.25, ne: 0.125 } })).toEqual([0.5, 0.125]);
});

it("reads on past a blank or a shared token, and gives a choice what does not continue it", async () => {
  const table = { "": { " ": 0.5, none: 0.25 }, " ": { 1: 0.5 }, " 1": { 0: 0.25 } };
  expect(await score([[" |1"], [" |1|0"], ["none"]], table)).toEqual([0.1875, 0.0625, 0.25]);
});

it("does not lend a choice the spelling of another", () => {
  expect(variants("yes", ["yes", "no"])).toEqual(["yes", " yes", "Yes", " Yes"]);
  expect(variants("US", ["US", "us"])).toEqual(["US", " US"]);
});
