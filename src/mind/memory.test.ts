import { expect, test } from "vitest";
import { recall, remember } from "./memory.js";
import { foldMind, hear, newMind } from "./mind.js";

const ferry = { name: "Ferry", stance: "Winter crossings lose money.", scores: { term: { short: 10, long: 0 } } };
const port = { name: "Quay", stance: "The piling is rotten.", scores: { term: { short: 0, long: 10 } } };
const point = (id, text, option = "long") => ({ id, topic: "term", option, side: "for", text, source: "Port" });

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
  const stream = newMind(ferry);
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
  const stream = { ...newMind(ferry), memories: [memory(1, older), memory(2)] };
  expect(recall(stream, { turn: 3, topic: "rent", text: "" }, 1)[0].seq).toBe(recalled);
});

test("one speech is stored as more important by the actor whom it threatens", () => {
  const [threatened, served] = [ferry, port].map((actor) => {
    const mind = newMind(actor);
    hear(mind, memory(1, { point: point("p", "The bank insists.") }));
    return mind.memories[0].importance;
  });
  expect(threatened).toBeGreaterThan(served);
});

test("from the same memories and cue, each actor recalls what touches its own interests", () => {
  const memories = ["Winter crossings are cancelled.", "The piling needs work."].map((text, seq) =>
    memory(seq, { turn: 1, point: point(text, text) }),
  );
  const first = (actor) => recall({ ...newMind(actor), memories }, { turn: 2, topic: "term", text: "" }, 1)[0].seq;
  expect([first(ferry), first(port)]).toEqual([0, 1]);
});

/** Hears and appraises one point a turn. Only the second convinces, and the third is confidential. */
function debate(mind, turns, importance) {
  for (let seq = 1; seq <= turns; seq += 1) {
    hear(mind, memory(seq, { importance, confidential: seq === 3, point: point(`p${seq}`, "A claim.", "short") }));
    const appraisal = { point: `p${seq}`, heard: seq, topic: "term", option: "short", trust: 0.5 };
    foldMind(mind, { type: "appraised", appraisals: [{ ...appraisal, weight: seq === 2 ? 1 : 0 }] });
  }
  return mind;
}

test("an actor reflects once enough that matters to it has been said, and cites its evidence", () => {
  expect(debate(newMind(ferry), 5, 0.1).summaries).toEqual([]);
  expect(debate(newMind(ferry), 5, 0.8).summaries).toEqual([
    {
      on: "term",
      text: "Points on term that convinced you: Port, 1 of 4. The weightiest: Gist 2.",
      cites: [1, 2, 4, 5],
    },
  ]);
});

test("a new reflection takes the place of the last, so that a long run's prompt is no longer", () => {
  const reflections = debate(newMind(ferry), 500, 0.8).summaries.filter(({ on }) => on);
  expect(reflections).toHaveLength(1);
  expect(Math.min(...reflections[0].cites)).toBeGreaterThan(450);
});

test("with memory off, only the last event is kept, and nothing is drawn from the rest", () => {
  const mind = debate(newMind(ferry, ["memory"]), 60, 0.8);
  expect(recall(mind, { turn: 60, topic: "term", text: "" }, 8).map(({ seq }) => seq)).toEqual([60]);
  expect(mind.summaries).toEqual([]);
});
