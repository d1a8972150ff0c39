import { expect, test } from "vitest";
import { recall, remember } from "./memory.js";

const memory = (seq, changes = {}) => ({
  seq,
  turn: seq,
  topic: "term",
  speaker: "Port",
  gist: `Gist ${seq}.`,
  confidential: false,
  trust: 0.5,
  importance: 0.2,
  ...changes,
});

test("old memories roll up into summaries that cite their events, and leave out what is confidential", () => {
  const stream = { memories: [], summaries: [] };
  const special = { 3: { importance: 0.9 }, 4: { importance: 1, confidential: true } };
  for (let seq = 0; seq <= 40; seq += 1) remember(stream, memory(seq, special[seq]));
  expect(stream.summaries).toEqual([{ text: "Gist 0. Gist 1. Gist 3.", cites: [0, 1, 3] }]);
  for (let seq = 41; seq < 2000; seq += 1) remember(stream, memory(seq));
  expect(stream.memories.length + stream.summaries.length).toBeLessThanOrEqual(44);
});

test.each([
  ["recency", {}, 2],
  ["importance", { importance: 0.9 }, 1],
  ["relevance", { topic: "rent" }, 1],
])("%s decides what is recalled", (_, older, recalled) => {
  const stream = { memories: [memory(1, older), memory(2)], summaries: [] };
  expect(recall(stream, { turn: 3, topic: "rent", text: "" }, 1)[0].seq).toBe(recalled);
});
