import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { user } from "./cli.fixture.js";
import { mock } from "./mock.fixture.js";

const STORED = fileURLToPath(new URL("stored/0.1.0", import.meta.url));
const { conference, study, swarm } = (await import("./stored/0.1.0/runs.json")).default;

const STATEMENT = "Balance sheet\n2025 2024\nTotal assets 100 90\nTotal liabilities 60 50\nTotal equity 40 40\n";

test.each([
  ["transcript.md", ["run", "cartons", "MODEL"]],
  ["transcript.md", ["fork", conference.id, "MODEL"]],
  ["transcript.md", ["resume", conference.id]],
  ["patch.diff", ["report", swarm.id]],
  ["memo.md", ["deliberate", "Is it sound?", "--doc", "memo.md", "MODEL"]],
  ["report.md", ["solve", "--config", "bug-fix", "MODEL"]],
  ["study.md", ["study", "cartons", "--runs", "2", "MODEL"]],
  ["sweep.md", ["sweep", "bug-fix", "--runs", "1", "MODEL"]],
  ["qualification.md", ["qualify", "--quick", "MODEL"]],
  ["cross-check.md", ["cross-check", "filings", "MODEL"]],
  ["validation.md", ["validate", "filings/a.csv", "filings/a.csv", "--map", "choice"]],
  ["runs.csv", ["export", study.id]],
  ["bundle.jsonl.gz", ["export", study.id, "--format", "bundle"]],
])("a user's %s stops %j before any request, and is left as it was", async (name, command) => {
  const [{ cli, home, folder, read, write }, model] = [user(), await mock()];
  cpSync(join(STORED, "home"), home, { recursive: true });
  mkdirSync(join(folder, "filings"));
  write("filings/statement.txt", STATEMENT);
  write("filings/a.csv", "choice\nyes\nno\nyes\n");
  write(name, "A year of my work.");
  const args = command.flatMap((word) => (word === "MODEL" ? model.free : word));
  const { status, stderr } = await cli(...args, "--out", ".");
  expect([status, stderr]).toEqual([2, expect.stringContaining(`${name} is `)]);
  expect([read(name), model.requests]).toEqual(["A year of my work.", []]);
});

test("a folder is reused by run after run, and a link in it is not followed", async () => {
  const { cli, folder, read, write } = user();
  const into = async (...args: string[]) => (await cli(...args, "--out", "out", "--json")).json();
  const held = () =>
    readdirSync(join(folder, "out"), { recursive: true, withFileTypes: true })
      .flatMap((each) => (each.isFile() ? join(each.parentPath, each.name) : []))
      .sort();
  const first = await into("run", "cartons", "--model", "none");
  for (const args of [
    ["run", "strait", "--model", "none", "--escalation", "flag"],
    ["report", first.id],
    ["report", first.id],
  ])
    expect((await into(...args)).files.toSorted()).toEqual(held());

  write("thesis.md", "Mine.");
  symlinkSync(join(folder, "thesis.md"), join(folder, "out/runs.csv"));
  expect((await into("export", first.id)).error.message).toContain("runs.csv is a link");
  expect(read("thesis.md")).toBe("Mine.");
});

test("a run is resumed and reported past files that it cannot prove unchanged, and they stay", async () => {
  const [{ cli, home, folder, read }, model] = [user(), await mock()];
  const paused = (await cli("run", "cartons", ...model.guided, "--max-requests", "3", "--out", "out", "--json")).json();
  const edited = relative(folder, paused.files[0]);
  writeFileSync(paused.files[0], "My notes.");
  const { status, files } = (await cli("resume", paused.id, "--max-requests", "none", "--json")).json();
  expect([status, read(edited)]).toEqual(["finished", "My notes."]);
  expect(files[0]).toContain(join("out", paused.id));

  const own = join(home, "runs", paused.id, relative("out", edited));
  mkdirSync(dirname(own), { recursive: true });
  writeFileSync(own, "My other notes.");
  expect(basename((await cli("report", paused.id, "--json")).json().files[0])).toBe(basename(own));
  expect(read(relative(folder, own))).toBe("My other notes.");
});
