import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { user } from "./cli.fixture.js";
import { mock } from "./mock.fixture.js";

test("a qualification saves nothing while paused, and once finished, runs say that the model is unfit", async () => {
  const { cli, home, read } = user();
  const server = await mock();
  const paused = await cli("qualify", ...server.free, "--quick", "--out", "out", "--json", "--max-requests", "40");
  expect(paused.status).toBe(3);
  expect(read("out/qualification.md")).toContain("Unfinished, so no profile has been saved.");
  expect(existsSync(join(home, "profiles"))).toBe(false);

  const { outcome } = (await cli("resume", paused.json().id, "--max-requests", "none", "--json")).json();
  expect(outcome.models[0].profile).toMatchObject({ latitude: "guided", unfit: expect.arrayContaining(["challenge"]) });
  const { warnings } = (await cli("deliberate", "Should we move?", ...server.free, "--rounds", "0", "--json")).json();
  expect(warnings).toEqual([expect.stringMatching(/mock-70b is unfit for .*challenging/)]);
});

test.each([
  [["none"], "cannot be qualified"],
  [[..."abcdefghi"].map((id) => `openai-compatible:${id}`), "Name at most 8"],
])("qualify %j is refused", async (models, words) => {
  const { status, stderr } = await user().cli("qualify", ...models);
  expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
});
