import fc from "fast-check";
import { expect, test } from "vitest";
import { HARBOUR } from "../../../scenario/harbour.fixture.js";
import { cleaned } from "../../../scenario/sketch.js";
import { parseScenario, readScenario } from "../../scenario.fixture.js";
import { conferenceSchema } from "../schema.js";
import { scenarioToYaml } from "./write.js";

const harbour = conferenceSchema.parse(parseScenario(HARBOUR, "s.yaml"));

test("a written scenario reads back the same", async () => {
  const summit = conferenceSchema.parse(await readScenario("summit"));
  expect(parseScenario(scenarioToYaml(summit), "s.yaml")).toEqual(summit);
}, 30_000);

test("whatever a model wrote stays text", () => {
  const odd = fc.constantFrom("null", "~", "1.10", "a: b", "# c", "- d", "*e", "<<", "---", "x ".repeat(200));
  const text = fc
    .oneof(odd, fc.string({ unit: "binary" }), fc.string())
    .map(cleaned)
    .filter((each) => each !== "");
  fc.assert(
    fc.property(text, (words) => {
      const concerns = [{ topic: "term", for: "long", text: words }];
      const scenario = { ...harbour, title: words, actors: harbour.actors.map((actor) => ({ ...actor, concerns })) };
      expect(parseScenario(scenarioToYaml(scenario), "s.yaml")).toEqual(scenario);
    }),
    { seed: 1, numRuns: 60 },
  );
}, 30_000);

test("a comment stands above each doubtful part, and no other", () => {
  const marks = { derived: ["positions.term", "positions.rent"], doubtful: ["positions.rent"] };
  const actors = harbour.actors.map((actor) => (actor.positions ? { ...actor, ...marks } : actor));
  const text = scenarioToYaml({ ...harbour, actors });
  expect(text).toMatch(/term: short\n +# Doubtful: .*\n +rent: low/);
  expect(text.match(/# Doubtful/g)).toHaveLength(1);
});
