import { expect, test } from "vitest";
import { seeded } from "../../core/random.js";
import { armOf } from "./arm.fixture.js";
import { findComparison } from "./comparison.js";
import { listConcessions, listConduct } from "./dissent.js";
import { computeDifference } from "./estimates.js";
import { buildOutcomes } from "./outcomes.js";
import { countDistinctPositions, hasConcealed, listPositions } from "./positions.js";

test("failed runs are in no count", () => {
  expect(buildOutcomes(armOf("fdddn"))).toMatchObject({
    finished: 4,
    endings: [
      { words: "a deal", share: { count: 3, of: 4 }, example: "run2" },
      { words: "no deal", share: { count: 1, of: 4 }, example: "run5" },
    ],
    packages: [{ terms: ["Ten years", "Low rent"], share: { count: 3 } }],
  });
});

test("arms are paired by seed, on the seeds that finished in both", () => {
  expect(findComparison(armOf("fddn"), armOf("dfnd"))).toMatchObject({
    pairs: 2,
    ending: { difference: { before: 1, after: 1, value: 0 }, clear: false },
    otherEnding: { count: 2, of: 2 },
  });
  expect(findComparison(armOf("df"), armOf("fd"))).toBeNull();
});

test("six seeds that all change are a clear change, and five are not", () => {
  expect(findComparison(armOf("dddddd"), armOf("nnnnnn"))?.ending).toMatchObject({
    clear: true,
    difference: { p: expect.closeTo(1 / 32) },
  });
  expect(findComparison(armOf("ddddd"), armOf("nnnnn"))?.ending.clear).toBe(false);
});

test("the interval of a paired difference covers the truth about 95% of the time", () => {
  const random = seeded(1, "coverage");
  const trials = Array.from({ length: 1000 }, () =>
    computeDifference(Array.from({ length: 20 }, () => [random() < 0.4, random() < 0.7] as const)),
  );
  const covered = trials.filter(({ low, high }) => low <= 0.3 && 0.3 <= high).length;
  expect(covered).toBeGreaterThan(930);
  expect(covered).toBeLessThan(990);
});

test("a holdout is named with what it wanted, and a concession with what came beside it", () => {
  const arm = armOf("dddn");
  expect(listConduct(arm)).toMatchObject([
    { actor: "Ferry", heldOut: { count: 1 }, grievances: [{ wanted: "Two years", got: null, runs: 1 }] },
    { actor: "Port", heldOut: { count: 0 }, grievances: [] },
  ]);
  expect(listConcessions(arm)).toMatchObject([
    { actor: "Port", from: "High rent", to: "Low rent", kept: ["Ten years"], share: { count: 3, of: 4 } },
    { actor: "Ferry", from: "Two years", to: "Ten years", kept: ["Low rent"] },
  ]);
});

test("a holdout who sided with the room is shown with what was left unsettled", () => {
  const arm = armOf("d");
  const runs = arm.runs.map((run) => ({
    ...run,
    result: { label: "no deal", choices: {}, holdouts: ["Port"] },
    tracks: run.tracks.filter(({ topic }) => topic === "term"),
  }));
  expect(listConduct({ ...arm, runs })[0]?.grievances).toMatchObject([{ wanted: "Ten years", got: null }]);
});

test("an actor who was outvoted conceded nothing", () => {
  const arm = armOf("dd");
  const runs = arm.runs.map((run) => ({ ...run, result: run.result && { ...run.result, holdouts: ["Ferry"] } }));
  expect(listConcessions({ ...arm, runs }).map(({ actor }) => actor)).toEqual(["Port"]);
});

test("positions keep what was said apart from what was held", () => {
  const arm = armOf("dddn");
  expect(listPositions(arm)[0]).toMatchObject({
    options: ["Two years", "Ten years"],
    actors: [
      { name: "Port", opened: 1, moved: 0, ended: [0, 4] },
      { name: "Ferry", opened: 0, moved: 3, ended: [1, 3] },
    ],
    rounds: {
      said: [
        [1, 0.25],
        [1, 1.75],
      ],
      held: [
        [1, 1],
        [1, 1],
      ],
    },
  });
  expect([countDistinctPositions(arm, "said")?.value, countDistinctPositions(arm, "held")?.value]).toEqual([1.125, 2]);
});

test("an actor that moved after its last secret ballot is not said to hold another view in private", () => {
  const track = { actor: "Port", topic: "term", said: ["long", "short"] };
  expect(
    [
      ["long", null],
      ["long", "long"],
    ].map((held) => hasConcealed({ ...track, held })),
  ).toEqual([false, true]);
});
