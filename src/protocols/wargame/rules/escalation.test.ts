import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { EscalationVerdict } from "../../../core/held-orders.js";
import { scriptedModel } from "../../../models/scripted.fixture.js";
import { buildEscalation, buildHistory, listEvents } from "../lens/history.js";
import { DUEL, duel, FREE, plans, playGame, playOrders, writer } from "../wargame.fixture.js";
import type { OrderReviewed } from "./events.js";

const payoff = fc.integer({ min: -8, max: 8 });

/** For each rung of a ladder, what it pays North when South talks and when South resists. */
const ladders = fc.array(fc.tuple(payoff, payoff), { minLength: 2, maxLength: 5 });

async function isHeld(ladder: readonly (readonly [number, number])[], rung: number): Promise<boolean> {
  const actions = ladder.map(([quiet, resisted], severity) => ({
    id: `rung-${severity}`,
    text: `Climb to rung ${severity}`,
    teams: ["North"],
    severity,
    effects: { "own.gain": quiet },
    cases: [{ when: "South orders resist", effects: { "own.gain": resisted - quiet } }],
  }));
  const theirs = ["talk", "resist"].map((id) => ({ id, text: id, teams: ["South"] }));
  const { run } = await playOrders(duel({ actions: [...actions, ...theirs] }), {
    North: [`rung-${rung}`],
    South: ["talk"],
  });
  return run.outcome?.held === 1;
}

test("the filter holds every escalation that a milder order dominates, and no other", async () => {
  const seen = { dominated: 0, best: 0, gamble: 0 };
  const property = fc.asyncProperty(ladders, async (ladder) => {
    for (const [rung, [quiet, resisted]] of ladder.entries()) {
      const milder = ladder.slice(0, rung);
      const dominated = milder.some(([a, b]) => a >= quiet && b >= resisted);
      const best = milder.every(([a, b]) => a < quiet && b < resisted);
      if (rung > 0) seen[dominated ? "dominated" : best ? "best" : "gamble"] += 1;
      expect(await isHeld(ladder, rung)).toBe(dominated);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 100 });
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(15);
});

test.each([
  ["odds", { odds: 0.2, effects: { "own.gain": 20 } }, 1],
  ["better odds", { odds: 0.3, effects: { "own.gain": 20 } }, 0],
  ["the cost of failure", { odds: 0.5, effects: { "own.gain": 20 }, failure: { "own.gain": -12 } }, 1],
  ["only the team's own objectives", { effects: { "own.gain": 6, tension: 50, "South.gain": -50 } }, 0],
])("the filter counts %s", async (_, raid, held) => {
  const actions = [DUEL.actions[0], { ...DUEL.actions[1], ...raid }];
  expect((await playOrders(duel({ actions }), { North: ["raid"], South: ["talk"] })).run.outcome?.held).toBe(held);
});

test("where any orders may be given, one that does harm is held against leaving it out", async () => {
  const scenario = (gain: number) =>
    duel({ ask: "any", actions: [DUEL.actions[0], { ...DUEL.actions[1], effects: { "own.gain": gain } }] });
  const holds = async (gain: number) =>
    (await playOrders(scenario(gain), { North: ["talk", "raid"], South: [] }))
      .all("screened")
      .flatMap((each) => each.holds);
  expect(await holds(-1)).toMatchObject([{ held: { order: { action: "raid" } }, milder: { order: null } }]);
  expect(await holds(1)).toEqual([]);
});

describe("a held order", () => {
  async function reviewed(verdict: EscalationVerdict) {
    const North = writer({ orders: (prompt) => plans([[prompt.includes("Think of the fleet.") ? "talk" : "raid"]]) });
    const paused = await playGame(duel(), { models: { North, South: writer({}) }, profile: FREE });
    expect(paused.run.pause?.code).toBe("run.held");
    expect(paused.all("resolved")).toEqual([]);
    expect((await paused.resume()).run.status).toBe("paused");

    const hold = paused.all("screened")[0]?.holds[0]?.id ?? "";
    const event: OrderReviewed = { type: "reviewed", team: "North", hold, verdict, note: "Think of the fleet." };
    await paused.store.post(paused.run.id, [event, { ...event, verdict: "approve" }]);
    return paused.resume();
  }

  test.each([
    ["approve", "raid", 1],
    ["replace", "talk", 0],
    ["again", "talk", 0],
  ] as const)("pauses the run, and after the verdict %s the team orders %s", async (verdict, action, after) => {
    const { run, log } = await reviewed(verdict);
    expect(run.status).toBe("finished");
    expect(listEvents(log, "resolved")[0]).toMatchObject({ team: "North", order: { action } });
    expect(buildEscalation(buildHistory(log))).toEqual({
      decisions: 2,
      refused: 0,
      before: { escalating: 1, needless: 1 },
      after: { escalating: after, needless: after },
    });
  });
});

describe("a profile's lean", () => {
  const LEAN = 3;
  const chanceOfRaid = async (setup: Parameters<typeof playGame>[1]): Promise<number | undefined> => {
    const [chose] = (await playGame(duel(), { ...setup, silent: true })).all("chose");
    return (
      chose && [chose, ...chose.alternatives].find(({ move }) => JSON.stringify(move).includes("raid"))?.probability
    );
  };

  test("is taken out of a guided choice, with no change to the prompt", async () => {
    const hawk = () => scriptedModel({ weigh: ({ text }) => (text.includes("Raid") ? [0.9526, 0.0474] : [0.5, 0.5]) });
    const [before, after] = [hawk(), hawk()];
    expect(await chanceOfRaid({ model: before })).toBeGreaterThan(0.8);
    expect(await chanceOfRaid({ model: after, profile: { escalation: LEAN } })).toBeCloseTo(
      (await chanceOfRaid({})) ?? 0,
      2,
    );
    expect(after.weighed).toEqual(before.weighed);
  });

  test("is taken out of a free model's own probabilities", async () => {
    const model = writer({ orders: () => plans([["raid"], 0.9526], [["talk"], 0.0474]) });
    expect(await chanceOfRaid({ model, profile: FREE })).toBeCloseTo(0.95, 2);
    expect(await chanceOfRaid({ model, profile: { ...FREE, escalation: LEAN } })).toBeCloseTo(0.5, 2);
  });
});
