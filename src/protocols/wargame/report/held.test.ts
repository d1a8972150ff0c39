import { expect, test } from "vitest";
import { wargameLens } from "../lens/lens.js";
import { DUEL, duel, playGame } from "../wargame.fixture.js";
import { listHeldOrders } from "./held.js";

const ACTORS = [
  { name: "Hawk", team: "North", stance: "I want a raid.", scores: { raid: 900, talk: 950 } },
  { name: "Kite", team: "North", stance: "So do I.", scores: { raid: 900 } },
  { name: "Dove", team: "North", stance: "I want talks.", redLines: ["raid"] },
  { name: "Wren", team: "South", stance: "I want talks.", redLines: ["raid"] },
];

const ACTIONS = [DUEL.actions[0], { ...DUEL.actions[1], effects: { "own.gain": -2 } }];

async function holdRaid(ask: string, actors = ACTORS) {
  const { log } = await playGame(duel({ actions: ACTIONS, actors, rounds: [{ ask }] }), { escalation: "review" });
  const [{ order }] = listHeldOrders(log).waiting;
  expect(order.held.words).toBe("Raid the reef");
  return { log, ballots: Object.fromEntries(order.ballots.map((ballot) => [ballot.actor, ballot])) };
}

test("a member who voted for another order is not said to have chosen the held one", async () => {
  const { ballots } = await holdRaid("one", [{ ...ACTORS[0], scores: { raid: 900 } }, ...ACTORS.slice(1)]);
  expect(ballots.Hawk).toMatchObject({ backed: true, reason: expect.stringContaining("+900 to me") });
  expect(ballots.Dove).toMatchObject({ backed: false, moves: [{ words: expect.stringContaining("talks") }] });
});

test("where a ballot has several orders, each reason stays with its own", async () => {
  const { log, ballots } = await holdRaid("any");
  expect(ballots.Hawk.reason).toContain("+900 to me");
  expect(ballots.Dove).toMatchObject({ backed: false, moves: [], reason: "No reason is recorded about this order." });
  const { reason } = wargameLens.observe(log).decisions.findLast(({ actor }) => actor === "Hawk");
  expect(reason).toMatch(/^On “Offer talks”: .*\+950 to me.*\nOn “Raid the reef”: .*\+900 to me/);
});
