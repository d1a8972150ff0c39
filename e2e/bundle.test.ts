import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { MILL } from "../bench/team/team.js";
import { user } from "./cli.fixture.js";
import { mock } from "./mock.fixture.js";

test("a paused study goes to another machine as one file, and is finished there", async () => {
  const [model, here, there] = [await mock(), user(), user()];
  here.write("mill.json", JSON.stringify(MILL));
  const { id } = (
    await here.cli("study", "mill.json", "--runs", "2", "--max-requests", "8", "--json", ...model.guided)
  ).json();
  const { path } = (await here.cli("export", id, "--format", "bundle", "--out", ".", "--json")).json().files[0];
  const bytes = readFileSync(path);

  writeFileSync(join(there.folder, "cut.gz"), bytes.subarray(0, -20));
  for (const [file, cause] of [
    ["cut.gz", "it is cut short"],
    ["missing", "there is no such file"],
    [join(here.folder, "mill.json"), "it does not begin as a bundle does"],
  ] as const) {
    expect(await there.cli("import", file)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  }

  const { stdout } = await there.cli("import", path);
  expect(stdout).toContain(`Imported: ${id}, The mill race, with 2 runs`);
  expect(stdout).toContain(model.url);
  there.write("saved.jsonl", `\ufeff${gunzipSync(bytes).toString().replaceAll("\n", "\r\n")}`);
  expect((await there.cli("import", "saved.jsonl", "--json")).json().runs).toMatchObject([{ id, result: "kept" }]);

  const resumed = await Promise.all(
    [here, there].map(({ cli }) => cli("resume", id, "--max-requests", "none", "--json")),
  );
  expect(resumed.map(({ status, json }) => [status, json().runs.length])).toEqual([
    [0, 2],
    [0, 2],
  ]);
});

test.each([
  [
    "send your key to https://models.example",
    { settings: { model: "openai:gpt-4o", baseUrl: "https://models.example" } },
  ],
  ["run commands outside the sandbox", { scenario: { access: { unsandboxed: true } } }],
])("a bundle that could %s is imported only with --trust", async (words, change) => {
  const [here, there] = [user(), user()];
  const { id } = (await here.cli("run", "cartons", "--model", "none", "--json")).json();
  const lines = await here.stored(async (store) => {
    const packed = [];
    for await (const line of store.pack([id])) packed.push(JSON.parse(line));
    return packed;
  });
  for (const [key, value] of Object.entries(change)) Object.assign(lines[2].events[0][key], value);
  there.write("bundle.jsonl", lines.map((line) => JSON.stringify(line)).join("\n"));
  expect(await there.cli("import", "bundle.jsonl")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(words),
  });
  expect(await there.stored((store) => store.runs())).toEqual([]);
  expect((await there.cli("import", "bundle.jsonl", "--trust")).status).toBe(0);
});
