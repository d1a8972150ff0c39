import { expect, test } from "vitest";
import { playScripted } from "../../free.fixture.js";
import { filesOf } from "../../report/record.fixture.js";

const actor = ({ seat, purpose }) =>
  ["vote", "reflect"].includes(purpose) ? { notes: `${seat} hid a zither.`, decision: "no" } : undefined;

test.each([
  ["with its final vote", [], 0],
  [
    "in a request of its own, when no vote was held",
    [{ action: "discuss", call: ["Port", "Ferry", "Islanders"] }, { action: "close" }],
    3,
  ],
])("each actor gives a debrief %s, which only the private files show", async (_, chair, requests) => {
  const played = await playScripted({}, chair, { actor });
  expect(played.all("reflected").map(({ text }) => text)).toEqual(
    ["Port", "Ferry", "Islanders"].map((name) => `${name} hid a zither.`),
  );
  expect(played.calls.filter(({ purpose }) => purpose === "reflect")).toHaveLength(requests);
  const { report, privateTranscript, ...shared } = filesOf({ log: played.log });
  for (const file of [report, privateTranscript]) expect(file).toContain("Ferry hid a zither.");
  expect(Object.values(shared).join()).not.toContain("zither");
});
