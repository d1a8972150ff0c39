import { expect, test } from "vitest";
import { seeded } from "../../core/random.js";
import { compare } from "./compare.js";
import { matchReasons } from "./reasons.js";

const topic = (id, ...options) => ({
  id,
  question: id,
  options: Object.fromEntries(options.map((each) => [each, each])),
});
const rows = (answers, more = () => ({})) =>
  answers.map((choices, at) => ({ group: `${at}`, variant: "", choices, first: {}, ...more(at) }));
const on = (id, values) => [...values].map((value) => ({ [id]: `${value}` }));

test("error, spread and the uniform baseline are those worked out by hand", () => {
  const topics = [topic("a", "y", "n"), topic("b", "p", "q", "r")];
  const both = (a, b) => rows([...a].map((value, at) => ({ a: value, b: b[at] })));
  const found = compare(topics, both("yyyn", "pppp"), both("ynnn", "ppqr"));
  expect(found.error).toBeCloseTo((0.5 + 0.5) / 2);
  expect(found.uniform).toBeCloseTo((0.25 + 1 / 6) / 2);
  expect(found.spread.simulated).toBeCloseTo(3 / 6);
  expect(found.spread.real).toBeCloseTo(3 / 6 + 5 / 6);
});

test("on a range, a near miss costs less than a far one", () => {
  const topics = [topic("x", "0", "10", "20", "30", "40")];
  const errorAt = (value) => compare(topics, rows(on("x", [value])), rows(on("x", [0]))).error;
  expect([0, 10, 40].map(errorAt)).toEqual([0, 0.25, 1]);
});

test("samples from one source are seldom called different, and from two sources nearly always", () => {
  const topics = [topic("a", "y", "n")];
  const random = seeded(1);
  const draw = (share) =>
    rows(
      on(
        "a",
        Array.from({ length: 25 }, () => (random() < share ? "y" : "n")),
      ),
    );
  const called = (share) =>
    Array.from({ length: 40 }, () => compare(topics, draw(0.3), draw(share))).filter(({ different }) => different)
      .length;
  expect(called(0.3)).toBeLessThanOrEqual(4);
  expect(called(0.85)).toBeGreaterThanOrEqual(36);
});

test("the floor falls with more rows, and people in one group count as one observation", () => {
  const topics = [topic("a", "y", "n")];
  const floorOf = (times) =>
    compare(topics, rows(on("a", "yn".repeat(times))), rows(on("a", "yn".repeat(times)))).floor;
  expect(floorOf(100)).toBeLessThan(floorOf(4) / 3);
  const [ours, theirs] = ["y".repeat(20), "n".repeat(20)].map((answers) => on("a", answers));
  const inTens = (at) => ({ group: `${Math.floor(at / 10)}` });
  expect(compare(topics, rows(ours), rows(theirs)).different).toBe(true);
  expect(compare(topics, rows(ours, inTens), rows(theirs, inTens)).p).toBeCloseTo(1 / 3, 1);
});

test("a different mix of variants is not taken for a different simulator", () => {
  const sample = (calm, tense) =>
    rows(on("a", "n".repeat(calm) + "y".repeat(tense)), (at) => ({ variant: at < calm ? "calm" : "tense" }));
  expect(compare([topic("a", "y", "n")], sample(30, 3), sample(3, 30)).different).toBe(false);
});

test("a cause is set beside the reason that shares its words, and the other reasons are kept", () => {
  const tested = [
    { text: "The bridge closes every winter.", cause: true },
    { text: "The rent is low.", cause: false },
  ];
  const given = ["Low rent", "Winter bridge closures", "Low rent"];
  expect(matchReasons([{ links: [{ move: "Ada moved.", tested }] }], given)).toMatchObject({
    causes: [{ nearest: "Winter bridge closures" }],
    unmatched: ["Low rent"],
  });
});
