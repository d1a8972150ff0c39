import { describe, expect, test } from "vitest";
import { z } from "zod";
import type { Model, Reply, SayRequest } from "../core/model.js";
import { NO_USAGE } from "../core/usage.js";
import { openMemoryStore } from "../store/open.js";
import { createRun } from "./create.js";
import { playInMemory, settingsFor } from "./play.fixture.js";
import { play } from "./play.js";
import { asking, once, question, SCENARIO, toyModel, turnsOfTheLoop } from "./toy.fixture.js";

const ALONE = { actors: ["Ann"], rounds: 1 };

describe("sayObject", () => {
  async function ask(replies: (string | Reply)[], window = 8192) {
    const requests: SayRequest[] = [];
    const model: Model = {
      ...toyModel(),
      async say(request) {
        const reply = replies[requests.push(request) - 1];
        if (reply === undefined) throw new Error("Asked too often.");
        return typeof reply === "string" ? { text: reply, cut: false } : reply;
      },
    };
    const schema = z.object({ size: z.string().transform((size) => size.toUpperCase()) });
    const protocol = once(async ({ voice }) => voice?.sayObject(asking("Pick."), schema));
    const { state } = await playInMemory(protocol, ALONE, { model, profile: { window } });
    return { value: JSON.parse(state.notes[0] ?? ""), requests, retry: requests[1]?.messages };
  }

  test("sends a closed JSON Schema and gives the parsed value", async () => {
    const { value, requests } = await ask(['{"size":"big"}']);
    expect(value).toEqual({ size: "BIG" });
    expect(requests.map(({ schema }) => schema)).toEqual([
      { type: "object", properties: { size: { type: "string" } }, required: ["size"], additionalProperties: false },
    ]);
  });

  test("asks once more, with the reply, its error and a new seed", async () => {
    const { value, requests, retry } = await ask(['{"size":3}', '{"size":"big"}']);
    expect(value).toEqual({ size: "BIG" });
    expect(retry?.map(({ content }) => content)).toEqual([
      "Pick.",
      '{"size":3}',
      expect.stringMatching(/expected string.*size/s),
    ]);
    expect(requests[0]?.seed).not.toBe(requests[1]?.seed);
  });

  test("never parses a cut reply, even one that is valid", async () => {
    const cut = { text: '{"size":"big"}', cut: true };
    const { value, retry } = await ask([cut, cut]);
    expect(value).toBeNull();
    expect(retry).toEqual([{ role: "user", content: expect.stringMatching(/^Pick\..*cut off/s) }]);
  });

  test.each(["", "rubbish ".repeat(99)])(
    "does not show back a reply that is empty or overflows the window",
    async (text) => {
      const { value, retry } = await ask([text, text], 200);
      expect([value, retry?.length]).toEqual([null, 1]);
    },
  );
});

describe("weigh", () => {
  const weighing = (...texts: string[]) => once(async ({ voice }) => voice?.weigh("appraise", texts.map(question)));

  test("asks a question once, however many want it at the same moment, and records the hits as free", async () => {
    const model = toyModel(() => turnsOfTheLoop(5));
    const { calls, state } = await playInMemory(weighing("a", "b", "a"), SCENARIO, { model });
    expect(model.sent).toEqual(["a|b"]);
    const [a, b, again] = JSON.parse(state.notes[2] ?? "");
    expect(again).toEqual(a);
    expect(b).not.toEqual(a);
    expect(calls.find(({ actor }) => actor === "Ann")).toMatchObject({ hits: 1, usage: { requests: 1 } });
    expect(calls.find(({ actor }) => actor === "Cy")).toMatchObject({ hits: 3, usage: NO_USAGE });
  });

  test("shares answers between runs, but not between models, methods or servers", async () => {
    const store = await openMemoryStore();
    const base = settingsFor({ model: toyModel() });
    const protocol = weighing(...Array.from({ length: 120 }, (_, index) => `q${index}`));
    const requests: number[] = [];
    for (const settings of [
      base,
      { ...base, seed: 2 },
      settingsFor({ models: { Ann: toyModel() } }),
      settingsFor({ model: toyModel(), profile: { weighing: "stated" } }),
      { ...base, baseUrl: "http://example.invalid" },
    ]) {
      const id = await createRun(store, { protocol, scenario: ALONE, settings, title: "Toy" });
      requests.push((await play({ store, id, protocol, models: async () => toyModel() })).usage.requests);
    }
    expect(requests).toEqual([1, 0, 1, 1, 1]);
  });

  test("asks again what had no usable answer", async () => {
    const asked: string[] = [];
    const model: Model = {
      ...toyModel(),
      weigh: async (questions) => questions.map(({ text }) => (asked.push(text) === 1 ? null : [1, 0])),
    };
    const questions = [question("a"), question("b")];
    const protocol = once(async ({ voice }) => [
      await voice?.weigh("x", questions),
      await voice?.weigh("x", questions),
    ]);
    const { state } = await playInMemory(protocol, ALONE, { model });
    expect([asked, state.notes]).toEqual([["a", "b", "a"], ["[[null,[1,0]],[[1,0],[1,0]]]"]]);
  });

  test("makes no call of an empty batch", async () => {
    const { calls, state } = await playInMemory(weighing(), ALONE, { model: toyModel() });
    expect([calls, state.notes]).toEqual([[], ["[]"]]);
  });
});
