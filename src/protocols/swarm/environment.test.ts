import { expect, test } from "vitest";
import { DissensusError, Pause } from "../../core/errors.js";
import { FALLBACK } from "../../core/model.js";
import { scriptedModel } from "../../models/scripted.fixture.js";
import { checked, eventsOf, promptOf, resultsOf, solving, writing } from "./swarm.fixture.js";

const MEND = writing("a.conf", "right");

test("a missing dependency is installed by the set-up command, and stays out of the patch", async () => {
  const setup = "mkdir bin && echo 'sh check.sh' > bin/runner && chmod +x bin/runner";
  const played = await solving({ files: checked("a"), verify: "PATH=bin:$PATH; runner", setup }, [MEND]);
  expect(eventsOf(played, "repaired")).toHaveLength(1);
  expect(played.run.outcome).toMatchObject({ verified: true, changed: ["a.conf"] });
});

test("a busy port is avoided, and a script is made executable, with no change to the user's files", async () => {
  const serve = `const { createServer } = require("node:net");
createServer().listen(4100, "127.0.0.1", () => createServer().listen(process.env.PORT ?? 4100, "127.0.0.1", () => process.exit()));`;
  const files = { ...checked("a"), "serve.js": serve, "run.sh": "#!/bin/sh\nnode serve.js && sh check.sh\n" };
  const played = await solving({ files, verify: "./run.sh" }, [MEND]);
  const repairs = eventsOf(played, "repaired").map(({ how }) => how);
  expect(repairs).toEqual([expect.stringContaining("executable"), expect.stringContaining("port")]);
  expect(played.run.outcome).toMatchObject({ verified: true, changed: ["a.conf"] });
});

test.each([
  ["a missing package", `node -e 'require("left-out")'`, /lacks left-out.*--setup/],
  ["a missing program", "no-such-runner", /lacks no-such-runner/],
  ["a credential", `: "\${SHOP_API_KEY:?is not set}"`, /--env SHOP_API_KEY/],
  ["a folder that it may not write", "touch /usr/cache", /refused permission/],
])("for %s it stops and asks, before any model is", async (_, verify, question) => {
  const { run, model } = await solving({ files: checked("a"), verify }, []);
  expect(run.pause?.reason).toMatch(question);
  expect(model.said).toEqual([]);
});

test("a package that the model itself brought in is its own mistake", async () => {
  const task = { files: { "main.js": "throw 1;\n" }, verify: `node -e 'require("./main.js")'` };
  const played = await solving(task, [writing("main.js", 'require("invented");'), writing("main.js", "1;")]);
  expect(played.run.outcome?.verified).toBe(true);
});

test("a request that contradicts itself is put to a person, or ends an unattended run", async () => {
  const task = { files: checked("a"), goal: "Change a.conf.", constraints: ["Never change a.conf."] };
  expect((await solving(task, [])).run.pause?.reason).toContain("contradicts itself");
  expect((await solving(task, [], { escalation: "flag" })).run.outcome?.ending).toBe("needs-person");
});

test("an executor's question pauses the run until it is answered, and the answer is in every later prompt", async () => {
  const paused = await solving({ files: checked("a") }, ["ASK Which spelling?", "READ a.conf", MEND]);
  expect((await paused.resume()).run.pause?.reason).toBe("Which spelling?");
  await paused.store.post(paused.run.id, [{ type: "told", audience: "all", text: "The British one." }]);
  expect((await paused.resume()).run.outcome?.verified).toBe(true);
  expect(paused.model.said.map((request) => promptOf(request).includes("British"))).toEqual([false, true, true]);
});

test("it stops at a milestone, and resuming goes on", async () => {
  const paused = await solving({ files: checked("a", "b"), milestones: ["a"] }, [MEND, writing("b.conf", "right")]);
  expect(paused.run.pause?.reason).toContain('"a" is reached');
  expect(paused.model.said).toHaveLength(1);
  expect((await paused.resume()).run.outcome?.verified).toBe(true);
});

test("a late instruction is enforced from then on", async () => {
  const replies = [MEND, writing("b.conf", "right")];
  const paused = await solving({ files: checked("a", "b"), rounds: 2 }, replies, { budget: { maxRequests: 1 } });
  await paused.store.post(paused.run.id, [{ type: "told", audience: "all", text: "Do not touch b.conf." }]);
  const played = await paused.resume({ maxRequests: Infinity });
  expect(resultsOf(played)).toEqual(["better", "refused"]);
  expect(played.run.outcome).toMatchObject({ verified: false, changed: ["a.conf"] });
});

test.each([
  ["an exhausted quota", new Pause("model.quota", "The quota is spent.", "Wait.")],
  ["a dead service", new DissensusError("model.unreachable", "Nothing answers.", "Start it.")],
])("%s moves to the fallback model, and without one stops until it is resumed", async (_, error) => {
  const task = { files: checked("a") };
  const models = { [FALLBACK]: scriptedModel({ say: [MEND] }) };
  expect((await solving(task, () => Promise.reject(error), { models })).run.outcome?.verified).toBe(true);

  let isDown = true;
  const stopped = await solving(task, () => (isDown ? Promise.reject(error) : MEND));
  expect((stopped.run.pause ?? stopped.run.failure)?.reason).toBe(error.message);
  isDown = false;
  expect((await stopped.resume()).run.outcome?.verified).toBe(true);
});
