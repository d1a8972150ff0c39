import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sumUsage } from "../src/core/store.js";
import { FILES, user } from "./cli.fixture.js";
import { mock } from "./mock.fixture.js";
import { negotiator } from "./negotiator.fixture.js";

const SUPPLIER_SEATS = 2;

test("a run killed at any moment and resumed ends as it would have, repeating only calls in flight", async () => {
  const model = await mock();
  const whole = user();
  const { id, outcome } = (await whole.cli("run", "supplier", ...model.guided, "--json")).json();
  const log = await whole.stored((store) => store.log(id));
  const needed = model.requests.splice(0).length;
  expect(needed).toBeGreaterThan(12);

  const { start, stored, cli, read } = user();
  let command = ["run", "supplier", ...model.guided, "--out", "out"];
  const moments = [1, 2, Math.floor(needed / 3), Math.floor(needed / 3)];
  for (const moment of moments) {
    const held = model.holdAt(moment);
    const { child, ended } = start(...command);
    await held;
    child.kill("SIGKILL");
    await ended;
    const runs = await stored((store) => store.runs());
    expect(runs).toMatchObject([{ status: "paused" }]);
    command = ["resume", runs[0].id];
  }
  model.release();
  const recorded = sumUsage(await stored((store) => store.calls(command[1]))).requests;
  const sent = model.requests.length;
  const resumed = await cli(...command, "--json");

  expect(resumed.status).toBe(0);
  expect(resumed.json().outcome).toEqual(outcome);
  expect(await stored((store) => store.log(command[1]))).toEqual(log);
  expect(model.requests.length - sent).toBeLessThanOrEqual(needed - recorded);
  expect(model.requests.length).toBeLessThanOrEqual(needed + moments.length * SUPPLIER_SEATS);
  expect(read("out/transcript.md")).toContain("Noor Haverlund");
});

test("--max-requests is never exceeded, and the run pauses, reports and resumes", async () => {
  const model = await mock(negotiator);
  const { cli, folder, read } = user();
  const first = await cli("run", "red-team", ...model.free, "--max-requests", "7", "--out", "early", "--json");
  const { id } = first.json();
  expect(first.status).toBe(3);
  expect(first.json()).toMatchObject({ status: "paused", outcome: null, usage: { requests: 7, cost: null } });
  expect(first.json().pause.remedy).toContain("--max-requests");
  expect(model.requests).toHaveLength(7);
  expect(first.json().files).toHaveLength(FILES.length);
  expect(read("early/transcript.md")).toContain("The run is paused");

  expect((await cli("resume", id)).status).toBe(3);
  expect((await cli("report", id, "--out", "partial")).status).toBe(0);
  expect(read("partial/transcript.md")).toContain("paused");
  expect(model.requests).toHaveLength(7);

  expect((await cli("resume", id, "--max-requests", "20")).status).toBe(3);
  expect(model.requests).toHaveLength(20);

  const last = await cli("resume", id.slice(0, 4), "--max-requests", "none", "--out", "out", "--json");
  expect(last.json()).toMatchObject({ status: "finished", usage: { requests: model.requests.length } });
  for (const file of FILES) expect(existsSync(join(folder, "out", file))).toBe(true);

  const calls = (await cli("log", id, "--calls")).stdout.trimEnd().split("\n");
  expect(sumUsage(calls.map((line) => JSON.parse(line))).requests).toBe(model.requests.length);
});

test("a run that stops before any reply leaves its folder alone", async () => {
  const model = await mock();
  const { cli, read } = user();
  await cli("run", "cartons", "--model", "none", "--out", ".");
  const earlier = read("transcript.md");
  const { status, json } = await cli("run", "supplier", ...model.free, "--max-requests", "0", "--out", ".", "--json");
  expect([status, json().files, read("transcript.md")]).toEqual([3, [], earlier]);
});

test("a limit on cost never strands a run that changes between priced and unpriced models", async () => {
  const model = await mock();
  const { cli } = user({ OPENAI_API_KEY: "made-up-test-key", OPENAI_BASE_URL: model.url });
  const priced = ["--model", "openai:gpt-4o-mini", "--max-cost", "1"];
  const { id } = (await cli("run", "supplier", ...priced, "--max-requests", "1", "--json")).json();
  const refused = { status: 2, stderr: expect.stringContaining("--max-cost none") };

  expect(await cli("resume", id, ...model.free)).toMatchObject(refused);
  expect((await cli("resume", id, ...model.free, "--max-cost", "none", "--max-requests", "3")).status).toBe(3);
  expect(await cli("resume", id, ...priced)).toMatchObject(refused);
  expect(model.requests).toHaveLength(3);
});

test.each(["SIGINT", "SIGTERM"] as const)("%s pauses a run and says how to go on", async (signal) => {
  const model = await mock();
  const { start, cli } = user();
  const held = model.holdAt(4);
  const { child, ended } = start("run", "supplier", ...model.guided);
  await held;
  child.kill(signal);
  const { status, stdout } = await ended;
  expect(status).toBe(3);

  model.release();
  const id = stdout.match(/dissensus resume (\w+)/)?.[1] ?? "";
  expect((await cli("resume", id, "--json")).json()).toMatchObject({ id, status: "finished" });
});

test.each(["guided", "free"] as const)("a %s turn stores at most 20 kB, calls included", async (latitude) => {
  const model = await mock(negotiator);
  const { cli, home, stored } = user();
  const bytes = () =>
    ["", "-wal"].reduce(
      (sum, end) => sum + (statSync(join(home, `dissensus.db${end}`), { throwIfNoEntry: false })?.size ?? 0),
      0,
    );
  const { id } = (await cli("run", "summit", ...model[latitude], "--json")).json();
  const size = bytes();
  // Ballots and straw votes are turns too, so this charges the speeches with more than their share.
  const speeches = (await stored((store) => store.log(id))).filter(({ type }) => type === "spoke").length;
  expect(speeches).toBeGreaterThanOrEqual(20);
  expect(size / speeches).toBeLessThanOrEqual(20_000);
});
