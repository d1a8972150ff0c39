import { expect, test } from "vitest";
import { computeState } from "../../../core/view.js";
import { harbour, playHarbour } from "../conference.fixture.js";
import { openTrade } from "../moves/talks.js";
import { conference } from "../protocol.js";
import { without } from "./without.js";

const NEWS = "The bridge has been cancelled for good.";
const scenario = harbour({ injects: [{ topic: "term", round: 1, for: "long", text: NEWS }] });
const plays = await Promise.all([1, 2, 3, 4, 5, 6].map((seed) => playHarbour(scenario, { seed })));

test("removing nothing changes nothing", () => {
  for (const { log } of plays) expect(without(log, new Set())).toEqual(log);
});

test("removed news is in no mind and no speech, though speakers had repeated it", () => {
  expect(plays.some(({ all }) => all("spoke").some(({ text }) => text.includes(NEWS)))).toBe(true);
  for (const { log, all } of plays) {
    const { minds, room } = computeState(conference, without(log, new Set([all("injected")[0].seq])));
    expect(JSON.stringify([[...minds.values()], room.remarks])).not.toMatch(/cancelled|inject\/1/);
  }
});

test("whichever speech is removed, every turn is still taken and no trade is left open", async () => {
  const plays = await Promise.all(Array.from({ length: 12 }, (_, seed) => playHarbour(harbour(), { seed })));
  expect(plays.some(({ all }) => all("spoke").some(({ move }) => move.kind === "accept"))).toBe(true);
  for (const { log, all, state } of plays) {
    for (const { seq, move } of all("spoke")) {
      const { room } = computeState(conference, without(log, new Set([seq])));
      expect([room.turns, openTrade(room)]).toEqual([state.room.turns, openTrade(state.room)]);
      const accepted = ({ trades }) => trades.filter(({ answer }) => answer === "accept").length;
      if (move.kind === "accept") expect(accepted(room)).toBe(accepted(state.room) - 1);
    }
  }
});
