import { expect, test } from "vitest";
import { harbour, playHarbour } from "../conference.fixture.js";
import { chairSensibly, freeModel } from "../free.fixture.js";

const everyone = (changes) => ({ Port: changes, Ferry: changes, Islanders: changes });

test("records no agreement on an option that nobody has backed", async () => {
  const indifferent = everyone({ scores: { rent: { low: 50, high: 0 } } });
  const { state } = await playHarbour(harbour({ turns: 1, topics: harbour().topics.toReversed() }, indifferent));
  expect(state.room.summaries.get("rent").agreed).toBe(true);
  expect(state.room.summaries.get("term").agreed).toBe(false);
});

test.each([[null], [[0, 1]]])("reads out the record when its model's words may declare a deal: %j", async (answer) => {
  const chair = (asked) => ({ ...chairSensibly(asked), speech: "I am glad that we all agree." });
  const Chair = freeModel({ chair, weigh: () => answer });
  const noDeal = harbour({}, everyone({ walkAway: 101 }));
  const { all } = await playHarbour(noDeal, { models: { Chair }, profile: { latitude: "free" } });
  expect(all("chaired").at(-1).text).toContain("There is no deal");
});

test("with no votes to go on, mostly tries the option that lies between the two sides", async () => {
  const topics = [{ id: "rent", question: "What rent?", options: { low: "Low", middling: "Middling", high: "High" } }];
  const party = (name, low, high) => ({
    name,
    stance: "Win.",
    scores: { rent: { low, middling: 20, high } },
    walkAway: 15,
  });
  const scenario = harbour({ topics, actors: [party("Port", 0, 30), party("Ferry", 30, 0)], turns: 1 });
  const played = await Promise.all(Array.from({ length: 12 }, (_, seed) => playHarbour(scenario, { seed })));
  expect(played.filter(({ run }) => run.outcome.deal?.rent === "middling").length).toBeGreaterThanOrEqual(8);
});
