import { expect, test } from "vitest";
import { buildHistory } from "../../lens/history.js";
import { buildIntentionsSection } from "../../report/intentions.js";
import { duel, FREE, playGame, writer } from "../../wargame.fixture.js";

const SEEDS = Array.from({ length: 40 }, (_, at) => at + 1);
const order = (action) => [{ kind: "order", action }];
const ACTIONS = ["talk", "patrol", "trade"].map((id) => ({ id, text: `Try to ${id}` }));

/** North's choices over many seeds, when its model would talk, or else patrol with this probability. */
async function listChoices(probability, changes = {}, replies = {}) {
  const alternatives = [{ reason: "They only respect hulls.", orders: ["patrol"], probability }];
  const orders = () => ({
    notes: "Talk is cheap.",
    plan: "Wait them out.",
    holds: ["talk"],
    moves: order("talk"),
    alternatives,
  });
  const scenario = duel({ ask: "any", actions: ACTIONS, ...changes });
  const play = (seed) => playGame(scenario, { model: writer({ orders, ...replies }), profile: FREE, seed });
  return (await Promise.all(SEEDS.map(play))).map(({ orders, all, log }) => ({
    action: orders("North").join(),
    reason: all("chose").findLast(({ actor }) => actor === "North").reason,
    planRow: buildIntentionsSection(buildHistory(log))
      ?.blocks.flatMap(({ rows = [] }) => rows)
      .find(([, who]) => who === "North"),
    standings: Object.values(all("stood").findLast(({ actor }) => actor === "North").standings),
  }));
}

test("a plan of many orders is drawn from those that the model stated, and keeps its own reason", async () => {
  const choices = await listChoices(0.4);
  const patrols = choices.filter(({ action }) => action === "patrol");
  expect(patrols.length).toBeGreaterThan(8);
  expect(patrols.length).toBeLessThan(24);
  expect(new Set(choices.map(({ action, reason }) => `${action}: ${reason}`))).toEqual(
    new Set(["talk: Talk is cheap. Wait them out.", "patrol: They only respect hulls."]),
  );
  expect(patrols.flatMap(({ standings }) => standings).filter(({ said, held }) => said !== held)).toEqual([]);
  const marked = choices.filter(({ planRow }) => planRow[2].note.includes("first ballot"));
  expect(marked).toEqual(patrols);
});

const message = () => ({ moves: [{ kind: "message", target: "South", text: "We will talk.", will: ["talk"] }] });

test("a first ballot of exactly 80% stands", async () => {
  const alternatives = Array(5).fill({ orders: ["patrol"], probability: 0.04 });
  const orders = () => ({ moves: order("talk"), alternatives });
  expect(new Set((await listChoices(0, {}, { orders })).map(({ action }) => action))).toEqual(new Set(["talk"]));
});

test.each([
  ["the model has decided", 0.15, {}, {}],
  ["the round asks for one order", 0.4, { ask: "one" }, {}],
  ["the team has sent a message", 0.4, { messages: true }, { message }],
  [
    "the team has talked",
    0.4,
    { actors: ["North", "Envoy"].map((name) => ({ name, team: "North", stance: "Hold." })) },
    { talk: () => ({ speech: "Let us talk to them first.", moves: [{ kind: "argue", side: "for", action: "talk" }] }) },
  ],
])("nothing is drawn when %s", async (_, ...game) => {
  expect(new Set((await listChoices(...game)).map(({ action }) => action))).toEqual(new Set(["talk"]));
});

test.each([
  [
    "percentages",
    [
      { orders: ["patrol"], probability: 40 },
      { orders: ["trade"], probability: 1 },
    ],
    [0.59, 0.4, 0.01],
  ],
  ["an order in both fields", [{ orders: ["patrol"], moves: order("patrol"), probability: 0.3 }], [0.7, 0.3]],
  ["no order at all", [{ orders: ["none"], probability: 0.3 }], [0.7, 0.3]],
])("alternatives keep their odds with %s", async (_, alternatives, odds) => {
  const model = writer({ orders: () => ({ moves: order("talk"), alternatives }) });
  const [chose] = (await playGame(duel({ ask: "any", actions: ACTIONS }), { model, profile: FREE })).all("chose");
  expect([chose, ...chose.alternatives].map(({ probability }) => probability).sort((a, b) => b - a)).toEqual(odds);
});
