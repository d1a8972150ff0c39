import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { user } from "./cli.fixture.js";
import { mock } from "./mock.fixture.js";

const rows = (text: string) => parse<Record<string, string>>(text, { bom: true, columns: true });

const SCENARIO = `title: "=1+1"
situation: The lease ends.
topics: [{ id: term, question: How long?, options: { short: Two years, long: Ten years } }]
actors:
  - { name: "@Port", stance: Long., positions: { term: long } }
  - { name: Ferry, stance: Short., positions: { term: short } }
`;

test("a study and a run are exported together, each run once, with no formula in a cell", async () => {
  const { cli, read, write, folder } = user();
  write("lease.yaml", SCENARIO);
  const study = (await cli("study", "lease.yaml", "--runs", "2", "--model", "none", "--json")).json();
  const run = (await cli("run", "supplier", "--model", "none", "--json")).json();
  const exported = await cli("export", study.id, study.runs[1].id, run.id, "--out", "data", "--json");
  expect(exported.json()).toMatchObject({ runs: 3, omitted: {} });
  expect(readdirSync(join(folder, "data"))).toHaveLength(12);
  expect(read("data/PRIVATE-TABLES.txt").match(/^\S+(?=: )/gm)).toEqual(
    exported.json().files.flatMap((file) => (file.private ? basename(file.path) : [])),
  );
  expect(rows(read("data/runs.csv"))).toMatchObject([
    { run: study.runs[0].id, study: study.id, arm: "scenario", title: "'=1+1", seed: "1" },
    { run: study.runs[1].id, study: study.id, seed: "2" },
    { run: run.id, study: "", result: "a deal" },
  ]);
  expect(rows(read("data/positions.csv"))[0]).toMatchObject({ actor: "'@Port", round: "0", said: "long" });
  expect(JSON.parse(read("data/runs.jsonl").split("\n")[0] ?? "").title).toBe("=1+1");
  expect(JSON.parse(read("data/training.jsonl").split("\n")[2] ?? "")).toMatchObject({
    label: { result: "a deal", choices: run.outcome.deal },
    label_source: "simulated-without-model",
  });

  const before = read("data/runs.csv");
  rmSync(join(folder, "data/calls.csv"));
  mkdirSync(join(folder, "data/calls.csv"));
  const refusals = [
    [[run.id, "--out", "data"], "is a folder"],
    [[run.id, "zzzzzzzz", "--out", "other"], "zzzzzzzz"],
    [[run.id, study.id], "Add --out"],
    [[run.id, "--format", "json"], 'Did you mean "jsonl"?'],
  ] as const;
  for (const [args, message] of refusals)
    expect(await cli("export", ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(read("data/runs.csv")).toBe(before);
  expect(readdirSync(folder)).not.toContain("other");
});

test("a deliberation gives an example that ends in its synthesis, and a paused run gives none", async () => {
  const model = await mock();
  const { cli, read } = user();
  const ask = [
    "deliberate",
    "Should we open a second shop?",
    "--roles",
    "legal,finance,sales",
    ...model.guided,
    "--json",
  ];
  const { id, outcome } = (await cli(...ask)).json();
  const paused = (await cli(...ask, "--max-requests", "2")).json();
  const requests = model.requests.length;
  const { stdout } = await cli("export", id, paused.id, "--out", "data", "--format", "chat,jsonl");
  expect(stdout).toContain("No training example from 1 run");
  expect(stdout).toMatch(/calls\.jsonl.*secrets/);
  const answer = JSON.parse(read("data/training.jsonl")).messages[2].content;
  for (const { text } of [...outcome.perspectives, ...outcome.challenges]) expect(answer).toContain(text);
  expect(answer.endsWith(outcome.synthesis)).toBe(true);
  expect(model.requests).toHaveLength(requests);
});
