import * as fs from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { newHome } from "../store/home.fixture.js";
import { prepareOut, writeDeliverables } from "./out-folder.js";

beforeEach(() => {
  vi.stubEnv("DISSENSUS_HOME", newHome());
  onTestFinished(() => void vi.unstubAllEnvs());
});

const NAMES = ["a.md", "b.md", "private/a.md", "private/c.md", "scenario.yaml"];

const filesOf = (id: string, names: readonly string[]) =>
  names.map((name) => ({ name, content: `${id} wrote ${name}`, editable: name === "scenario.yaml" }));

function contentsOf(folder: string) {
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const files = names.filter((name) => fs.lstatSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(join(folder, name), "utf8")]));
}

test("a reused folder holds the last run's files alone, in the modes that the user gave them", async () => {
  const out = newHome();
  await writeDeliverables("one", out, filesOf("one", NAMES));
  fs.chmodSync(join(out, "a.md"), 0o600);
  await writeDeliverables("two", await prepareOut(out, ["a.md"]), filesOf("two", ["a.md"]));
  expect([fs.readdirSync(out), contentsOf(out)]).toEqual([["a.md"], { "a.md": "two wrote a.md" }]);
  expect(fs.statSync(join(out, "a.md")).mode & 0o777).toBe(0o600);
});

test("a private file can be read by its owner alone", async () => {
  const [path] = await writeDeliverables("one", newHome(), filesOf("one", ["private/a.md"]));
  expect(fs.statSync(path).mode & 0o777).toBe(0o600);
});

test("a file that is edited during a run stays, and the run's files go together in a folder beside it", async () => {
  const out = await prepareOut(newHome(), ["a.md", "b.md"]);
  fs.writeFileSync(join(out, "b.md"), "Mine.");
  const paths = await writeDeliverables("one", out, filesOf("one", ["a.md", "b.md"]));
  expect(paths).toEqual([join(out, "one/a.md"), join(out, "one/b.md")]);
  expect(Object.keys(contentsOf(out))).toEqual(["b.md", "one/a.md", "one/b.md"]);
});

test("an input is never displaced, though Dissensus wrote it", async () => {
  const out = newHome();
  await writeDeliverables("one", out, filesOf("one", ["a.md", "b.md", "scenario.yaml"]));
  await expect(prepareOut(out, ["a.md"], [join(out, "a.md")])).rejects.toThrow("a.md is an input");
  await prepareOut(out, ["a.md"], [join(out, "b.md"), join(out, "scenario.yaml")]);
  await writeDeliverables("two", out, filesOf("two", ["a.md", "scenario.yaml"]));
  expect(contentsOf(out)).toEqual({
    "a.md": "two wrote a.md",
    "b.md": "one wrote b.md",
    "scenario-2.yaml": "two wrote scenario.yaml",
    "scenario.yaml": "one wrote scenario.yaml",
  });
});

test("a linked subfolder is not followed", async () => {
  const [out, elsewhere] = [newHome(), newHome()];
  fs.symlinkSync(elsewhere, join(out, "private"));
  await expect(prepareOut(out, ["private/a.md"])).rejects.toThrow("private is a link");
  await writeDeliverables("one", out, filesOf("one", ["private/a.md"]));
  expect(contentsOf(elsewhere)).toEqual({});
});

test("whatever runs and a user do in a folder, nothing of the user's changes, and no two runs mix", async () => {
  const name = fc.constantFrom(...NAMES);
  const action = fc.oneof(
    fc.record({ id: fc.constantFrom("one", "two", "three"), names: fc.subarray(NAMES.slice(1)) }),
    fc.record({ name, does: fc.constantFrom("write", "symlink", "link") }),
  );
  const property = fc.asyncProperty(fc.array(action, { minLength: 4, maxLength: 10 }), async (actions) => {
    const root = newHome();
    const [out, mine] = [join(root, "out"), new Map<string, string>()];
    for (const [at, each] of actions.entries()) {
      if ("name" in each) {
        const [path, other] = [join(out, each.name), join(root, `other-${at}`)];
        fs.mkdirSync(dirname(path), { recursive: true });
        fs.rmSync(path, { force: true });
        fs.writeFileSync(each.does === "write" ? path : other, `Mine ${at}`);
        if (each.does !== "write") (each.does === "link" ? fs.linkSync : fs.symlinkSync)(other, path);
        mine.set(path, `Mine ${at}`);
        continue;
      }
      const files = filesOf(each.id, ["a.md", ...each.names]);
      const paths = await writeDeliverables(each.id, out, files);
      expect(paths.map((path) => fs.readFileSync(path, "utf8"))).toEqual(files.map(({ content }) => content));
      for (const [path, content] of mine) expect(fs.readFileSync(path, "utf8")).toBe(content);
      const beside = Object.entries(contentsOf(dirname(paths[0] as string)));
      for (const [name, content] of beside.filter(([name]) => !/^(one|two|three)/.test(name)))
        expect(content, name).toMatch(new RegExp(`^(Mine|${each.id}) `));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
