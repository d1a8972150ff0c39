import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sample, seeded } from "../../../../core/random.js";
import { playInMemory } from "../../../../engine/play.fixture.js";
import { computeWorth } from "../../../../mind/mandate.js";
import { BARE, HARBOUR } from "../../../../scenario/harbour.fixture.js";
import { parseScenario, readScenario } from "../../../scenario.fixture.js";
import { FREE } from "../../free.fixture.js";
import { conference } from "../../protocol.js";
import { type ConferenceScenario, conferenceSchema } from "../../schema.js";
import { checkScenario, requireAuthored } from "./check.js";
import { findDeals } from "./deals.js";
import { searchForDeal } from "./search.js";
import { talker } from "./talker.fixture.js";

const read = (text: string) => conferenceSchema.parse(parseScenario(text, "s.yaml"));

/** Random scores, with each walk-away value set `slack` below the worth of one hidden package. */
function planted(seed: number, seats: number, size: number, slack: number): ConferenceScenario {
  const random = seeded(seed);
  const options = { a: "A", b: "B", c: "C" };
  const topics = Array.from({ length: size }, (_, index) => ({ id: `t${index}`, question: "Q", options }));
  const hidden = Object.fromEntries(topics.map(({ id }) => [id, sample(random, ["a", "b", "c"])]));
  const worths = () => ({ a: 10 * random(), b: 10 * random(), c: 10 * random() });
  const actors = Array.from({ length: seats }, (_, index) => {
    const actor = {
      name: `A${index}`,
      stance: "s",
      scores: Object.fromEntries(topics.map(({ id }) => [id, worths()])),
    };
    return { ...actor, walkAway: computeWorth(actor, hidden) - slack };
  });
  return { ...read(HARBOUR), topics, actors, injects: [] };
}

describe("whether a deal is possible", () => {
  test("packages are counted under mandates, rule and vetoes", () => {
    // The port signs only a high rent, for five or ten years.
    expect(findDeals(read(HARBOUR)).counts).toEqual({ packages: 6, passing: 2, unanimous: 2 });
    expect(findDeals(read(`${HARBOUR}rule: 1`)).counts).toEqual({ packages: 6, passing: 6, unanimous: 2 });
    const vetoed = `${HARBOUR.replace("walkAway: 45", "walkAway: 100\n    veto: true")}rule: 1`;
    expect(findDeals(read(vetoed))).toMatchObject({
      counts: { passing: 1 },
      example: { package: { term: "long", rent: "high" } },
    });
  });

  test("an actor that can never sign is named", () => {
    expect(findDeals(read(HARBOUR.replace("45", "101")))).toMatchObject({ possible: false, neverSign: ["Port"] });
    expect(findDeals(planted(1, 50, 20, -500))).toMatchObject({ possible: false, counts: null });
  });

  test("among billions of packages, a search finds a planted deal, or says that it cannot tell", () => {
    const found = findDeals(planted(1, 50, 20, 5));
    expect(found).toMatchObject({ possible: true, counts: null });
    expect(found.example?.accepted).toHaveLength(50);
    expect(findDeals(planted(1, 50, 20, -15))).toMatchObject({ possible: null, example: null });
  }, 30_000);

  test("the search agrees with counting", () => {
    const rule = fc.constantFrom<ConferenceScenario["rule"]>("unanimous", "majority", "all-but-one");
    fc.assert(
      fc.property(fc.nat(), fc.constantFrom(0, -3), rule, (seed, slack, rule) => {
        const scenario = { ...planted(seed, 4, 4, slack), rule };
        expect(searchForDeal(scenario) !== null).toBe(findDeals(scenario).possible);
      }),
      { seed: 1, numRuns: 12 },
    );
  }, 30_000);
});

test("gaps leave out authored scores and positions, and seats without a model", () => {
  expect(checkScenario(read(HARBOUR)).gaps).toEqual({
    options: [],
    actors: [{ name: "Café Ferry", positions: [], scores: true, concerns: true }],
  });
  const { gaps } = checkScenario(read(BARE), (name) => name !== "Port");
  expect(gaps.options).toHaveLength(2);
  expect(gaps.actors).toMatchObject([{ name: "Ferry", positions: gaps.options }]);
});

test("a seat without a model needs its part authored", () => {
  expect(() => requireAuthored(read(HARBOUR))).not.toThrow();
  expect(() => requireAuthored(read(BARE), () => true)).not.toThrow();
  expect(() => requireAuthored(read(BARE))).toThrow(/have no "options"; "Port", "Ferry" have no "positions"/);
  expect(() => requireAuthored(read(BARE), (name) => name !== "Port")).toThrow(/and "Port" has no "positions"/);
});

test.each([
  ["summit", "guided"],
  ["summit", "free"],
  ["red-team", "free"],
] as const)(
  "the estimate for %s, %s, is within a factor of two of a scripted run",
  async (name, latitude) => {
    const scenario = conferenceSchema.parse(await readScenario(name));
    const model = talker(latitude === "free" ? 70 : 30);
    const { run } = await playInMemory(conference, scenario, {
      model,
      profile: latitude === "free" ? FREE : { latitude },
    });
    const estimate = checkScenario(scenario).estimates[latitude];
    for (const measure of ["requests", "inputTokens", "outputTokens"] as const) {
      expect(estimate[measure] / run.usage[measure], measure).toBeGreaterThan(0.5);
      expect(estimate[measure] / run.usage[measure], measure).toBeLessThan(2);
    }
  },
  30_000,
);
