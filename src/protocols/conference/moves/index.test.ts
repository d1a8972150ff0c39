import { expect, test, vi } from "vitest";
import { harbour, playHarbour } from "../conference.fixture.js";
import { FREE, freeModel, inOrder } from "../free.fixture.js";
import { conference } from "../protocol.js";
import { filesOf } from "../report/record.fixture.js";
import { explainIllegal, readMove } from "./lookup.js";

// The one line that a new move adds to the table.
vi.mock("./index.js", async (original) => ({
  MOVES: { ...(await original()).MOVES, toast: (await import("./toast.fixture.js")).toast },
}));

const moves = [{ kind: "toast", target: "Ferry", drink: "cider" }];
const play = () =>
  playHarbour(harbour(), {
    models: { Port: freeModel({ actor: inOrder("turn", { Port: [{ moves }] }) }) },
    profile: FREE,
  });

/** The state as Port is first given the floor. */
function foldToFirstTurn(log) {
  const state = conference.initial();
  const at = log.findIndex(({ type, actor }) => type === "floor" && actor === "Port");
  for (const event of log.slice(0, at + 1)) conference.fold(state, event);
  return state;
}

test("a new move is in a free model's prompt and schema, takes effect, and is in the transcript", async () => {
  const { calls, all, log } = await play();
  const { request } = calls.find(({ purpose }) => purpose === "turn");
  expect(request.messages[0].content).toContain("toast (`target`, with a `drink`)");
  expect(JSON.stringify(request.schema)).toMatch(/"toast".*"drink"/);

  const spoke = all("spoke").find(({ actor }) => actor === "Port");
  expect(spoke.move).toEqual({ kind: "toast", target: "Ferry", drink: "cider" });
  const state = foldToFirstTurn(log);
  state.room.round.objected = true;
  conference.fold(state, spoke);
  expect(state.room.round.objected).toBe(false);
  expect(state.minds.get("Islanders").memories.at(-1).gist).toBe("Port toasted Ferry in cider.");
  expect(filesOf({ log }).transcript).toContain("raises a glass to Ferry");
});

test("a new move is in a person's menu, and they can make it or learn why not", async () => {
  const cue = await conference.cue({ id: "", phase: "turn", actor: "Port" }, foldToFirstTurn((await play()).log));
  expect(cue.help).toContain("To drink to somebody: toast: THEIR NAME.");
  expect((await cue.read("Toast: to the Ferry", null))[0].events.at(-1).move).toMatchObject({
    kind: "toast",
    target: "Ferry",
  });
  expect(await cue.read("toast: Islanders", null)).toBe("The Islanders do not drink.");
});

test("an illegal or unreadable move is refused with its reason", async () => {
  const { room: talks, minds } = foldToFirstTurn((await play()).log);
  const read = (written) => readMove(written, { mind: minds.get("Port"), talks });
  expect(read({ kind: "endorse" })).toMatch(/while one topic is being debated/);
  expect(read({ kind: "challenge", target: "Nobody" })).toMatch(/does not name/);
  expect(read({ kind: "argue", newOption: "long ".repeat(50) })).toMatch(/at most 200 characters/);
  const trade = { kind: "trade", target: "Ferry", give: "term:short", get: "term:long" };
  talks.round = { ...talks.round, speakers: [] };
  expect(read(trade)).toMatch(/two different topics/);
  expect(explainIllegal(talks, "Port", read({ ...trade, get: "rent:high" }))).toBeUndefined();
  talks.round.speakers.push(...Array(talks.round.turns + talks.round.spare - 1).fill("Ferry"));
  expect(read({ ...trade, get: "rent:high" })).toMatch(/no turn left/);
});
