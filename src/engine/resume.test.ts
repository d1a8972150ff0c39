import fc from "fast-check";
import { expect, test } from "vitest";
import { Pause } from "../core/errors.js";
import { seeded } from "../core/random.js";
import type { Lease, Store } from "../core/store.js";
import { openMemoryStore } from "../store/open.js";
import { createRun } from "./create.js";
import { playInMemory, settingsFor } from "./play.fixture.js";
import { play } from "./play.js";
import { asking, once, SCENARIO, toy, toyModel, turnsOfTheLoop } from "./toy.fixture.js";

/** A store that dies at its nth write, before or after making it, and writes nothing from then on. */
function mortal(store: Store, writes: number) {
  let moments = writes;
  let held: Lease | null = null;
  const tick = () => {
    if (--moments < 0) throw new Error("killed");
  };
  const guarded =
    <A extends unknown[]>(write: (...values: A) => Promise<void>) =>
    async (...values: A) => {
      tick();
      await write(...values);
      tick();
    };
  const dying: Store = {
    ...store,
    cacheAnswers: guarded(store.cacheAnswers),
    async lease(id) {
      held = await store.lease(id);
      if (!held) return null;
      const { append, record, update } = held;
      const end = async (...values: Parameters<Lease["end"]>) => {
        await guarded(async () => {})();
        await held?.end(...values);
        held = null;
      };
      return { ...held, append: guarded(append), record: guarded(record), update: guarded(update), end };
    },
  };
  // This process lives on, so the lease is freed by hand.
  return { dying, bury: () => held?.end({ status: "paused", pause: { code: "killed", reason: "", remedy: "" } }) };
}

const survive = (error: Error) => expect(error.message).toBe("killed");
const kills = fc.array(fc.nat(120), { minLength: 1, maxLength: 4 });

async function created(latency: number, budget = {}) {
  const random = seeded(latency);
  const model = toyModel(() => turnsOfTheLoop(Math.floor(random() * 4)));
  const store = await openMemoryStore();
  const settings = settingsFor({ model });
  const id = await createRun(store, { protocol: toy, scenario: SCENARIO, settings, title: "Toy", budget });
  return { store, id, protocol: toy, model, models: async () => model };
}

test("killed at any write and resumed, a run ends the same and repeats only calls in flight", async () => {
  const whole = await playInMemory(toy, SCENARIO, { model: toyModel() });
  await fc.assert(
    fc.asyncProperty(kills, fc.nat(), async (lives, latency) => {
      const run = await created(latency);
      for (const writes of [...lives, Infinity]) {
        const before = (await run.store.calls(run.id)).filter(({ reply }) => reply);
        const sent = run.model.sent.length;
        const { dying, bury } = mortal(run.store, writes);
        await play({ ...run, store: dying }).catch(survive);
        await bury();
        const again = run.model.sent.slice(sent).join("\n");
        for (const call of before) {
          expect(again).not.toContain(call.kind === "say" ? `#${call.request.seed}` : `|${call.step}`);
        }
      }
      expect(await run.store.log(run.id)).toEqual(whole.log);
      expect((await run.store.calls(run.id)).filter(({ reply }) => reply)).toHaveLength(whole.calls.length);
      expect(run.model.sent.length).toBeLessThanOrEqual(
        whole.run.usage.requests + lives.length * SCENARIO.actors.length,
      );
    }),
    { seed: 1, numRuns: 40 },
  );
}, 60_000);

test("over kills and resumptions, no more requests are sent than the limit, and none goes uncounted", async () => {
  await fc.assert(
    fc.asyncProperty(kills, fc.nat(), fc.nat(25), async (lives, latency, maxRequests) => {
      const run = await created(latency, { maxRequests });
      for (const writes of [...lives, Infinity]) {
        const { dying, bury } = mortal(run.store, writes);
        await play({ ...run, store: dying }).catch(survive);
        await bury();
      }
      const { usage, pause } = await run.store.run(run.id);
      expect([usage.requests, pause?.code]).toEqual([maxRequests, "budget.spent"]);
      expect(run.model.sent.length).toBeLessThanOrEqual(maxRequests);
    }),
    { seed: 2, numRuns: 30 },
  );
}, 60_000);

test.each([
  ["the same request is replayed without opening the model", "hello", 0],
  ["a changed request is asked again", "changed", 1],
])("on resumption, %s", async (_, prompt, openings) => {
  const run = await created(0);
  const pausing = once(async ({ voice }) => {
    await voice?.say(asking("hello"));
    await turnsOfTheLoop(20);
    throw new Pause("person.turn", "Your turn.", "Answer.");
  });
  await play({ ...run, protocol: pausing });
  let opened = 0;
  const models = async () => {
    opened++;
    return run.model;
  };
  const resumed = await play({ ...run, models, protocol: once(async ({ voice }) => voice?.say(asking(prompt))) });
  expect([resumed.status, opened, run.model.sent.length]).toEqual(["finished", openings, 3 + 3 * openings]);
});
