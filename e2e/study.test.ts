import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { user } from "./cli.fixture.js";
import { mock } from "./mock.fixture.js";

test("a study gives its runs, a verdict and a report, and takes one line of the list", async () => {
  const { cli, read, folder } = user();
  const study = await cli(
    "study",
    "supplier",
    "--runs",
    "4",
    "--model",
    "none",
    "--variants",
    "rival-bid",
    "--out",
    "out",
    "--json",
  );
  const { id, runs, beside } = study.json();
  expect(study.status).toBe(0);
  expect(study.stderr).toContain("Playing: 100%");
  expect(study.json()).toMatchObject({ status: "finished", verdict: "unknown", baseline: true });
  expect(runs).toMatchObject(Array(4).fill({ protocol: "conference", status: "finished", usage: { requests: 0 } }));
  expect(beside).toMatchObject([{ kind: "variant", name: "rival-bid", runs: { length: 4 } }]);
  expect((await cli("run", "supplier", "--seed", "3", "--model", "none", "--json")).json().outcome).toEqual(
    runs[2].outcome,
  );
  expect((await cli("runs")).stdout.trim().split("\n")).toHaveLength(3);

  const page = read("out/study.html");
  rmSync(join(folder, "out"), { recursive: true });
  expect((await cli("report", id, "--out", "out")).status).toBe(0);
  expect(read("out/study.html")).toBe(page);
});

test("a study pauses at its limit and on Ctrl-C, survives a kill, and its controls can be read", async () => {
  const model = await mock();
  const { cli, start, read } = user();
  const first = await cli(
    "study",
    "supplier",
    "--runs",
    "3",
    "--silent",
    "--controls",
    "plain,masks",
    ...model.guided,
    "--max-requests",
    "9",
    "--json",
  );
  const { id, runs } = first.json();
  expect(first.status).toBe(3);
  expect(first.json()).toMatchObject({ status: "paused", verdict: "unknown", pause: { code: "budget.spent" } });
  expect(model.requests).toHaveLength(9);
  expect((await cli("resume", runs[0].id)).stderr).toContain(`dissensus resume ${id}`);

  for (const [signal, status] of [
    ["SIGINT", 3],
    ["SIGKILL", null],
  ] as const) {
    const held = model.holdAt(10);
    const { child, ended } = start("resume", id, "--max-requests", "none");
    await held;
    child.kill(signal);
    expect((await ended).status).toBe(status);
  }
  model.release();
  const last = await cli("resume", id, "--json");
  expect(last.status).toBe(0);
  expect(last.json().runs).toMatchObject(Array(3).fill({ status: "finished" }));
  expect(last.json().beside[0].figures).toMatchObject({
    nearRepeats: { count: 0, of: 8 },
    distinct: { value: expect.any(Number) },
  });
  expect(last.json().usage.requests).toBeGreaterThanOrEqual(model.requests.length);
  expect((await cli("report", last.json().beside[0].runs[0].id, "--out", "plain")).status).toBe(0);
  expect(read("plain/private/transcript.md")).toContain("**Noor Haverlund:** We weigh the");
});

test("bad input starts nothing", async () => {
  const { cli, stored } = user();
  const cases = [
    [["--runs", "0"], "--runs must be"],
    [["--controls", "twin"], 'Did you mean "twins"?'],
    [["--controls", "plain"], "asks a model"],
    [["--variants", "rival"], "has no variant"],
  ] as const;
  for (const [flags, message] of cases) {
    expect(await cli("study", "supplier", "--model", "none", ...flags)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  }
  expect(await stored((store) => store.runs())).toEqual([]);
});
