import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { HARBOUR } from "./harbour.fixture.js";
import { bundledScenarios, parseScenario, readScenario } from "./read.js";

const folder = await mkdtemp(join(tmpdir(), "scenario-"));
afterAll(() => rm(folder, { recursive: true }));

async function saved(name: string, content: string | Buffer) {
  await writeFile(join(folder, name), content);
  return join(folder, name);
}

test("a file is read by its path, and a bundled scenario by its name", async () => {
  expect(await readScenario(await saved("a.yaml", `\uFEFF${HARBOUR}`))).toEqual(parseScenario(HARBOUR, "a.yaml"));
  const names = await bundledScenarios();
  expect(names).toContain("summit");
  for (const name of names) expect((await readScenario(name)).title).not.toBe("");
});

test("what cannot be read is an input error that names the cause", async () => {
  const causes = [
    ["sumit", /no file or bundled scenario.*Did you mean "summit"/],
    [folder, /is a folder/],
    [await saved("latin.yaml", Buffer.from(HARBOUR, "latin1")), /not UTF-8/],
    [await saved("empty.yaml", "# Nothing yet\n"), /is empty/],
    [await saved("large.yaml", "é".repeat(2 ** 21)), /larger than 2 MB/],
  ] as const;
  for (const [path, cause] of causes) {
    const error = await readScenario(path).catch((thrown) => thrown);
    expect(error.code).toMatch(/^input\./);
    expect(`${error.message} ${error.remedy}`).toMatch(cause);
  }
});
