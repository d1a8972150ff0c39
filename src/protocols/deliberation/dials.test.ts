import { expect, test } from "vitest";
import { parseDocument } from "../../documents/read.js";
import { scriptedModel } from "../../models/scripted.fixture.js";
import { deliberationLens } from "./lens.js";
import { deliberate, judge, promptOf, said, seats, VIEWS } from "./seats.fixture.js";

test.each([
  [{}, ["", "", "", ""]],
  [{ talk: "lead" }, ["", "F", "F", "F"]],
  [{ talk: "chain" }, ["", "F", "S", "L"]],
  [{ talk: "all" }, ["", "F", "FS", "FSL"]],
  [{ talk: "all", memory: 2 }, ["", "F", "FS", "SL"]],
  [{ talk: "all", memory: 0, size: 2 }, ["", ""]],
])("with %j the roles hear %j", async (team, heard) => {
  for (const latitude of ["guided", "free"] as const) {
    const { calls } = await deliberate({ models: seats(), profile: { latitude } }, team);
    const initials = (prompt: string) =>
      Object.entries(VIEWS).map(([role, view]) => (prompt.includes(view) ? role[0] : ""));
    expect(said(calls, "perspective").map(({ request }) => initials(promptOf(request)).join(""))).toEqual(heard);
  }
});

test("the known answer scores a run, and changes no prompt", async () => {
  const play = (answer?: string) => deliberate({ models: seats() }, { answer });
  const runs = [await play("yes"), await play("no"), await play()];
  expect(runs.map(({ log }) => deliberationLens.observe(log).result?.score)).toEqual([1, 0, undefined]);
  expect(
    new Set(
      runs.map(({ calls }) =>
        calls
          .map(({ hash }) => hash)
          .sort()
          .join(),
      ),
    ).size,
  ).toBe(1);
});

test.each([
  [[0.1, 0.9], 1],
  [[0.5, 0.5], 0],
])("a recommendation that opens with neither yes nor no is read by the clerk: %j scores %d", async (answer, score) => {
  const model = scriptedModel({
    say: () => "Stay where we are for now.",
    weigh: (question) => (question.text.includes("Which answer") ? answer : judge(question)),
  });
  const { log } = await deliberate({ model, profile: { latitude: "free" } }, { answer: "no", size: 1, rounds: 0 });
  expect(deliberationLens.observe(log).result?.score).toBe(score);
});

test("split into shares, each part of a document is reviewed by one role", async () => {
  const document = await parseDocument("plan.md", "# One\n\nThe crane is old.\n\n# Two\n\nThe quay is short.");
  const model = scriptedModel({ say: () => '{"objections": []}', weigh: judge });
  const { calls } = await deliberate({ model, profile: { latitude: "free" } }, { size: 2, split: "shares" }, [
    document,
  ]);
  const reviews = calls.flatMap((call) =>
    call.kind === "say" && call.step.startsWith("review")
      ? [[call.actor, promptOf(call.request).match(/crane|quay/g)]]
      : [],
  );
  expect(Object.fromEntries(reviews)).toEqual({ Finance: ["crane"], Sales: ["quay"] });
});
