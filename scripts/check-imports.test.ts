import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";

function check(files: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), "imports-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, source] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), source);
  }
  const script = fileURLToPath(new URL("check-imports.mjs", import.meta.url));
  return spawnSync(process.execPath, [script, root], { encoding: "utf8" });
}

test("allows what the table lists, and anything in tests and fixtures", () => {
  const { status } = check({
    "engine/play.ts": 'import { a } from "../core/a.js";',
    "core/a.test.ts": 'import { play } from "../engine/play.js";',
    "core/a.fixture.ts": 'import { play } from "../engine/play.js";',
  });
  expect(status).toBe(0);
});

test.each([
  ["core/a.ts", '\nimport {\n  a,\n  b,\n} from "../engine/play.js";', "core/a.ts:2: core may not import engine."],
  ["cli/a.ts", 'import type { A } from "../store/a.js";', "cli may not import store."],
  ["cli/a.ts", 'await import("../models/open.js");', "cli may not import models."],
  ["mind/a.ts", 'export * from "../app/a.js";', "mind may not import app."],
  ["protocols/a/x.ts", 'import "../b/x.js";', "protocols/a may not import protocols/b."],
  ["engine/a.ts", 'import { toy } from "./toy.fixture.js";', "only tests may import"],
  ["utils/a.ts", "", "utils is not in the import table."],
])("refuses %s with %j", (path, source, complaint) => {
  expect(check({ [path]: source })).toMatchObject({ status: 1, stdout: expect.stringContaining(complaint) });
});

test("finds a cycle inside a folder", () => {
  const result = check({ "core/a.ts": 'import { b } from "./b.js";', "core/b.ts": 'import { a } from "./a.js";' });
  expect(result).toMatchObject({ status: 1, stdout: "A cycle: core/a -> core/b -> core/a.\n" });
});
