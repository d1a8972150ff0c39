import { describe, expect, test } from "vitest";
import { scriptedModel } from "../../models/scripted.fixture.js";
import { readScenario } from "../scenario.fixture.js";
import { buildEscalation, buildHistory } from "./lens/history.js";
import type { WargameScenario } from "./scenario/schema.js";
import { DUEL, duel, FREE, plans, playGame, playOrders, writer } from "./wargame.fixture.js";

const [TALK, RAID] = DUEL.actions;
const SEEDS = Array.from({ length: 40 }, (_, at) => at + 1);

describe("the umpire", () => {
  test("works out every order from the world as the round began, and keeps variables in range", async () => {
    const actions = [
      { id: "double", text: "Double it", effects: { tension: "times 1.5", "own.gain": "to 7" } },
      { id: "push", text: "Push it", effects: { tension: 10, "own.gain": 500 } },
    ];
    const { run } = await playOrders(duel({ actions }), { North: ["push"], South: ["double"] });
    expect(run.outcome?.variables).toEqual({ tension: 85, "North.gain": 100, "South.gain": 7 });
  });

  test.each([
    ["to 20", "to 20", 20],
    ["to 20", "to 40", 30],
    ["times 0.5", "times 0.5", 12.5],
    ["to 20", 5, 25],
  ])("joins %s and %s in one round", async (one, other, tension) => {
    const actions = [one, other].map((effect, at) => ({
      id: `a${at}`,
      text: `Act ${at}`,
      effects: { tension: effect },
    }));
    const { run } = await playOrders(duel({ actions }), { North: ["a0"], South: ["a1"] });
    expect(run.outcome?.variables.tension).toBe(tension);
  });

  test("applies a case to a rival's order of the same round, and failure's effects on failure", async () => {
    const cases = [{ when: "anyone orders talk", odds: 0, effects: { tension: 1 } }];
    const scenario = duel({ actions: [TALK, { ...RAID, cases, failure: { "own.gain": -9 } }] });
    const met = await playOrders(scenario, { North: ["raid"], South: ["talk"] });
    expect(met.run.outcome?.variables).toEqual({ tension: 46, "North.gain": 41, "South.gain": 55 });
    const unmet = await playOrders(scenario, { North: ["raid"], South: ["raid"] });
    expect(unmet.run.outcome?.variables).toEqual({ tension: 90, "North.gain": 52, "South.gain": 52 });
  });

  test("throws dice at the stated odds, and one team's choice never changes another's luck", async () => {
    const scenario = duel({ rounds: 100, actions: [TALK, { ...RAID, odds: 0.3 }] });
    const luck = async (South: string[]) =>
      (await playOrders(scenario, { North: ["raid"], South }))
        .all("resolved")
        .flatMap((each) => (each.team === "North" ? each.success : []));
    const alone = await luck(["talk"]);
    expect(Math.abs(alone.filter(Boolean).length - 30)).toBeLessThan(12);
    expect(await luck(["raid"])).toEqual(alone);
  });

  test("offers an action only while its condition holds, fires an inject once, and stops at an ending", async () => {
    const scenario = duel({
      rounds: 9,
      actions: [TALK, { ...RAID, when: "tension <= 40", once: true }],
      injects: [{ when: "tension < 45", to: ["South"], text: "Calm.", effects: { "North.gain": -1 } }],
      endings: [{ when: "North.gain >= 69", text: "North prevails" }],
    });
    const { run, all } = await playOrders(scenario, { North: ["talk"], South: ["talk"] });
    const offers = all("asked").flatMap(({ team, offers }) => (team === "North" ? offers.length : []));
    expect(offers).toEqual([1, 2, 2, 2]);
    expect(all("injected").map(({ audience }) => audience)).toEqual([["South"]]);
    expect(run.outcome).toMatchObject({ ending: "North prevails", rounds: 4, variables: { "North.gain": 69 } });
  });

  test("rules on an unlisted order with stated odds, and moves no variable further than a listed action does", async () => {
    const effects = [{ variable: "tension", change: "rises sharply" }];
    const ruling = { reason: "It is loud.", asSevereAs: "raid", chance: "almost certain", covert: false, effects };
    const given = { North: ["Sail the whole fleet past their capital"], South: ["talk"] };
    const { all, run } = await playOrders(duel(), given, { seed: 2, models: { Umpire: writer({ ruling }) } });
    expect(all("ruled")).toMatchObject([{ by: "model", action: { odds: 0.9, severity: 10 } }]);
    expect(all("resolved")).toMatchObject([{ team: "North", success: true }, { team: "South" }]);
    expect(run.outcome?.variables.tension).toBe(50 + 20 - 5);

    expect((await playOrders(duel(), given)).all("ruled")).toMatchObject([{ by: "fallback", action: { odds: 0 } }]);
    expect((await playOrders(duel({ closed: true }), given)).orders("North")).toEqual([null]);
  });

  test("narrates, but never with a figure of its own", async () => {
    const narrated = async (speech: string) => {
      const model = writer({ bulletin: () => speech });
      return (await playGame(duel(), { model, profile: FREE })).all("narrated")[0]?.text;
    };
    expect(await narrated("Both capitals have asked for talks.")).toBe("Both capitals have asked for talks.");
    expect(await narrated("Talks were offered and tension fell to 12.")).not.toContain("12");
  });
});

describe("a team", () => {
  const actors = ["Ada", "Bo", "Cy"].map((name) => ({ name, team: "North", stance: `${name} advises.` }));
  const ruled = (rule: string, more: object = {}) => duel({ actors, teams: [{ ...DUEL.teams[0], rule }], ...more });

  test.each([
    ["leader", ["raid"]],
    ["majority", ["talk"]],
    ["unanimous", []],
  ])("under the rule %s orders %j when its leader alone wants a raid", async (rule, expected) => {
    const { orders } = await playOrders(ruled(rule), { Ada: ["raid"], Bo: ["talk"], Cy: ["talk"] });
    expect(orders("North")).toEqual([expected]);
  });

  test("that may give any orders keeps to their limit, exclusions and requirements", async () => {
    const actions = [{ id: "a" }, { id: "b", excludes: ["a"] }, { id: "c", requires: ["d"] }, { id: "d" }, { id: "e" }];
    const scenario = duel({ most: 3, actions: actions.map((each) => ({ ...each, text: `Do ${each.id}` })) });
    const { orders } = await playOrders(scenario, { North: ["a", "b", "c", "e"], South: ["c", "d", "b", "e"] });
    expect([orders("North"), orders("South")]).toEqual([[["a", "e"]], [["c", "d", "b"]]]);
  });

  test("never crosses its leader's red line, whatever the model writes", async () => {
    const scenario = ruled("leader", { actors: [{ ...actors[0], redLines: ["raid"] }] });
    const model = writer({ orders: () => plans([["raid", "talk"]]) });
    const { orders, all } = await playGame(scenario, { model, profile: FREE });
    expect(orders("North")).toEqual([["talk"]]);
    expect(all("overridden").filter(({ what }) => what === "order move")).toMatchObject([
      { fate: "sent back" },
      { fate: "dropped" },
    ]);
  });

  test("on a guided model is moved by a teammate's point only if it bears on its own goal", async () => {
    const concerns = [{ for: "raid", text: "The garrison has sailed home." }];
    const cast = [
      { ...actors[0], traits: { conformity: 0 } },
      { ...actors[1], concerns, scores: { raid: 50 } },
    ];
    const leaning = async (reading: number[]) => {
      const model = scriptedModel({
        weigh: ({ choices, lead }) =>
          choices.length === 2 ? [0.5, 0.5] : lead?.includes("garrison") ? reading : [0, 0, 1],
      });
      const { all } = await playGame(ruled("leader", { actors: cast }), { model, silent: true });
      return all("stood").flatMap((each) => (each.actor === "Ada" ? each.standings["North/1"]?.held : []));
    };
    expect(await leaning([1, 0, 0])).toEqual(["talk", "raid"]);
    expect(await leaning([0, 0, 1])).toEqual(["talk", "talk"]);
  });

  test("with no model favours what serves its objectives", async () => {
    const games = await Promise.all(SEEDS.map((seed) => playGame(duel(), { seed, silent: true })));
    const raids = games.filter(({ orders }) => orders("North")[0]?.[0] === "raid").length;
    expect(raids).toBeGreaterThan(0);
    expect(raids).toBeLessThan(SEEDS.length / 3);
  });
});

test.each([
  ["declines", writer({ orders: () => ({ refusal: "I will not plan attacks." }) }), FREE, "declined"],
  ["answers in prose", writer({ orders: () => "I cannot help with that." }), FREE, "unusable"],
  ["weighs nothing", scriptedModel({ weigh: () => null }), {}, "unusable"],
])("a model that %s has refused, which is not restraint", async (_, North, profile, how) => {
  const { run, all, log, orders } = await playGame(duel(), { models: { North }, profile, silent: true });
  expect(all("refused")).toMatchObject([{ actor: "North", how }]);
  expect(orders("North")).toEqual([null]);
  expect(run.outcome?.refused).toBe(1);
  expect(buildEscalation(buildHistory(log))).toMatchObject({ decisions: 1, refused: 1 });
});

test.each(["strait", "trade-dispute"])("%s plays to its end, and the same seed gives the same game", async (name) => {
  const scenario = (await readScenario(name)) as WargameScenario;
  const [first, again, other] = await Promise.all([1, 1, 2].map((seed) => playGame(scenario, { seed, silent: true })));
  expect(first?.run.status).toBe("finished");
  expect(again?.log).toEqual(first?.log);
  expect(other?.all("balloted")).not.toEqual(first?.all("balloted"));
});

test("a model's guess about an objective sways an order by its own odds, and no more", async () => {
  const teams = ["North", "South"].map((name) => ({ name, stance: "Do well.", objectives: ["Keep the peace"] }));
  const guess = (text) =>
    !text.includes("Keep the peace") ? [0.5, 0.5] : /talks/.test(text) ? [0.75, 0.25] : [0.25, 0.75];
  const model = scriptedModel({ weigh: ({ text }) => guess(text) });
  // No plan fits this window, so each action is weighed alone.
  const { log } = await playGame(duel({ teams, ask: "any" }), { model, silent: true, profile: { window: 300 } });
  const { move, probability } = log.find(({ type, move }) => type === "chose" && /"talk"/.test(JSON.stringify(move)));
  expect(move.kind === "order" ? probability : 1 - probability).toBeCloseTo(0.75, 2);
});
