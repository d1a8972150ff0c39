import { expect, test } from "vitest";
import { withinMandate } from "../../mind/mandate.js";
import { fluentModel, harbour, playHarbour } from "./conference.fixture.js";
import { conferenceSchema } from "./schema.js";

const game = (actors, topics, changes = {}) =>
  conferenceSchema.parse({
    title: "Game",
    situation: "A game.",
    topics: Array.from({ length: topics }, (_, index) => ({
      id: `t${index}`,
      question: `Question ${index}?`,
      options: { a: "Plan one", b: "Plan two", c: "Plan three" },
    })),
    actors: actors.map((actor, index) => ({ name: `P${index}`, stance: "Win.", ...actor })),
    ...changes,
  });

const opposed = [{ positions: { t0: "a" } }, { positions: { t0: "b" } }];

test.each([
  ["two actors with only positions, on one topic", game(opposed, 1)],
  ["a topic that nobody cares about", game(opposed, 2)],
  ["one round and one turn", game(opposed, 2, { rounds: 1, turns: 1 })],
  ["another language", game(opposed, 1, { language: "Deutsch" })],
  [
    "scores that are all zero or all negative",
    game(
      [
        { scores: { t0: { a: 0, b: 0, c: 0 } }, walkAway: 0, redLines: { t0: ["a"] } },
        { scores: { t0: { a: -1, b: -9, c: -4 } }, walkAway: -5 },
      ],
      1,
    ),
  ],
])("a conference with %s ends, with only some seats on a model", async (_, scenario) => {
  for (const latitude of ["guided", "free"]) {
    const { run, log, all } = await playHarbour(scenario, { models: { P0: fluentModel() }, profile: { latitude } });
    expect(run.status).toBe("finished");
    expect(JSON.stringify(log)).not.toMatch(/undefined|NaN|"probability":null/);
    const signers = scenario.actors.filter(({ name }) => run.outcome.accepted.includes(name));
    expect(signers.filter((actor) => !withinMandate(actor, all("counted")[0].package))).toEqual([]);
  }
});

test("a run that is paused again and again has the log of one that never was", async () => {
  const scenario = harbour({ injects: [{ topic: "term", round: 2, to: ["Ferry"], for: "long", text: "No bridge." }] });
  const setup = () => ({ model: fluentModel({ weigh: () => [0.7, 0.1, 0.2] }), silent: true });
  const whole = await playHarbour(scenario, setup());
  let played = await playHarbour(scenario, { ...setup(), budget: { maxRequests: 1 } });
  expect(played.run.status).toBe("paused");
  while (played.run.status === "paused") played = await played.resume({ maxRequests: played.run.usage.requests + 1 });
  expect(played.log).toEqual(whole.log);
});

test("50 actors finish 20 topics, whose packages cannot be enumerated", async () => {
  const scoresOf = (seat) =>
    Object.fromEntries(
      Array.from({ length: 20 }, (_, at) => [`t${at}`, { a: seat % 3, b: (seat + at) % 4, c: at % 2 }]),
    );
  const actors = Array.from({ length: 50 }, (_, seat) => ({ scores: scoresOf(seat) }));
  const { run } = await playHarbour(game(actors, 20, { rounds: 1, rule: "majority" }));
  expect(Object.keys(run.outcome.deal)).toHaveLength(20);
});
