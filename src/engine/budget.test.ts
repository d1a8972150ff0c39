import { expect, test } from "vitest";
import type { Model } from "../core/model.js";
import { playInMemory } from "./play.fixture.js";
import { asking, MOST, once, SCENARIO, toy, toyModel, turnsOfTheLoop } from "./toy.fixture.js";

const speakOnce = once(async ({ voice }, actor) => voice?.say(asking(actor)));

// A toy request reserves 30 tokens and $0.50, and uses 15 tokens and $0.25.
test.each([
  ["--max-requests", { maxRequests: 7 }, { maxRequests: 99 }, 7],
  ["--max-tokens", { maxTokens: 100 }, { maxTokens: 9999 }, 5],
  ["--max-cost", { maxCost: 1 }, { maxCost: Infinity }, 3],
])(
  "%s pauses before the request that might pass it, and a higher limit finishes the same run",
  async (flag, low, high, sent) => {
    const model = toyModel(() => turnsOfTheLoop(2));
    const paused = await playInMemory(toy, SCENARIO, { model, budget: low });
    expect([paused.run.status, model.sent.length]).toEqual(["paused", sent]);
    expect(paused.run.pause?.remedy).toMatch(new RegExp(`${flag}.*total for the run`));
    expect([(await paused.resume()).run.status, model.sent.length]).toEqual(["paused", sent]);
    expect((await paused.resume(high)).log).toEqual((await playInMemory(toy, SCENARIO, { model: toyModel() })).log);
  },
);

test("a reservation that only others are in the way of waits for them", async () => {
  let inFlight = 0;
  let most = 0;
  const model = toyModel(async () => {
    most = Math.max(most, ++inFlight);
    await turnsOfTheLoop(5);
    inFlight--;
  });
  const { run } = await playInMemory(speakOnce, SCENARIO, { model, budget: { maxTokens: 60 } });
  expect([run.status, run.usage.requests, most]).toEqual(["finished", 3, 2]);
});

test("raising one limit keeps the others", async () => {
  const paused = await playInMemory(toy, SCENARIO, { model: toyModel(), budget: { maxRequests: 1, maxCost: 1 } });
  const { run } = await paused.resume({ maxRequests: 99, maxCost: undefined });
  expect(run.budget).toEqual({ maxRequests: 99, maxCost: 1 });
  expect(run.pause?.remedy).toContain("--max-cost");
});

function forgetful(most = MOST): Model {
  return { ...toyModel(), say: (_, { reserve }) => reserve(most).then(() => ({ text: "", cut: false })) };
}

test("a reservation that a model never settles is charged in full, as an estimate", async () => {
  const { run, calls } = await playInMemory(speakOnce, SCENARIO, { model: forgetful(), budget: { maxTokens: 60 } });
  expect(run).toMatchObject({ status: "paused", usage: { requests: 2, outputTokens: 40, estimated: true } });
  expect(calls.find(({ actor }) => actor === "Ann")?.usage).toEqual({ ...MOST, estimated: true });
});

test("a limit on cost refuses a model whose price is unknown", async () => {
  const model = forgetful({ ...MOST, cost: null });
  const { run } = await playInMemory(speakOnce, SCENARIO, { model, budget: { maxCost: 5 } });
  expect(run).toMatchObject({ status: "failed", failure: { code: "budget.unpriced" }, usage: { requests: 0 } });
});
