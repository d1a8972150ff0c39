import { expect, test } from "vitest";
import { NO_USAGE } from "../../core/usage.js";
import { playInMemory } from "../../engine/play.fixture.js";
import { scriptedModel } from "../../models/scripted.fixture.js";
import { summarise } from "./card.js";
import { createMarking } from "./exam.js";
import { computeScores, type MarkedQuestion, mapContenders } from "./scores.js";
import { addWork, measureWork } from "./work.js";

const at = (second: number) => ({ startedAt: new Date(second * 1000).toISOString(), milliseconds: 40_000 });
const call = (second: number) => ({
  ...at(second),
  reply: {},
  usage: { ...NO_USAGE, requests: 10, inputTokens: 1000 },
});
// Two runs that played at the same time, each with two calls that overlap.
const WORKS = mapContenders(() => addWork([0, 5].map((start) => measureWork([call(start), call(start + 10)]))));

/** Of 20 questions, the student finds the flaw in the first so many, and likewise its base. */
function mark(student: number, base: number): MarkedQuestion[] {
  const counts = { student, base, teacher: 18, team: 20 };
  return Array.from({ length: 20 }, (_, place) => ({
    question: "",
    conclusion: "",
    replies: mapContenders((each) => ({ text: "", mark: { found: place < counts[each], objections: 2 } })),
  }));
}

test.each([
  [12, 4, "The student is better than its base. It found the flaw in 12 of 20 held-out questions, and its base in 4"],
  [9, 4, "The student is no better than its base, as far as this test can tell. It found the flaw in 9 of 20"],
  [4, 12, "The student is worse than its base."],
])("%i flaws against %i are told plainly", (student, base, words) => {
  expect(summarise(computeScores(mark(student, base), WORKS, "judge"))[0]).toContain(words);
});

test("time is each run's own, however many played at once, and a question with an unmarked reply counts for nobody", () => {
  const [first, ...rest] = mark(12, 4) as [MarkedQuestion, ...MarkedQuestion[]];
  const unmarked = { ...first, replies: { ...first.replies, base: { text: "", mark: null } } };
  const scores = computeScores([unmarked, ...rest], WORKS, "judge");
  expect(scores.unmarked).toBe(1);
  expect(scores.contenders.student).toMatchObject({
    found: { count: 11, of: 19 },
    requests: 2,
    tokens: 200,
    seconds: 5,
  });
});

test("each mark goes back to its own reply after the shuffle, and an empty reply finds nothing", async () => {
  const model = scriptedModel({
    weigh({ context, choices }) {
      const reply = context[0]?.content.split("\n").at(-1);
      const picked = { Leak: ["Yes", "one"], Cost: ["No", "three"] }[reply ?? ""];
      return picked ? choices.map((choice) => Number(picked.includes(choice))) : null;
    },
  });
  const papers = Array.from({ length: 10 }, (_, place) => ({
    question: `Buy roof ${place}?`,
    conclusion: "It leaks.",
    replies: ["Leak", "", "Cost", "Noise"],
  }));
  const { run } = await playInMemory(createMarking(papers), {}, { model });
  const marks = [
    { found: true, objections: 1 },
    { found: false, objections: 0 },
    { found: false, objections: 3 },
    null,
  ];
  expect(run.outcome).toEqual(papers.map(() => marks));
});
