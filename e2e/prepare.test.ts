import { expect, test } from "vitest";
import { advise, SITUATION } from "../src/app/prepare/prepare.fixture.js";
import { user } from "./cli.fixture.js";
import { connected } from "./mcp.fixture.js";
import { mock } from "./mock.fixture.js";
import { served } from "./server.fixture.js";

test("the command shows its budget, asks, and uses the answer", async () => {
  const [me, model] = [user(), await mock(advise)];
  const { child, ended } = me.start("prepare", SITUATION, "--as", "Marek", "--runs", "0", "--json", ...model.free);
  child.stdin.end("I would retire.\n");
  const { status, stderr, json } = await ended;
  expect(status, stderr).toBe(0);
  expect(stderr).toMatch(/Budget, with 0 spoken rehearsals: roughly.*1 of \d\. What would you do/s);
  expect(json().outcome.answers[0].answer).toBe("I would retire.");
});

test("over HTTP it waits for its answers, and then gives the brief, its files and the next steps", async () => {
  const { post, when, raw } = await served((await mock(advise)).free);
  const request = { situation: SITUATION, as: "Marek", runs: 0 };
  expect((await post("/preparations/check", request)).body.estimate.requests).toBeGreaterThan(0);
  const { id } = (await post("/preparations", request)).body;
  const path = `/preparations/${id}`;
  await when(path, { status: "paused", stage: "questions", parties: ["Marek", "Dunn"] });
  expect((await post(`${path}/answers`, { answers: ["I would retire."] })).status).toBe(202);
  const { brief } = await when(path, { status: "finished", stage: "done" });
  expect(brief.answers[0].answer).toBe("I would retire.");
  const word = Buffer.from(await (await raw(`/runs/${id}/artifacts/brief.docx`)).arrayBuffer());
  expect(word.subarray(0, 2).toString()).toBe("PK");
  const asked = (await post(`${path}/follow-ups`, { ask: "Should I say so?" })).body;
  await when(`/preparations/${asked.id}`, { brief: { question: "Should I say so?" } });
  await when(`/runs/${(await post(`${path}/seat`)).body.id}`, { status: "paused", people: ["Marek"] });
});

test("over MCP it assumes its answers, gives the brief, and takes each next step", async () => {
  const { call } = await connected((await mock(advise)).free);
  const { run, text } = await call("prepare", { situation: SITUATION, as: "Marek", runs: 0, documents: ["My notes."] });
  expect(text).toMatch(/Trade years for rent.*What would you do without a deal\? You would move/s);
  expect((await call("follow_up", { id: run.id, ask: "Should I say so?" })).text).toContain("Yes, tell Dunn.");
  const corrected = await call("follow_up", { id: run.id, correct: "Dunn has another tenant.", runs: 0 });
  expect(corrected.run.status).toBe("finished");
  expect(await call("follow_up", { id: run.id })).toMatchObject({ isError: true });
});

test("a cast waits to be confirmed, and can be corrected before anything is rehearsed", async () => {
  const model = await mock(advise);
  const { post, when } = await served(model.free);
  const request = { situation: SITUATION, as: "Marek", runs: 1, yes: true, confirm: true };
  const { id } = (await post("/preparations", request)).body;
  const waiting = { status: "paused", stage: "cast", cast: { user: "Marek" }, rehearsals: [] };
  await when(`/preparations/${id}`, waiting);
  const correction = { correct: "Dunn has another tenant.", runs: 0, confirm: true };
  const corrected = (await post(`/preparations/${id}/follow-ups`, correction)).body;
  await when(`/preparations/${corrected.id}`, { ...waiting, from: id });
  expect(model.requests.findLast(({ prompt }) => prompt.includes("The party is Dunn"))?.prompt).toContain(
    "another tenant",
  );
  await post(`/runs/${corrected.id}/resume`);
  await when(`/preparations/${corrected.id}`, { stage: "done" });
});
