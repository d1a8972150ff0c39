import { expect, test } from "vitest";
import { newMind } from "../../../../mind/mind.js";
import { emptyRoom } from "../../rules/room.js";
import { findCue } from "./cue.js";

const argue = (option) => ({ kind: "argue", topic: "term", option });
const PORT = newMind({ name: "Port", stance: "Rebuild." });

/** What Port responds to as it argues for a long lease, when Ferry has spoken for `spoken` and now backs `backed`. */
function cueAfter(spoken, backed, ...since) {
  const remark = { actor: "Ferry", text: "Your quay is not the issue, Port. Give me this lease.", move: argue(spoken) };
  const room = { ...emptyRoom(), remarks: [remark, ...since], said: new Map([["Ferry", { term: backed }]]) };
  return findCue(PORT, room, argue("long"));
}

test("a speech with no point is answered for its demand, though the chair has spoken since", () => {
  const cue = cueAfter("short", "short", { actor: "Chair", text: "Go on." });
  expect(cue).toMatchObject({ way: "doubt", actor: "Ferry", text: "Give me this lease." });
});

test("an ally is praised for what it said on this side, and not for what it said before it changed sides", () => {
  expect([cueAfter("long", "long")?.way, cueAfter("short", "long")]).toEqual(["agree", undefined]);
});
