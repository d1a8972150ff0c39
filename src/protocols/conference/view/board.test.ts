import { expect, test } from "vitest";
import { computeState } from "../../../core/view.js";
import { harbour, playHarbour } from "../conference.fixture.js";
import { freeModel } from "../free.fixture.js";
import { describeRoom } from "../policies/person/briefing.js";
import { conference } from "../protocol.js";
import { conferenceBoards } from "./board.js";

/** What is shown of the first actor to vote in this way, just after its vote. */
async function showAfter(type, reply) {
  const model = freeModel({ actor: () => reply });
  const { log, all } = await playHarbour(harbour({ rounds: 1 }), {
    model,
    profile: { latitude: "free" },
    silent: true,
  });
  const [{ actor, seq }] = all(type);
  const state = computeState(conference, log.slice(0, seq + 1));
  const seat = conferenceBoards.board(state).seats.find(({ name }) => name === actor);
  return { actor, seat, menu: describeRoom(state.room).menu };
}

test.each(["polled", "voted"])("the board calls a vote unknown when the model gave no answer: %s", async (type) => {
  const { seat } = await showAfter(type, "");
  expect([seat.accepts, seat.unanswered]).toEqual([undefined, true]);
});

test("a person is told that an unanswered straw vote is unknown, and not that it was a refusal", async () => {
  const { actor, menu } = await showAfter("polled", "");
  expect(menu).toContain(`Unknown, for lack of a usable answer: ${actor}.`);
  expect(menu).not.toContain(`Would not: ${actor}.`);
});

test("a refusal in a straw vote is shown as one", async () => {
  const { actor, seat, menu } = await showAfter("polled", { decision: "no" });
  expect([seat.accepts, seat.unanswered]).toEqual([false, undefined]);
  expect(menu).toContain(`Would not: ${actor}.`);
});
