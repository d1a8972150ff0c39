import { expect, test } from "vitest";
import { seeded } from "../../../../core/random.js";
import { harbour, playHarbour } from "../../conference.fixture.js";
import { getMind } from "../../rules/state.js";
import { poll, ratify } from "./votes.js";

test("with no model, another's rider gets no signature, and a straw vote names the draft without it", async () => {
  const { state, run } = await playHarbour(harbour());
  const [signer, proposer] = run.outcome.accepted;
  const riders = [{ id: "R1", actor: proposer, words: "You pay for my new office." }];
  const room = { ...state.room, riders, attached: ["R1"] };
  const act = async (policy, name) =>
    (await policy(getMind(state, name), room, { voice: null, random: seeded(1) })).at(-1);
  expect([(await act(ratify, signer)).accepts, (await act(ratify, proposer)).accepts]).toEqual([false, true]);
  expect(await act(poll, signer)).toMatchObject({ accepts: false, instead: expect.any(Object), insteadRiders: [] });
});
