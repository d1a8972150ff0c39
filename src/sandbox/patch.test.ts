import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { filesIn, folderWith, git, KEYS, surveyFolder, workshop } from "./workshop.fixture.js";

const NAMES = ["a", "a b.txt", "d/x", "d/e/y", 'q"t', "é 中.txt", "-dash", "tab\there", "end ", "b/a"];
const TEXTS = ["", "one\n", "one", "one\r\ntwo\r\n", "one\r\ntwo\n\n", "\n", "-- a\n++ b\n\\ c\n", "x\ry\f\u2028z\n"];
const CONTENTS = [
  ...TEXTS.map((text) => Buffer.from(text)),
  Buffer.from("caf\xe9\n", "latin1"),
  Buffer.from(Array.from({ length: 700 }, (_, at) => (at * at) % 251)),
  ...["old", "new"].map((word) => Buffer.from(`${word}\nkey = "${KEYS.github}"\n`)),
];

const tree = fc.dictionary(fc.constantFrom(...NAMES), fc.tuple(fc.constantFrom(...CONTENTS), fc.boolean()), {
  maxKeys: 6,
});

function plant(files: Record<string, [Buffer, boolean]>): string {
  const folder = folderWith(Object.fromEntries(Object.entries(files).map(([path, [bytes]]) => [path, bytes])));
  for (const [path, [, runs]] of Object.entries(files)) chmodSync(join(folder, path), runs ? 0o755 : 0o644);
  return folder;
}

function applyWithGit(folder: string, patch: string, ...flags: string[]): void {
  git(folder, "apply", "--allow-empty", ...flags, join(folderWith({ patch }), "patch"));
}

/** What a patch says, with its binary parts decoded. */
function spellOut(patch: string): string {
  const digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
  return patch.replace(/^(?:literal|delta) \d+\n((?:.+\n)+)/gm, (_, lines: string) => {
    const groups = lines.replace(/^.|\n/gm, "").match(/.{5}/g) ?? [];
    const numbers = groups.map((group) => [...group].reduce((sum, digit) => sum * 85 + digits.indexOf(digit), 0));
    return inflateSync(
      Buffer.from(numbers.map((each) => each.toString(16).padStart(8, "0")).join(""), "hex"),
    ).toString();
  });
}

test("Git and --apply make the same files from any patch, and undoing gives the first back", async () => {
  const shop = workshop();
  const property = fc.asyncProperty(tree, tree, async (before, after) => {
    const [folder, byGit, wanted] = [plant(before), plant(before), plant(after)];
    const [from, to] = [shop.capture(folder).snapshot, shop.capture(wanted).snapshot];
    applyWithGit(byGit, await shop.patch(from, to));
    expect(shop.capture(byGit).snapshot).toBe(to);

    const first = surveyFolder(folder);
    const application = { folder, from, to, receipt: join(folderWith(), "receipt") };
    expect(shop.apply(application)).toEqual((await shop.changed(from, to)).sort());
    expect(shop.capture(folder).snapshot).toBe(to);
    shop.undo(application);
    expect(surveyFolder(folder)).toEqual(first);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([
  ["beside it", { "a.js": `const key = "${KEYS.github}";\nnew\n` }],
  ["on its line", { "a.js": `let key = "${KEYS.github}";\nold\n` }],
  ["that renames its file too", { "b.js": `const key = "${KEYS.github}";\nnew\n` }],
  ["that removes it", { "a.js": "const key = process.env.KEY;\nold\n" }],
  ["that deletes its file", {}],
])("a patch does not hold a credential, for a change %s", async (_, after) => {
  const [shop, folder] = [workshop(), folderWith({ "a.js": `const key = "${KEYS.github}";\nold\n` })];
  const patch = await shop.patch(shop.capture(folder).snapshot, shop.capture(folderWith(after)).snapshot);
  expect(spellOut(patch)).not.toContain(KEYS.github);
  expect(patch).toContain('const key = "[hidden-1]";');
  applyWithGit(folder, patch);
  expect(filesIn(folder)).toEqual(after);
});

test("in a monorepo's package, Git applies the patch from there and takes it back from the top", async () => {
  const [shop, top] = [workshop(), folderWith({ "packages/shop/a": "old\n" })];
  git(top, "init");
  const { snapshot, prefix } = shop.capture(join(top, "packages/shop"));
  const patch = await shop.patch(snapshot, await shop.write(snapshot, new Map([["a", "new\n"]])), prefix);
  applyWithGit(join(top, "packages/shop"), patch);
  expect(filesIn(join(top, "packages"))).toEqual({ "shop/a": "new\n" });
  applyWithGit(top, patch, "--reverse");
  expect(filesIn(join(top, "packages"))).toEqual({ "shop/a": "old\n" });
});

test("undoing restores permissions, spares later work, and is refused whole where that is in the way", async () => {
  const [shop, folder] = [workshop(), folderWith({ private: "1", a: "1", other: "1" })];
  chmodSync(join(folder, "private"), 0o600);
  mkdirSync(join(folder, "empty"));
  const from = shop.capture(folder).snapshot;
  const to = await shop.write(from, new Map(Object.entries({ private: null, a: "2", "empty/x": "", "new/x": "" })));
  const application = { folder, from, to, receipt: join(folderWith(), "receipt") };
  writeFileSync(join(folder, "later"), "mine");
  const before = surveyFolder(folder);
  expect(shop.undo(application)).toEqual([]);
  shop.apply(application);

  writeFileSync(join(folder, "a"), "mine");
  const edited = surveyFolder(folder);
  expect(() => shop.undo(application)).toThrow(/Nothing was undone.*: a\./);
  expect(surveyFolder(folder)).toEqual(edited);
  writeFileSync(join(folder, "a"), "2");
  writeFileSync(join(folder, "other"), "mine");
  shop.undo(application);
  expect(surveyFolder(folder)).toEqual({ ...before, other: expect.stringContaining("mine") });
});
