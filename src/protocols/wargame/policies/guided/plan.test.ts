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

/** It approves these orders, the first of them most. */
function planner(...taken: string[]) {
  return scriptedModel({
    say: () => "Stay calm.",
    weigh({ text, choices }) {
      if (choices.length === 3) return [0, 0, 1];
      const place = taken.findIndex((order) => text.includes(order));
      return place < 0 ? [0.3, 0.7] : [0.9 - place / 10, 0.1 + place / 10];
    },
  });
}

test("a guided plan becomes the orders on every seed, from questions that show no list of them", async () => {
  const model = planner("Offer talks", "Lay buoys");
  for (let seed = 1; seed <= 20; seed += 1) {
    const actions = seed % 2 === 0 ? ACTIONS : ACTIONS.toReversed();
    const { orders } = await playGame(game({ actions }), { model, seed, silent: true });
    expect(orders("North")).toEqual([["a0", "a4"]]);
  }
  const questions = model.weighed.flat().map((question) => JSON.stringify(question));
  expect([new Set(model.said.map(read)).size, new Set(questions).size]).toEqual([1, ACTIONS.length]);
  for (const question of questions) {
    expect(question).toMatch(/one reef.*Stay calm/);
    expect(ACTIONS.filter(({ text }) => question.includes(text))).toHaveLength(1);
  }
});

test("an approved order brings those that it requires, and the one that is approved most wins a clash", async () => {
  const rules = { a1: { requires: ["a2"] }, a2: { requires: ["a3"] }, a4: { excludes: ["a0"] } };
  const scenario = game({ actions: ACTIONS.map((action) => ({ ...action, ...rules[action.id] })) });
  const model = planner("Lay buoys", "Offer talks", "Send a patrol");
  const [given] = (await playGame(scenario, { model, silent: true })).orders("North");
  expect(given.toSorted()).toEqual(["a1", "a2", "a3", "a4"]);
});

test.each([
  ["is a red line", { a1: { requires: ["a2"] } }, ["a1"]],
  ["needs one that is not on offer", { a1: { requires: ["a2", "a3"] } }, []],
  ["loses a clash", { a1: { requires: ["a2"], excludes: ["a4"] } }, []],
])("an approved order that %s brings nothing with it", async (_, rules, redLines) => {
  const actions = ACTIONS.map((action) => ({ ...action, ...rules[action.id] }));
  const rounds = [{ actions: ["a0", "a1", "a2", "a4"] }];
  const scenario = game({
    actions,
    rounds,
    actors: [{ name: "Envoy", team: "North", stance: "Avoid a war.", redLines }],
  });
  const model = planner("Lay buoys", "Send a patrol");
  expect((await playGame(scenario, { model, silent: true })).orders("North")).toEqual([["a4"]]);
});

test("of two clashing orders that are both all but sure, the surer is given", async () => {
  const actions = [ACTIONS[0], { ...ACTIONS[1], excludes: ["a0"] }];
  const weigh = ({ text }) => (text.includes("patrol") ? [0.999, 0.001] : [0.96, 0.04]);
  const model = scriptedModel({ say: () => "Hold.", weigh });
  expect((await playGame(game({ actions }), { model, silent: true })).orders("North")).toEqual([["a1"]]);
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
  const { orders, run } = await playGame(game(), {
    model: scriptedModel({ say: () => "Hm.", weigh: ({ text }) => (text.includes("patrol") ? null : [1, 0]) }),
    silent: true,
  });
  expect([orders("North"), run.outcome?.refused]).toEqual([[null], 1]);
});

test("a free model is told that a ballot may hold more than four orders, and all of them stand", async () => {
  const ids = ACTIONS.map(({ id }) => id);
  const model = writer({ orders: () => plans([ids]) });
  expect((await playGame(game(), { model, profile: FREE, silent: true })).orders("North")).toEqual([ids]);
  expect(model.said.map(read).join()).toContain("A ballot may have more");
});

test("news that takes a side is weighed in its own round, and is part of the story after it", async () => {
  const model = planner("Offer talks");
  const injects = [{ round: 1, against: "a1", text: "The strait is mined." }];
  await playGame(game({ rounds: [{}, {}], injects }), { model, silent: true });
  expect(model.said.map((request) => read(request).includes("mined"))).toEqual([false, true]);
});
