import { expect, test } from "vitest";
import { seeded } from "../../core/random.js";
import { computeSensitivity, type SensitivitySetup } from "./sensitivity.js";
import { scenarioFile, studyInMemory, variedModel } from "./study.fixture.js";

/** Only the middling lease passes: it is worth 50 to both, and the port's limit is 8 below that, the ferry's 30. */
const NARROW = `title: A narrow deal
situation: The lease ends in June.
rounds: 1
topics: [{ id: term, question: How long is the lease?, options: { short: Two years, medium: Five years, long: Ten years } }]
actors:
  - { name: Port, stance: We need time., walkAway: 42, scores: { term: { short: 0, medium: 50, long: 100 } } }
  - { name: Ferry, stance: We must stay free., walkAway: 20, scores: { term: { short: 100, medium: 50, long: 0 } } }
`;

test("names the threshold that the deal hangs on, at the smallest size that breaks it", async () => {
  const { sensitivity } = await studyInMemory(scenarioFile(NARROW), { runs: 1, sensitivity: true });
  expect(sensitivity?.findings[0]).toMatchObject({
    result: "a deal",
    smallest: { change: "Port's walk-away value rises from 42 to 52", size: 0.1, result: "no deal", kept: 0 },
    rederived: null,
  });
});

test("derives a derived cast a second time", async () => {
  const file = scenarioFile(NARROW.replace(/, walkAway.*/g, " }"));
  const study = await studyInMemory(file, { runs: 1, sensitivity: true, script: variedModel() });
  expect(study.parts.filter(({ protocol }) => protocol === "derivation")).toHaveLength(2);
  expect(study.sensitivity?.findings[0]?.rederived).toMatchObject({ size: null, runs: 6 });
});

function trials(ending: (name: string, index: number) => string | null): SensitivitySetup<null> {
  return {
    scenario: null,
    runs: 10,
    doubts: Array.from({ length: 20 }, (_, at) => ({
      id: `d${at}`,
      at: () => ({ words: `change ${at}`, scenario: null }),
    })),
    width: 1,
    async play(name, _scenario, index) {
      const ended = ending(name, index);
      return ended === null ? null : { ending: ended, terms: ended };
    },
  };
}

test("chance alone is seldom taken for a flip", async () => {
  let flips = 0;
  for (let seed = 0; seed < 50; seed++) {
    const { findings } = await computeSensitivity(
      trials((name, index) => (seeded(seed, name, `${index}`)() < 0.8 ? "a deal" : "no deal")),
    );
    if (findings[0]?.smallest) flips += 1;
  }
  expect(flips).toBeLessThanOrEqual(5);
});

test("failed runs are no flip, and an even split is not put to the test", async () => {
  const failing = await computeSensitivity(trials((name) => (name === "unchanged" ? "a deal" : null)));
  expect(failing).toMatchObject({ tried: 20, findings: [{ smallest: null }] });
  expect(await computeSensitivity(trials((_name, index) => `ending ${index % 2}`))).toMatchObject({ tried: 0 });
});
