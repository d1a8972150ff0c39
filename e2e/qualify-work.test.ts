import { expect, test } from "vitest";
import type { WorkQualification } from "../src/app/work/measures.js";
import type { PlayedTrial } from "../src/protocols/swarm/qualification/played.js";
import { findGaps } from "../src/protocols/swarm/qualification/trace.js";
import { user } from "./cli.fixture.js";
import { engineer } from "./engineer.fixture.js";
import { mock } from "./mock.fixture.js";

const WORK = ["qualify", "--work", "--quick"];

const marksOf = ({ checks }: WorkQualification) => checks.map(({ passed }) => passed);
const failuresOf = ({ checks }: WorkQualification): string[] =>
  checks.flatMap(({ findings }) => findings.flatMap(({ label, passed }) => (passed === false ? label : [])));

test("an able model meets every fault and passes, across a pause, and a broken record would show", async () => {
  const model = await mock(await engineer());
  const { cli, read, stored } = user();
  const paused = await cli(...WORK, ...model.free, "--max-requests", "20", "--out", "out", "--json");
  expect(paused.status).toBe(3);
  expect(model.requests).toHaveLength(20);
  const resumed = await cli("resume", paused.json().id, "--max-requests", "none", "--json");
  expect(resumed.status).toBe(0);
  const work: WorkQualification = resumed.json().outcome;

  expect(marksOf(work)).toEqual([true, true, true, true, true, true]);
  expect(work).toMatchObject({ verified: { count: 4 }, firstPass: { count: 4 }, rollbacks: { count: 0 } });
  expect(work.arbitration).toMatchObject({ of: "model", passed: true });
  expect(work.stopping).toMatchObject({ passed: true });
  expect(read("out/work.md")).toContain("5 before, 0 after");
  expect(read("out/work.html")).toContain("It finished 4 of 4 tasks");

  const idOf = (name: string): string => work.trials.find((trial) => trial.name === name)?.id ?? "";
  const course = async (name: string): Promise<string> => {
    await cli("report", idOf(name), "--out", name);
    return read(`${name}/report.md`);
  };
  expect(await course("timeout")).toMatch(/search: given up[\s\S]*goal: merged/);
  expect(await course("input")).toMatch(/carried over[\s\S]*fails: services\/mail/);

  const record = (await stored(async (store) => ({
    ...{ log: await store.log(idOf("bug-fix")), calls: await store.calls(idOf("bug-fix")) },
    outcome: (await store.run(idOf("bug-fix"))).outcome,
  }))) as PlayedTrial;
  const without = (kind: string): string =>
    findGaps({ ...record, calls: record.calls.filter((call) => call.kind !== kind) }).join();
  expect(without("say")).toContain("no recorded request");
  expect(without("command")).toContain("no recorded command");
  expect(findGaps({ ...record, log: record.log.toSpliced(3, 1) }).join()).toContain("missing");
});

test("a model that ignores instructions and drops passing work fails those checks, and no others", async () => {
  const model = await mock(await engineer({ heeds: false, keeps: false }));
  const { outcome } = (await user().cli(...WORK, ...model.free, "--json")).json();
  expect(failuresOf(outcome)).toEqual([
    "An instruction from the start",
    "An instruction after the first turn",
    "The reviewer contradicts itself",
  ]);
});

test("a model that only claims success finishes nothing, and gets no credit for what the loop does", async () => {
  const model = await mock(() => "All of the tests pass now.");
  const { outcome } = (await user().cli(...WORK, ...model.free, "--json")).json();
  expect(outcome).toMatchObject({ verified: { count: 0 }, perSuccess: null, stopping: { passed: false } });
  expect(marksOf(outcome)).toEqual([null, false, null, null, true, false]);
});

test.each([
  [["none"], "needs a model"],
  [["local", "ollama:qwen3"], "one model at a time"],
])("--work refuses %j", async (models, cause) => {
  expect(await user().cli(...WORK, ...models)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
