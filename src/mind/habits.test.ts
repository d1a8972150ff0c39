import { expect, it } from "vitest";
import { findOwnTerms, findSharedTics } from "./habits.js";
import { splitWords } from "./word-counts.js";

const utterances = [
  ["A", "With all due respect, the quay needs a long lease."],
  ["B", "Passengers come first, with all due respect."],
  ["A", "The quay and its constructor need a long lease."],
  ["B", "With all due respect: passengers hate a long lease."],
  ["A", "Our constructor says so, and the quay agrees."],
].map(([speaker = "", text = ""]) => ({ speaker, topic: "t", words: splitWords(text) }));
const agenda = [splitWords("A long lease")];

it("lists the words that mark each speaker, without common words or the agenda's", () => {
  const terms = findOwnTerms(utterances, agenda);
  expect(terms.get("A")).toEqual(["quay", "constructor"]);
  expect(terms.get("B")?.[0]).toBe("passengers");
});

it("reports a shared phrase once and whole, and not the agenda's", () => {
  expect(findSharedTics(utterances, agenda)).toEqual([
    { phrase: "with all due respect", speakers: ["A", "B"], uses: [0, 1, 3] },
  ]);
  expect(findSharedTics(utterances, []).map(({ phrase }) => phrase)).toContain("a long lease");
});

it("does not call one speaker's catchphrase shared", () => {
  expect(
    findSharedTics(
      utterances.map((each) => ({ ...each, speaker: "A" })),
      [],
    ),
  ).toEqual([]);
});
