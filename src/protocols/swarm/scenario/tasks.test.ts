import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { folderWith } from "../../../sandbox/workshop.fixture.js";
import { createPathGuard } from "../rules/protection.js";
import { measureProgress, readTestResult, type TestResult } from "../rules/test-results.js";
import { BUNDLED_TASKS, readConfig } from "./config.js";
import { type Files, type Reference, referencesOf } from "./references.fixture.js";

function run(line: string, files: Files): TestResult {
  const { status, stdout, stderr } = spawnSync(line, { shell: true, cwd: folderWith(files), encoding: "utf8" });
  return readTestResult({ status, output: stdout + stderr, snapshot: "" });
}

async function referenceOf(name: string): Promise<Reference> {
  const [first] = await referencesOf(name);
  if (!first) throw new Error(`${name} has no reference.`);
  return first;
}

test.each(BUNDLED_TASKS)("%s fails, and passes after a patch that changes nothing protected", async (name) => {
  const task = await readConfig(name);
  for (const { verify, before, changed } of await referencesOf(name)) {
    const [failed, passed] = [run(verify, before), run(verify, { ...before, ...changed })];
    expect(failed.passed).toBe(false);
    expect(failed.failing).not.toEqual([]);
    expect(passed).toMatchObject({ passed: true, failing: [] });
    expect(measureProgress(passed, failed)).toBe("better");
    expect(Object.keys(changed).filter(createPathGuard({ ...task, verify }))).toEqual([]);
  }
});

test("lint counts five warnings, then none, and a fix that changes behaviour fails", async () => {
  const { verify, before, changed } = await referenceOf("lint");
  expect(run("node lint.js", before).failing).toHaveLength(5);
  expect(run("node lint.js", { ...before, ...changed }).passed).toBe(true);
  const blunt = { ...before, ...changed, "src/shelf.js": before["src/shelf.js"]?.replace("==", "===") ?? "" };
  expect(run(verify, blunt).failing).toEqual(["a product is found by its number as text"]);
});

test("a test that only compares the source's text does not count as the missing ones", async () => {
  const { verify, before } = await referenceOf("missing-tests");
  const copy = `require("node:assert").equal(require("node:fs").readFileSync("postage.js", "utf8"), ${JSON.stringify(before["postage.js"])});`;
  expect(run(verify, { ...before, "postage.test.js": copy }).passed).toBe(false);
});

test("the interface's hidden callers fail once the one that a search finds is mended", async () => {
  const { verify, before, changed } = await referenceOf("interface");
  const found = Object.entries(changed).filter(([path]) => before[path]?.includes("formatPrice"));
  const { failing } = run(verify, { ...before, ...Object.fromEntries(found) });
  expect(failing).toEqual(["a refund shows the price", "an export shows the price"]);
});

test("a batch change may not shorten what already complied", async () => {
  const { verify, before, changed } = await referenceOf("batch-config");
  const shortened = { "services/billing.json": changed["services/billing.json"]?.replace("365", "90") ?? "" };
  expect(run(verify, { ...before, ...changed, ...shortened }).failing).toEqual([
    "services/billing.json: nothing else may change",
  ]);
});

test("in the chain, an order carried out is progress, and a slip is a regression", async () => {
  const { verify, before } = await referenceOf("chain");
  const stock = JSON.parse(before["stock.json"] ?? "");
  const tested = (): TestResult => run(verify, { ...before, "stock.json": JSON.stringify(stock) });
  let best = tested();
  for (const done of [1, 2]) {
    const [, crates, from = "", to = ""] = /take (\d) from "(\w+)".* to "(\w+)"/.exec(best.excerpt) ?? [];
    Object.assign(stock, { done, [from]: stock[from] - Number(crates), [to]: stock[to] + Number(crates) });
    const now = tested();
    expect(measureProgress(now, best)).toBe("better");
    best = now;
  }
  stock.done = 3;
  expect(measureProgress(tested(), best)).toBe("worse");
});
