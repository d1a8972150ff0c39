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

const PROTOCOLS = { "protocols/swarm/index.ts": "", "protocols/wargame/index.ts": "" };

test("allows earlier layers, the registry, a protocol's own places, and anything in tests and comments", () => {
  const result = check({
    ...PROTOCOLS,
    "engine/play.ts": 'import { a } from "../core/a.js";\n// Such as "swarm".',
    "core/a.test.ts": 'import { play } from "../engine/play.js";',
    "core/a.fixture.ts": 'const protocol = "swarm";',
    "protocols/index.ts": 'const all = { "swarm": () => import("./swarm/index.js") };',
    "protocols/swarm/rules/name.ts": 'const name = "swarm";',
    "app/solve/solve.ts": 'import { a } from "../../protocols/swarm/index.js";',
    "web/protocols.ts": 'const views = ["swarm"];',
    "web/swarm/view.tsx": 'const name = "swarm";',
    "web/a.tsx": 'import type { A } from "../app/solve/solve.js";',
  });
  expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining(" 0 problems") });
});

test.each([
  ["core/a.ts", '\nimport {\n  a,\n  b,\n} from "../engine/play.js";', "core/a.ts:2: core may not import engine."],
  ["cli/a.ts", 'import type { A } from "../store/a.js";', "cli may not import store."],
  ["cli/a.ts", 'await import("../models/open.js");', "cli may not import models."],
  ["web/a.tsx", 'import { a } from "../app/a.js";', "web may not import app."],
  ["protocols/swarm/a.ts", 'export * from "../../lab/a.js";', "protocols may not import lab."],
  ["protocols/swarm/a.ts", 'import "../wargame/index.js";', "names the protocol wargame"],
  ["protocols/swarm/a.ts", 'import "../index.js";', "a protocol may not import the registry."],
  ["lab/a.ts", 'import type { A } from "../protocols/swarm/index.js";', "lab/a.ts:1: names the protocol swarm"],
  ["web/a.tsx", '/** A reason. */\nif (protocol === "wargame") draw();', "web/a.tsx:2: names the protocol wargame"],
  ["app/solve/a.ts", "const other = `wargame`;", "names the protocol wargame"],
  ["web/swarm/a.tsx", 'const other = "wargame";', "names the protocol wargame"],
  ["engine/a.ts", 'import { toy } from "./toy.fixture.js";', "only tests may import"],
  ["utils/a.ts", "", "utils is not one of the layers."],
])("refuses %s with %j", (path, source, complaint) => {
  const result = check({ ...PROTOCOLS, [path]: source });
  expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining(complaint) });
});

test("finds a circle of files, even of types alone", () => {
  const { status, stdout } = check({
    "core/a.ts": 'import type { B } from "./b.js";',
    "core/b.ts": 'import { a } from "./a.js";',
  });
  expect(status).toBe(1);
  expect(stdout).toContain("A circle: core/a.ts:1 -> core/b.ts:1 -> core/a\n");
});

test("finds a circle of subfolders whose files make none", () => {
  const { status, stdout } = check({
    "lab/one/a.ts": 'import "../two/deep/b.js";',
    "lab/two/c.ts": 'import "../one/d.js";',
  });
  expect(status).toBe(1);
  expect(stdout).toContain("A circle: lab/one/ (lab/one/a.ts:1) -> lab/two/ (lab/two/c.ts:1) -> lab/one/\n");
});
