import fc from "fast-check";
import { expect, test } from "vitest";
import { seeded } from "../../../core/random.js";
import { parseScenario, readScenario } from "../../scenario.fixture.js";
import { harbour, playHarbour } from "../conference.fixture.js";
import { revise } from "../lens/revise.js";

const SEEDS = Array.from({ length: 6 }, (_, at) => at + 1);
const read = (authored) => parseScenario(JSON.stringify({ title: "T", situation: "S", ...authored }), "s.json");
const playAll = (scenario) => Promise.all(SEEDS.map((seed) => playHarbour(scenario, { seed })));

/** A seller and a buyer, each of whom scores a point for every unit of price in its favour. */
function sale(least, most, more = {}) {
  return read({
    agenda: "together",
    topics: [{ id: "price", question: "Price?", range: { from: 0, to: 100 } }],
    actors: [
      { name: "Seller", stance: "Sell.", scores: { price: { 0: 0, 100: 100 } }, walkAway: least },
      { name: "Buyer", stance: "Buy.", scores: { price: { 0: 100, 100: 0 } }, walkAway: 100 - most },
    ],
    ...more,
  });
}

test("under any procedure, nobody signs below its limit and the cap on turns holds", async () => {
  const procedure = fc.record({
    chair: fc.boolean(),
    agenda: fc.constantFrom("in-order", "together"),
    rule: fc.constantFrom("unanimous", "majority", "all-but-one"),
    turns: fc.integer({ min: 1, max: 30 }),
  });
  let signatures = 0;
  const property = fc.asyncProperty(procedure, fc.nat(), async (rules, seed) => {
    const random = seeded(seed);
    const sheet = () => Object.fromEntries(["a", "b", "c"].map((option) => [option, Math.round(50 * random())]));
    const actors = ["A", "B", "C", "D"].map((name) => ({
      name,
      stance: "s",
      scores: { x: sheet(), y: sheet() },
      walkAway: 45,
    }));
    const topics = ["x", "y"].map((id) => ({ id, question: `${id}?`, options: { a: "Aa", b: "Bb", c: "Cc" } }));
    const { run, state } = await playHarbour(read({ ...rules, topics, actors }), { seed });
    const { x, y } = state.room.count.package;
    const signers = actors.filter(({ name }) => run.outcome.accepted.includes(name));
    for (const { scores } of signers) expect(scores.x[x] + scores.y[y]).toBeGreaterThanOrEqual(45);
    signatures += signers.length;
    expect(run.outcome.turns).toBeLessThanOrEqual(rules.turns);
  });
  await fc.assert(property, { seed: 3, numRuns: 40 });
  expect(signatures).toBeGreaterThan(60);
});

test.each([true, false])(
  "with chair: %s, a deal falls between the limits, and there is none if they cross",
  async (chair) => {
    for (const { run } of await playAll(sale(35, 60, { chair }))) {
      expect(run.outcome.deal.price).toBeGreaterThanOrEqual(35);
      expect(run.outcome.deal.price).toBeLessThanOrEqual(60);
    }
    for (const { run } of await playAll(sale(60, 55, { chair }))) expect(run.outcome.deal).toBeNull();
  },
);

test("in direct talks each side comes down and never goes back, and the patient side does better", async () => {
  const meanPrice = async (patience) => {
    const scenario = sale(20, 80, { chair: false, rounds: 8 });
    scenario.actors[0].traits = { patience };
    const runs = await playAll(scenario);
    for (const { all } of runs) {
      const asks = all("spoke").flatMap(({ actor, move }) => (actor === "Seller" ? Number(move.package.price) : []));
      expect(asks).toEqual(asks.toSorted((a, b) => b - a));
    }
    return runs.reduce((sum, { run }) => sum + run.outcome.deal.price, 0) / runs.length;
  };
  expect(await meanPrice(0.9)).toBeGreaterThan((await meanPrice(0.1)) + 10);
});

test("news that sets a limit makes a deal possible, and only its actor learns the limit", async () => {
  const injects = [{ round: 2, text: "The market has turned.", set: { Seller: { walkAway: 20 } } }];
  const { run, all } = await playHarbour(sale(70, 50, { injects }));
  expect(run.outcome.deal.price).toBeLessThanOrEqual(50);
  expect(all("briefed").at(-1)).toMatchObject({ audience: ["Seller"], brief: { walkAway: 20 } });
});

test("a drawn limit varies by seed within its ends, and an adjustment rules out its combination", async () => {
  const runs = await playAll(await readScenario("cartons"));
  const limits = runs.map(({ all }) => all("briefed")[0].brief.walkAway);
  expect(new Set(limits).size).toBeGreaterThan(4);
  expect([Math.min(...limits) >= 36, Math.max(...limits) <= 44]).toEqual([true, true]);

  const deals = async (adjust) =>
    (await playAll(harbour({}, { Port: { adjust } }))).map(({ run }) => run.outcome.deal?.term);
  expect(await deals([])).toContain("long");
  expect(await deals([{ when: { term: ["long"], rent: ["low"] }, add: -40 }])).not.toContain("long");
});

test("a consulted actor speaks, and neither votes nor blocks", async () => {
  const { run, all } = await playHarbour(harbour({}, { Islanders: { votes: 0, walkAway: 1000 } }));
  expect(run.outcome.accepted).toEqual(["Port", "Ferry"]);
  expect(run.outcome.deal).not.toBeNull();
  expect(all("spoke").map(({ actor }) => actor)).toContain("Islanders");
  expect([...all("polled"), ...all("voted")].map(({ actor }) => actor)).not.toContain("Islanders");
});

test("a caucus is about a contested term, and only its two members hear it", async () => {
  const runs = await playAll(await readScenario("summit"));
  const caucuses = runs.flatMap(({ all, state }) => all("caucused").map((event) => ({ ...event, room: state.room })));
  expect(caucuses.length).toBeGreaterThan(0);
  for (const { audience, term, room } of caucuses) {
    expect(audience).toHaveLength(2);
    expect(room.setting.seats.some(({ name }) => room.first.get(name)[term.topic] !== term.option)).toBe(true);
  }
});

test("a changed card keeps what news has set, and moves nobody else's drawn limit", async () => {
  const scenario = await readScenario("cartons");
  const { state } = await playHarbour(scenario);
  const [dairy, packer] = scenario.actors;
  const actors = [{ ...dairy, walkAway: 30, walkAwaySpread: undefined }, packer];
  const [, ...dealt] = revise({ ...scenario, actors }, state, 1);
  expect(dealt).toMatchObject([{ actor: "Dairy", brief: { walkAway: 30, scores: { term: { 36: 9 } } } }]);
});
