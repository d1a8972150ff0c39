import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { user } from "../cli.fixture.js";
import { served } from "../server.fixture.js";
import { visit } from "./page.fixture.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const LINE = '["toy", async () => (await import("./toy/index.js")).toyDescriptor],';

const voters = (...chances: number[]) => chances.map((chance, at) => ({ name: ["Ada", "Ben", "Cleo"][at], chance }));
const CERTAIN = { protocol: "toy", question: "Shall we paint the shed?", voters: voters(1, 1, 0) };

const copy = mkdtempSync(join(tmpdir(), "dissensus-toy-"));
const runInCopy = (script: string) => spawnSync(process.execPath, [script], { cwd: copy, encoding: "utf8" });

// The browser's bundle is copied as it was built, before the protocol existed.
beforeAll(() => {
  for (const path of ["src", "scripts", "scenarios", "dist/web", "package.json", "tsconfig.json"])
    cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
  cpSync(join(ROOT, "e2e/toy-protocol"), join(copy, "src/protocols/toy"), { recursive: true });
  const registry = join(copy, "src/protocols/index.ts");
  writeFileSync(registry, readFileSync(registry, "utf8").replace(/^\]\);$/m, `  ${LINE}\n]);`));
  expect(runInCopy("node_modules/typescript/bin/tsc")).toMatchObject({ stdout: "", status: 0 });
});
afterAll(() => rmSync(copy, { recursive: true }));

function userOfCopy(scenario: object) {
  const me = user();
  me.write("poll.json", JSON.stringify(scenario, null, 1));
  const start = (...args: string[]) => me.node(join(copy, "dist/cli/main.js"), ...args);
  return { ...me, start, cli: (...args: string[]) => start(...args).ended };
}

describe("a protocol that is added as one folder and one line of the registry", () => {
  it("breaks no rule of imports", () => {
    const { stdout } = runInCopy("scripts/check-imports.mjs");
    expect(stdout).toContain("problems in");
    expect(stdout).not.toContain("toy");
  });

  it("has its file checked", async () => {
    const { stderr } = await userOfCopy({ ...CERTAIN, voters: voters(1, 0) }).cli("check", "poll.json");
    expect(stderr).toContain("poll.json:4: The vote could be tied. Add a voter.");
  });

  it("is run, with a variant, and reported", async () => {
    const me = userOfCopy({ ...CERTAIN, variants: { sour: { voters: voters(1, 0, 0) } } });
    const run = (await me.cli("run", "poll.json", "--variant", "sour", "--model", "none", "--json")).json();
    expect(run).toMatchObject({ protocol: "toy", status: "finished", outcome: { result: "the nays have it" } });
    expect((await me.cli("report", run.id, "--out", "again")).stdout).toContain("the nays have it");
    expect(me.read("again/tally.md")).toContain("- Ada said aye\n- Ben said nay\n- Cleo said nay");
  });

  it("is studied", async () => {
    const me = userOfCopy(CERTAIN);
    const study = await me.cli("study", "poll.json", "--runs", "5", "--model", "none", "--out", "study");
    expect(study.status, study.stderr).toBe(0);
    expect(study.stdout).toMatch(/the ayes have it in (all 5|5 of 5)/i);
  });

  it("is served, and shown in the browser", async () => {
    const server = await served(["--model", "none"], { as: userOfCopy(CERTAIN) });
    const { body } = await server.post("/runs", { scenario: CERTAIN });
    expect(body.error).toBeUndefined();
    await server.when(`/runs/${body.id}`, { status: "finished", outcome: { result: "the ayes have it" } });
    const { see, follow } = await visit(`${server.url}/app/runs/${body.id}`);
    await see("Shall we paint the shed?");
    await see("I say nay.");
    await see("the ayes have it");
    await follow("Report");
    await see("tally.md");
  });
});
