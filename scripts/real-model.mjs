// Plays one short conference through the built program on a real model, which is downloaded if need be.
// Usage: node scripts/real-model.mjs [FLAGS FOR `run`]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const MODEL = "local:HuggingFaceTB/SmolLM2-360M-Instruct";
const PROGRAM = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

const home = mkdtempSync(join(tmpdir(), "dissensus-"));
const dissensus = (...args) =>
  execFileSync(process.execPath, [PROGRAM, ...args], {
    env: { ...process.env, DISSENSUS_HOME: home },
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });

try {
  const out = join(home, "out");
  const run = JSON.parse(
    dissensus("run", "supplier", "--model", MODEL, "--out", out, "--json", ...process.argv.slice(2)),
  );
  assert.equal(run.status, "finished");
  assert.ok(run.usage.outputTokens > 0, "The model generated nothing.");

  const log = dissensus("log", run.id)
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  const speeches = log.filter(({ type }) => type === "spoke");
  const own = speeches.filter(({ wording }) => wording === "model" || wording === "retry");
  for (const { name } of log[0].scenario.actors) {
    assert.ok(
      own.some(({ actor }) => actor === name),
      `No speech by ${name} is in the model's own words.`,
    );
  }
  for (const file of ["transcript.md", "resolution.md", "seating.svg", "report.html"]) {
    assert.ok(readFileSync(join(out, file), "utf8").includes(own[0].actor), `${file} does not name the actors.`);
  }
  console.log(`${own.length} of ${speeches.length} speeches are the model's own, and all four files exist.`);
} finally {
  rmSync(home, { recursive: true, force: true });
}
