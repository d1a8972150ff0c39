import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import iconv from "iconv-lite";
import { afterAll, expect, test } from "vitest";
import { parseScenario, readScenario } from "../protocols/scenario.fixture.js";
import { HARBOUR } from "./harbour.fixture.js";
import { bundledScenarios } from "./read.js";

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
    [await saved("picture.yaml", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex")), /binary file/],
    [await saved("empty.yaml", "# Nothing yet\n"), /is empty/],
    [await saved("large.yaml", "é".repeat(2 ** 21)), /larger than 2 MB/],
  ] as const;
  for (const [path, cause] of causes) {
    const error = await readScenario(path).catch((thrown) => thrown);
    expect(error.code).toMatch(/^input\./);
    expect(`${error.message} ${error.remedy}`).toMatch(cause);
  }
});

const WELL = `title: 村里的水井
situation: 水井每年八月都会干涸。如果没有协议，县里将给每个水龙头装表。
topics: [打深井的钱由谁出？]
actors:
  - { name: 王建国, stance: 一个旱季就会毁掉种了十年的果树。 }
  - { name: 李秀英, stance: 饮用水最重要。 }
`;

test.each([
  ["utf-16le", `\uFEFF${HARBOUR}`],
  ["windows-1252", HARBOUR.replace(/title: .*/, "title: The café’s lease – €900")],
  ["gbk", WELL],
])("a scenario saved as %s reads as it does in UTF-8", async (encoding, text) => {
  const path = await saved(`${encoding}.yaml`, iconv.encode(text, encoding));
  expect(await readScenario(path)).toEqual(parseScenario(text.replace("\uFEFF", ""), path));
});

test("a scenario is played in the language that it is written in, unless it names another", () => {
  expect(parseScenario(WELL, "well.yaml")).toMatchObject({ language: "Chinese" });
  expect(parseScenario(`${WELL}language: English`, "well.yaml")).toMatchObject({ language: "English" });
  expect(parseScenario(HARBOUR, "harbour.yaml")).toMatchObject({ language: "English" });
});
