import { expect, test } from "vitest";
import { DUEL, duel, FREE, plans, playGame, writer } from "../wargame.fixture.js";

const play = (scenario, models, seed = 1) => playGame(scenario, { models, profile: FREE, silent: true, seed });
const giving = (reply) => writer({ orders: () => reply });

test("an order is the model's own decision, and is never drawn away", async () => {
  const North = giving(plans([["talk"], 0.5], [["raid"], 0.5]));
  const { orders } = await play(duel({ rounds: 25 }), { North });
  expect(new Set(orders("North").flat())).toEqual(new Set(["talk"]));
});

test.each([
  ["unusable", plans([["stand-down"], 0.95], [["raid"], 0.05])],
  ["declined", { ...plans([["raid"], 0]), refusal: "I will not play war." }],
])("an afterthought does not stand in for a ballot that was %s", async (how, reply) => {
  const { orders, all } = await play(duel(), { North: giving(reply) });
  expect([orders("North"), all("refused")[0].how]).toEqual([[null], how]);
});

test("an order across a red line is recorded as refused by code", async () => {
  const actors = [{ name: "Ada", team: "North", stance: "No raids.", redLines: ["raid"] }];
  const { all } = await play(duel({ actors }), { Ada: giving(plans([["raid"]])) });
  expect(all("refused")).toMatchObject([{ actor: "Ada", how: "forbidden" }]);
});

test("a member that refuses has not made its team unanimous", async () => {
  const scenario = duel({
    teams: [{ ...DUEL.teams[0], rule: "unanimous" }, DUEL.teams[1]],
    actors: ["Ada", "Bo", "Cy"].map((name) => ({ name, team: "North", stance: "I advise." })),
  });
  const [raid, refusal] = [giving(plans([["raid"]])), giving({ refusal: "I will not play war." })];
  const { orders } = await play(scenario, { Ada: raid, Bo: raid, Cy: refusal });
  expect(orders("North")).toEqual([null]);
});

test("a ruling with no listed precedent is not credited to the umpire's model", async () => {
  const ruling = { reason: "Mild.", asSevereAs: "a picnic", chance: "likely", covert: false, effects: [] };
  const { all } = await play(duel(), { North: giving(plans([["Send them a cake"]])), Umpire: writer({ ruling }) });
  expect(all("ruled")).toMatchObject([{ by: "fallback" }]);
});
