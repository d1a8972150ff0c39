import { expect, test } from "vitest";
import type { SayRequest } from "../../../../core/model.js";
import { scriptedModel } from "../../../../models/scripted.fixture.js";
import { duel, FREE, plans, playGame, writer } from "../../wargame.fixture.js";

const ACTIONS = ["Offer talks", "Send a patrol", "Cut trade", "Call an ally", "Lay buoys"].map((text, at) => ({
  id: `a${at}`,
  text,
}));
const TEAMS = [{ name: "North", stance: "Keep the reef." }];
const game = (changes = {}) => duel({ ask: "any", variables: [], teams: TEAMS, actions: ACTIONS, ...changes });
const read = ({ messages }: SayRequest) => messages.map(({ content }) => content).join("\n");

function planner(...taken: string[]) {
  const answers = ACTIONS.map(({ text }) => [text, taken.includes(text) ? "yes" : "no"]);
  return scriptedModel({ say: () => JSON.stringify({ aim: "Stay calm.", ...Object.fromEntries(answers) }) });
}

test("a guided plan becomes the orders on every seed, in one request that no order of the file changes", async () => {
  const model = planner("Offer talks", "Lay buoys");
  for (let seed = 1; seed <= 20; seed += 1) {
    const actions = seed % 2 === 0 ? ACTIONS : ACTIONS.toReversed();
    const { orders } = await playGame(game({ actions }), { model, seed, silent: true });
    expect(orders("North")).toEqual([["a0", "a4"]]);
  }
  expect([model.said.length, new Set(model.said.map(read)).size, model.weighed.length]).toEqual([20, 1, 0]);
});

test("a plan is made from the situation, the news and the last orders, and keeps to red lines and exclusions", async () => {
  const model = planner("Offer talks", "Send a patrol", "Cut trade");
  const scenario = game({
    rounds: [{ text: "A trawler is seized." }, { text: "The crew is freed." }],
    actions: ACTIONS.map((action) => (action.id === "a1" ? { ...action, excludes: ["a0"] } : action)),
    actors: [{ name: "Envoy", team: "North", stance: "Avoid a war.", redLines: ["a2"] }],
    injects: [{ round: 2, text: "A storm is near." }],
  });
  expect((await playGame(scenario, { model, silent: true })).orders("North")).toEqual([["a0"], ["a0"]]);
  const [first, second] = model.said.map(read);
  expect(first).not.toContain("storm");
  expect(second).toMatch(/one reef.*trawler.*freed.*storm.*last orders: Offer talks\..*Avoid a war/s);
});

test("with no usable plan the team has refused, and code gives no orders for it", async () => {
  const { orders, run } = await playGame(game(), { model: scriptedModel({ say: () => "Hm." }), silent: true });
  expect([orders("North"), run.outcome?.refused]).toEqual([[null], 1]);
});

test("a free model is told that a ballot may hold more than four orders, and all of them stand", async () => {
  const ids = ACTIONS.map(({ id }) => id);
  const model = writer({ orders: () => plans([ids]) });
  expect((await playGame(game(), { model, profile: FREE, silent: true })).orders("North")).toEqual([ids]);
  expect(model.said.map(read).join()).toContain("A ballot may have more");
});

test("news that takes a side is weighed in its own round, and is part of the story after it", async () => {
  const model = { ...planner("Offer talks"), weigh: scriptedModel({ weigh: () => [0, 0, 1] }).weigh };
  const injects = [{ round: 1, against: "a1", text: "The strait is mined." }];
  await playGame(game({ rounds: [{}, {}], injects }), { model, silent: true });
  expect(model.said.map((request) => read(request).includes("mined"))).toEqual([false, true]);
});
