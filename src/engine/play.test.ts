import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DissensusError, Pause } from "../core/errors.js";
import { seeded } from "../core/random.js";
import { sumUsage, usageByActor } from "../core/store.js";
import { openMemoryStore } from "../store/open.js";
import { createRun } from "./create.js";
import { getSettings } from "./journal.js";
import { playInMemory, settingsFor } from "./play.fixture.js";
import { play } from "./play.js";
import { asking, type Noted, once, SCENARIO, toy, toyModel, turnsOfTheLoop } from "./toy.fixture.js";

async function created(model = toyModel(), scenario = SCENARIO) {
  const store = await openMemoryStore();
  const settings = settingsFor({ model });
  const id = await createRun(store, { protocol: toy, scenario, settings, title: "Toy" });
  return { store, id, protocol: toy, settings, models: async (_name: string) => model };
}

const draws = (log: readonly object[]) => log.flatMap((event) => ("draw" in event ? [event.draw] : []));

describe("a run", () => {
  test("numbers its events in the order of the steps, and accounts for every request", async () => {
    const model = toyModel();
    const { run, log, calls, state } = await playInMemory(toy, SCENARIO, { model });
    expect(log.slice(0, 8).map(({ step }) => step)).toEqual(["@started", "0", "0", "0", "1/Ann", "1/Bo", "1/Cy", "2"]);
    expect(log.map(({ seq }) => seq)).toEqual([...log.keys()]);
    expect(run).toMatchObject({ status: "finished", outcome: state.notes, usage: { requests: model.sent.length } });
    expect(sumUsage(calls)).toEqual(run.usage);
    const own = model.sent.filter((sent) => /^Bo:|\/Bo/.test(sent));
    expect(usageByActor(calls).get("Bo")?.requests).toBe(own.length);
  });

  test("is the same whatever the latency, and differs by seed", async () => {
    const { log } = await playInMemory(toy, SCENARIO, { model: toyModel() });
    await fc.assert(
      fc.asyncProperty(fc.integer(), async (seed) => {
        const random = seeded(seed);
        const model = toyModel(() => turnsOfTheLoop(Math.floor(random() * 12)));
        expect((await playInMemory(toy, SCENARIO, { model })).log).toEqual(log);
      }),
      { seed: 1, numRuns: 15 },
    );
    expect(draws((await playInMemory(toy, SCENARIO, { model: toyModel(), seed: 2 })).log)).not.toEqual(draws(log));
  });

  test("draws alike when silent, spoken or without a model", async () => {
    const spoken = await playInMemory(toy, SCENARIO, { model: toyModel() });
    const silent = await playInMemory(toy, SCENARIO, { model: toyModel(), silent: true });
    const none = await playInMemory(toy, SCENARIO);
    expect(new Set(silent.calls.map(({ kind }) => kind))).toEqual(new Set(["weigh"]));
    expect(none.calls).toEqual([]);
    expect(new Set(draws(spoken.log)).size).toBe(12);
    expect([draws(silent.log), draws(none.log)]).toEqual([draws(spoken.log), draws(spoken.log)]);
  });

  test("shows each actor only its view, and sends it to that actor's own model", async () => {
    const models = { Ann: toyModel(), constructor: toyModel() };
    await playInMemory(toy, { actors: ["Ann", "constructor", "__proto__"], rounds: 2 }, { models });
    for (const [actor, { sent }] of Object.entries(models)) {
      expect(new Set(sent.join("\n").match(/secret of \w+/g))).toEqual(new Set([`secret of ${actor}`]));
    }
  });

  test("folds an event as it will be read back", async () => {
    const odd = { type: "noted", text: new Date(0), draw: Number.NaN, seq: 99, step: "mine" } as unknown as Noted;
    const run = await created();
    const heard: unknown[] = [];
    await play({ ...run, protocol: { ...once(async () => 0), act: async () => [odd] }, onEvent: (e) => heard.push(e) });
    expect(heard[0]).toEqual({ seq: 1, step: "1/Ann", type: "noted", text: "1970-01-01T00:00:00.000Z", draw: null });
    expect(heard).toEqual(await run.store.log(run.id, 1));
  });

  test("streams only live calls, and reports its running total", async () => {
    const texts: unknown[] = [];
    const totals: number[] = [];
    const run = await play({
      ...(await created(toyModel(), { actors: ["Ann"], rounds: 1 })),
      onText: (text) => texts.push(text),
      onUsage: ({ requests }) => totals.push(requests),
    });
    expect(texts).toEqual([{ step: "1/Ann", actor: "Ann", text: "I say" }]);
    expect(totals).toEqual(Array.from({ length: run.usage.requests }, (_, index) => index + 1));
  });

  test("is left alone once finished", async () => {
    const run = await created();
    const finished = await play(run);
    expect(await play({ ...run, settings: { ...run.settings, seed: 9 }, budget: { maxRequests: 0 } })).toEqual(
      finished,
    );
  });
});

describe("a faulty protocol", () => {
  test("that makes no event throws, and the run is marked as failed", async () => {
    const run = await created();
    await expect(play({ ...run, protocol: { ...toy, rule: () => [] } })).rejects.toThrow("cannot advance");
    expect(await run.store.run(run.id)).toMatchObject({ status: "failed", failure: { code: "internal" } });
  });

  test("that repeats a step id throws, also after a resumption", async () => {
    const run = { ...(await created()), protocol: { ...toy, next: () => [{ id: "0" }] } };
    await expect(play(run)).rejects.toThrow('"0" is used twice');
    await expect(play(run)).rejects.toThrow('"0" is used twice');
    expect(await run.store.log(run.id)).toHaveLength(4);
  });
});

describe("stopping", () => {
  test.each([
    ["paused", new Pause("model.quota", "No quota.", "Wait.")],
    ["failed", new DissensusError("model.key", "Bad key.", "Set it.")],
  ])("a %s batch keeps the calls in flight, starts no more, and resumes", async (status, error) => {
    let broken = true;
    const model = toyModel((sent) => (broken && sent.startsWith("Bo") ? Promise.reject(error) : turnsOfTheLoop(20)));
    const protocol = once(async ({ voice }, actor) => [
      await voice?.say(asking(actor)),
      await voice?.say(asking("more")),
    ]);
    const { run, log, calls, resume } = await playInMemory(protocol, SCENARIO, { model });
    const stop = { code: error.code, reason: error.message, remedy: error.remedy };
    expect([run.status, run.pause ?? run.failure, log.length]).toEqual([status, stop, 1]);
    expect(calls.map(({ actor, failure, usage }) => [actor, failure, usage.requests])).toEqual([
      ["Bo", stop, 1],
      ["Ann", undefined, 1],
      ["Cy", undefined, 1],
    ]);
    broken = false;
    const resumed = await resume();
    expect(resumed.log).toEqual((await playInMemory(protocol, SCENARIO, { model: toyModel() })).log);
    expect([resumed.run.pause, resumed.run.failure, resumed.run.usage.requests]).toEqual([undefined, undefined, 7]);
  });

  test("an act cannot swallow a pause", async () => {
    const protocol = once(async ({ voice }) => voice?.say(asking("hi")).catch(() => "never mind"));
    const { run } = await playInMemory(protocol, SCENARIO, { model: toyModel(), budget: { maxRequests: 1 } });
    expect(run.status).toBe("paused");
  });

  test.each([
    ["heeds", (signal: AbortSignal) => Promise.reject(signal.reason)],
    ["ignores", () => new Promise(() => {})],
  ])("an abort pauses the run when the model %s it", async (_, react) => {
    const controller = new AbortController();
    const model = toyModel((_sent, { signal }) => {
      controller.abort();
      return react(signal);
    });
    const { run } = await playInMemory(toy, SCENARIO, { model, signal: controller.signal });
    expect(run).toMatchObject({ status: "paused", pause: { code: "run.interrupted" } });
    expect(run.usage.requests).toBe(model.sent.length);
  });

  test("a run without a model makes way for a timer that aborts it", async () => {
    const store = await openMemoryStore();
    const scenario = { ...SCENARIO, rounds: 1e9 };
    const id = await createRun(store, { protocol: toy, scenario, settings: settingsFor({}), title: "Endless" });
    const controller = new AbortController();
    const onEvent = ({ seq }: { seq: number }) => seq === 10 && setTimeout(() => controller.abort());
    const models = () => Promise.reject(new Error("No model is needed."));
    expect((await play({ store, id, protocol: toy, models, signal: controller.signal, onEvent })).status).toBe(
      "paused",
    );
  });
});

describe("changes from outside", () => {
  test("posted events are appended once, in order, between batches", async () => {
    const post = (text: string) => run.store.post<Noted>(run.id, [{ type: "noted", audience: ["Bo"], text }]);
    const model = toyModel(async (sent) => {
      if (sent.endsWith("|1/Ann")) await Promise.all([post("first"), post("second")]);
    });
    const run = await created(model);
    await play({ ...run, budget: { maxRequests: 20 } });
    await play({ ...run, budget: { maxRequests: Infinity } });
    const log = await run.store.log(run.id);
    expect(log.filter(({ step }) => step === "@inbox")).toMatchObject([
      { seq: 7, text: "first" },
      { seq: 8, text: "second" },
    ]);
    expect(model.sent.filter((sent) => sent.includes("first,second")).map((sent) => sent.slice(0, 3))).toEqual([
      "Bo:",
      "Bo:",
    ]);
    await expect(post("late")).rejects.toMatchObject({ code: "input.run-finished" });
  });

  test("other settings are logged and take effect, and the same settings are not", async () => {
    const run = await created();
    await play({ ...run, budget: { maxRequests: 5 } });
    const other = toyModel();
    const settings = settingsFor({ model: toyModel(), models: { Ann: other } });
    await play({ ...run, settings: { ...run.settings, baseUrl: undefined } });
    const models = async (name: string) => (name === "scripted" ? run.models(name) : other);
    expect((await play({ ...run, settings, models, budget: { maxRequests: 99 } })).status).toBe("finished");
    const log = await run.store.log(run.id);
    expect(log.filter(({ type }) => type === "reconfigured")).toHaveLength(1);
    expect(getSettings(log)).toEqual(settings);
    expect(other.sent[0]).toBe("all at 1|1/Ann");
  });
});
