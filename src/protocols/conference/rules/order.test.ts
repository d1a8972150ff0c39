import fc from "fast-check";
import { expect, test } from "vitest";
import { type Random, seeded, shuffled } from "../../../core/random.js";
import { parseScenario } from "../../scenario.fixture.js";
import { playHarbour } from "../conference.fixture.js";

const OPTIONS = ["ash", "beech", "cedar", "dogwood"];

/** Scores are coarse, so that there are many ties for an order to break. */
function invent(random: Random) {
  const sheet = () => Object.fromEntries(OPTIONS.map((option) => [option, 10 * Math.floor(4 * random())]));
  const options = Object.fromEntries(OPTIONS.map((option) => [option, `Use ${option}`]));
  return {
    topics: [
      ...["floor", "roof"].map((id) => ({ id, question: `Which wood for the ${id}?`, options })),
      { id: "price", question: "What price?", range: { from: 0, to: 12 } },
    ],
    actors: ["Ann", "Bo", "Cy", "Di", "Ed"].map((name) => ({
      name,
      stance: "Build it my way.",
      scores: { floor: sheet(), roof: sheet(), price: random() < 0.5 ? { 0: 0, 12: 24 } : { 0: 24, 12: 0 } },
      walkAway: [35, 55],
    })),
  };
}

/** Every list and every map in a new order. */
function jumble(value: unknown, random: Random): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return shuffled(random, value).map((each) => jumble(each, random));
  return Object.fromEntries(shuffled(random, Object.entries(value)).map(([key, each]) => [key, jumble(each, random)]));
}

test("the same seed gives the same speakers, moves and deal, however the file orders options, topics and actors", async () => {
  const procedure = fc.record({
    chair: fc.boolean(),
    agenda: fc.constantFrom("in-order", "together"),
    rule: fc.constantFrom("unanimous", "all-but-one"),
    rounds: fc.constant(2),
    turns: fc.constantFrom(undefined, 12),
  });
  const deals = new Set<string>();
  const property = fc.asyncProperty(procedure, fc.nat(), async (rules, seed) => {
    const play = async (game: object) => {
      const text = JSON.stringify({ title: "The hall", situation: "A hall is to be built.", ...rules, ...game });
      const { run, all } = await playHarbour(parseScenario(text, "hall.json"), { seed });
      const moves = all("spoke").map(({ actor, move }) => ({ actor, ...move, changes: undefined }));
      return { deal: run.outcome.deal, accepted: run.outcome.accepted.toSorted(), moves };
    };
    const game = invent(seeded(seed, "game"));
    const other = jumble(game, seeded(seed, "order")) as typeof game;
    // Taken in order, the topics are the agenda, which the author chose.
    if (rules.agenda === "in-order") {
      other.topics = game.topics.flatMap(({ id }) => other.topics.filter((topic) => topic.id === id));
    }
    const played = await play(game);
    expect(await play(other)).toEqual(played);
    deals.add(JSON.stringify(played.deal));
  });
  await fc.assert(property, { seed: 1, numRuns: 16, endOnFailure: true });
  expect(deals.size).toBeGreaterThan(4);
});
