import { expect, test } from "vitest";
import type { Lens, Team } from "../../core/lens.js";
import { seeded } from "../../core/random.js";
import type { RunRecord, Store } from "../../core/store.js";
import { NO_USAGE } from "../../core/usage.js";
import { buildSweep, type Sweep } from "./findings.js";
import { computeRedundancy, countVoices } from "./outputs.js";
import { buildTeam, findTrial, listTrialPlaces, type SweepPlan, type SweepRun } from "./trials.js";

interface World {
  /** The chance of success by size; 1 is one actor. */
  readonly chances: Readonly<Record<number, number>>;
  readonly verified?: boolean;
  readonly runs?: number;
  readonly seed?: number;
}

/** A protocol that exists only as a lens. A team of n takes n turns of 100 tokens, a run costs 50 cents, and every failure gives the same answer. */
async function swept({ chances, verified, runs = 60, seed = 1 }: World): Promise<Sweep> {
  const team: Team<unknown> = {
    verified,
    dials: { size: { levels: [], set: (_, level) => Number(level) } },
    alone: () => 1,
    seats: () => [],
  };
  const levels = Object.keys(chances).flatMap((name) => (name === "1" ? [] : { name }));
  const plan: SweepPlan = {
    protocol: "unheard-of",
    tasks: [{ title: "", scenario: 0, seats: [] }],
    vary: "size",
    levels,
    runs,
    seed,
  };
  const entrants = new Map<string, SweepRun>();
  const usage = { ...NO_USAGE, inputTokens: 100, cost: 0.5 };
  const store = {
    log: async (id: string) => [entrants.get(id)],
    calls: async (id: string) =>
      Array.from({ length: Number(entrants.get(id)?.scenario) }, (_, step) => ({ kind: "say", step, usage })),
  } as unknown as Store;
  const observe = ([{ scenario, seed }]: [SweepRun]) => {
    const score = Number(seeded(seed, String(scenario))() < (chances[Number(scenario)] ?? 0));
    return { speeches: [], result: { score, choices: { answer: String(score) } } };
  };
  const findRun = async (entrant: SweepRun) =>
    entrants.set(entrant.name, entrant) && ({ id: entrant.name, usage } as RunRecord);
  const field = { store, plan, team, findRun, lens: { observe } as unknown as Lens };
  const trials = await Promise.all(listTrialPlaces(plan).map(async (place) => (await findTrial(field, place)) ?? []));
  return buildSweep(plan, trials.flat()) as Sweep;
}

test("finds a planted best size, whether larger teams are worse or merely no better", async () => {
  const peak = await swept({ chances: { 1: 0.3, 2: 0.5, 4: 0.95, 8: 0.6 } });
  expect(peak.recommendation).toMatchObject({ level: "4", best: "4" });
  const plateau = await swept({ chances: { 1: 0.3, 2: 0.5, 4: 0.9, 8: 0.93 } });
  expect(plateau.recommendation?.level).toBe("4");
});

test("where a team adds nothing, it recommends one actor in at least 19 of 20 sweeps", async () => {
  const levels = [];
  for (let seed = 0; seed < 20; seed++)
    levels.push(
      (await swept({ chances: { 1: 0.6, 2: 0.6, 3: 0.6, 5: 0.6 }, runs: 20, seed: 1000 * seed })).recommendation?.level,
    );
  expect(levels.filter((level) => level === null).length).toBeGreaterThanOrEqual(19);
});

test("a team that is no more than its budget loses to one actor who tries again", async () => {
  const { recommendation, levels, once } = await swept({ chances: { 1: 0.4, 5: 1 - 0.6 ** 5 }, verified: true });
  expect(once.score.high).toBeLessThan(levels[0]?.team.score.low ?? 0);
  expect(recommendation?.level).toBeNull();
  expect(recommendation?.attempts).toBeGreaterThan(1);
});

test("where trying again beats every team, one attempt is not called enough", async () => {
  const { recommendation } = await swept({ chances: { 1: 0.4, 5: 0.4 }, verified: true });
  expect(recommendation?.level).toBeNull();
  expect(recommendation?.attempts).toBeGreaterThan(1);
  expect(recommendation?.score).toBeGreaterThan(0.8);
});

test("without a verifier one actor cannot pick its lucky attempt, and spends what the team did", async () => {
  const { recommendation, levels } = await swept({ chances: { 1: 0.3, 5: 0.9 } });
  expect(levels[0]).toMatchObject({
    alone: { attempts: 5, tokens: { value: 500 } },
    overhead: 0,
    gain: { measurable: true },
  });
  expect(levels[0]?.alone.score.value).toBeLessThan(0.3);
  expect(recommendation?.level).toBe("5");
});

test("overhead, efficiency and the ratio of failures follow their formulas", async () => {
  const [level] = (await swept({ chances: { 1: 1, 4: 1 }, verified: true })).levels;
  expect(level).toMatchObject({ overhead: 3, efficiency: 0.25, failureRatio: null });
  expect((await swept({ chances: { 1: 0, 4: 0 } })).levels[0]).toMatchObject({ efficiency: 0, failureRatio: 1 });
});

test("a success is charged for the failures too, and none has no price", async () => {
  const { once, levels } = await swept({ chances: { 1: 0, 4: 0.5 }, verified: true });
  const successes = 60 * (levels[0]?.team.success.value ?? 0);
  expect(levels[0]?.team.perSuccess?.tokens).toBeCloseTo((60 * 400) / successes);
  expect(levels[0]?.team.perSuccess?.cost).toBeCloseTo((60 * 0.5) / successes);
  expect(once.perSuccess).toBeNull();
});

test("too few trials give no recommendation, however large the gap", async () => {
  expect((await swept({ chances: { 1: 0, 3: 1 }, runs: 4 })).recommendation).toBeNull();
  expect((await swept({ chances: { 1: 0, 3: 1 }, runs: 5 })).recommendation?.level).toBe("3");
});

test("copies are one voice and wholly redundant; strangers are each their own", () => {
  const [a, b] = [new Set(["rent", "lease"]), new Set(["bus"])];
  expect([countVoices([a, a, a]), computeRedundancy([a, a, a])]).toEqual([1, 1]);
  expect([countVoices([a, b]), computeRedundancy([a, b]), computeRedundancy([a])]).toEqual([2, 0, null]);
});

test("a mix is dealt to the seats in turn, and other seats keep their models", () => {
  const team: Team<unknown> = { dials: {}, alone: () => null, seats: () => ["A", "B", "C"] };
  const task = { title: "", scenario: null, seats: ["B", "Clerk"].map((actor) => ({ actor, model: "own" })) };
  const { seats } = buildTeam(team, "models", task, { name: "x+y", models: ["x", "y"] });
  expect(seats.map(({ actor, model }) => `${actor} ${model}`)).toEqual(["A x", "B y", "C x", "Clerk own"]);
});
