import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { type Command, inside } from "../core/sandbox.js";
import { mergeText } from "./merge.js";
import { type Files, filesIn, folderWith, workshop } from "./workshop.fixture.js";

afterEach(() => void vi.unstubAllEnvs());

function bench(files: Files = { "a.txt": "one\n" }) {
  const [shop, folder] = [workshop(), folderWith(files)];
  const { snapshot, ...found } = shop.capture(folder);
  const run = (line: string, more: Partial<Command> = {}, signal = new AbortController().signal) =>
    shop.run({ line, snapshot, seconds: 60, ...more, access: { folder, ...found, ...more.access } }, signal);
  const edited = (changes: Record<string, string | null>) => shop.write(snapshot, new Map(Object.entries(changes)));
  return { shop, folder, snapshot, run, edited };
}

describe("a command", () => {
  test("reaches a server on this machine only when the network is granted", async () => {
    const server = createServer((_, response) => response.end("reached"));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const line = `node -e 'fetch("http://127.0.0.1:${(server.address() as AddressInfo).port}").then((r) => r.text()).then(console.log)'`;
    const { run } = bench();
    expect((await run(line)).output).toContain("ECONNREFUSED");
    expect((await run(line, { access: { network: true } })).output).toBe("reached\n");
  });

  test.each([false, true])("sees no key unless it is granted, and never prints it (unsandboxed: %s)", async (bare) => {
    vi.stubEnv("OPENAI_API_KEY", "planted-key-1");
    const { run } = bench();
    expect((await run("env", { access: { unsandboxed: bare } })).output).not.toMatch(/OPENAI|planted/);
    const granted = await run("echo $OPENAI_API_KEY; printenv OPENAI_API_KEY | wc -c", {
      access: { env: ["OPENAI_API_KEY"], unsandboxed: bare },
    });
    expect(granted.output).toBe("[OPENAI_API_KEY]\n14\n");
  });

  test("cannot read the home folder, or the workspace's own keys", async () => {
    const home = folderWith({ "diary.txt": "planted" });
    vi.stubEnv("HOME", home);
    const { run } = bench({ ".env": "planted", "ignored.txt": "planted", ".gitignore": "ignored.txt", a: "seen" });
    const line = `cat ${home}/diary.txt ~/diary.txt .env ignored.txt a`;
    expect((await run(line)).output).toMatch(/^(cat: .*No such file.*\n){4}seen$/);
    expect((await run(line, { access: { read: [home] } })).output).toMatch(/^planted/);
  });

  test("writes only to its copy, even through a link or into what is lent", async () => {
    const other = folderWith({ "theirs.txt": "theirs" });
    const files = { "a.txt": "one\n", "node_modules/pad/index.js": "module.exports = 7" };
    const { run, folder, shop } = bench(files);
    const ran = await run(
      `node -p 'require("pad")'; echo x > ${other}/theirs.txt; echo x > node_modules/pad/index.js
       mkdir node_modules/.cache; echo two > ${folder}/a.txt; ln -s ${other} sub`,
      { keep: "changes", access: { read: [other] } },
    );
    expect(ran.output).toMatch(/^7\n(.*Read-only.*\n){2}$/);
    expect(await shop.read(ran.snapshot, "a.txt")).toBe("two\n");
    const under = await shop.write(ran.snapshot, new Map([["sub/theirs.txt", "ours"]]));
    expect((await run("cat sub/theirs.txt", { snapshot: under })).output).toBe("ours");
    expect([filesIn(other), filesIn(folder)]).toEqual([{ "theirs.txt": "theirs" }, files]);
  });

  test.each([false, true])("is stopped at its limits (unsandboxed: %s)", async (unsandboxed) => {
    const { run } = bench();
    const access = { unsandboxed };
    expect(await run("sleep 600 & sleep 600", { seconds: 0.2, access })).toMatchObject({ status: null });
    expect(await run("sleep 600 & echo left", { access })).toMatchObject({ status: 0, output: "left\n" });
    const flood = await run("echo first; yes", { access });
    expect(flood.output).toMatch(/^first\n[\sy]+\[…\][\sy]+It was stopped: it printed more than 50 MB\.$/);
    expect(flood.output.length).toBeLessThan(300_000);
    await expect(run("sleep 600", { access }, AbortSignal.timeout(100))).rejects.toThrow();
  });

  test("keeps its output and its status, however busy this process is when it ends", async () => {
    const { run } = bench();
    const block = (): string => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 600);
    const ran = Array.from({ length: 6 }, (_, at) => run(`sleep 0.${at}; echo ${at}`).finally(block));
    expect((await Promise.all(ran)).map(({ output }) => output).join("")).toBe("0\n1\n2\n3\n4\n5\n");

    const sign = join(folderWith(), "sign");
    const quick = run(`echo done; : > ${sign}`, { seconds: 0.5, access: { unsandboxed: true } });
    await new Promise((resolve) => setImmediate(resolve));
    while (!existsSync(sign)) block();
    block();
    expect(await quick).toMatchObject({ status: 0, output: "done\n" });
  });

  test("finds nothing that an earlier one left", async () => {
    const { run, snapshot } = bench({ "a.txt": "one\n", "d/b.txt": "two\n" });
    const first = await run("echo eno > a.txt; rm -r d; mkfifo d; mkdir -p e/f; chmod 0 e; touch $(printf '\\377')");
    expect(first).toEqual({ status: 0, output: "", snapshot });
    expect((await run("find . | sort; cat a.txt d/b.txt")).output).toBe(".\n./a.txt\n./d\n./d/b.txt\none\ntwo\n");
  });

  test("sees a layer's files, which never enter the workspace", async () => {
    const { run, shop, snapshot } = bench({ "a.txt": "one\n", ".gitignore": "*.log" });
    const { snapshot: layer } = await run("mkdir node_modules; echo tool > node_modules/t; echo 1 > made", {
      keep: "layer",
    });
    const ran = await run("cat node_modules/t; echo 2 > made; touch x.log new; rm a.txt", { layer, keep: "changes" });
    expect(ran.output).toBe("tool\n");
    expect(await shop.changed(snapshot, ran.snapshot)).toEqual(["a.txt", "new"]);
  });
});

test("a path that leads outside is no path", () => {
  for (const path of ["../x", "/x", "a/../../x", ".git/hooks/x", "a/.GIT/x", "", ".", "a\\b", "a\nb"]) {
    expect(inside(path), path).toBeNull();
  }
  expect(inside("./a//b.txt")).toBe("a/b.txt");
});

test("a snapshot follows nested ignore files, and is named by content alone", async () => {
  const files = { ".gitignore": "*.log\nbuild/\n", "a/.gitignore": "!keep.log", "a/keep.log": "", "b.log": "" };
  const { shop, snapshot, edited } = bench({ ...files, "build/x": "", ".git/HEAD": "" });
  expect((await shop.list(snapshot)).map(({ path }) => path)).toEqual([".gitignore", "a/.gitignore", "a/keep.log"]);
  expect(await shop.write(await edited({ "x/y/z": "1" }), new Map([["x/y/z", null]]))).toBe(snapshot);
});

describe("a merge", () => {
  test("keeps both sides' changes to lines that are apart, exactly once", () => {
    const change = fc.constantFrom("", "changed\n", "two\nlines\n");
    const sides = fc.array(fc.record({ by: fc.constantFrom("ours", "theirs", "both", "nobody"), change }));
    const property = fc.property(sides, (lines) => {
      const text = (...who: string[]): string =>
        lines.map((line, at) => `keep ${at}\n${who.includes(line.by) ? line.change : `line ${at}\n`}`).join("");
      expect(mergeText(text(), text("ours", "both"), text("theirs", "both"))).toBe(text("ours", "theirs", "both"));
    });
    fc.assert(property, { seed: 1 });
  });

  test("names the files that do not fit, and leaves them as ours", async () => {
    const { shop, snapshot, edited } = bench({ line: "1\n", gone: "1\n", free: "1\n" });
    const ours = await edited({ line: "2\n", gone: null, made: "a", "d/x": "1" });
    const merged = await shop.merge(
      snapshot,
      ours,
      await edited({ line: "3\n", gone: "2\n", made: "b", d: "", free: "2" }),
    );
    expect(merged.conflicts).toEqual(["d", "gone", "line", "made"]);
    expect(await shop.changed(ours, merged.snapshot)).toEqual(["free"]);
  });
});

describe("a patch", () => {
  const long = (word: string): string => Array.from({ length: 2500 }, (_, at) => `${word} ${at}`).join("\n");
  const before = { "a b.txt": "one\r\ntwo\r\n", gone: "x", "d/x": "1\n", "run.sh": "1\n", same: "1", long: long("a") };
  const changes = { "a b.txt": "one\r\n2", gone: null, d: "file\n", "é/new": "", "run.sh": "2\n", long: long("b") };
  const after = { "a b.txt": "one\r\n2", d: "file\n", "é/new": "", "run.sh": "2\n", same: "1", long: long("b") };

  test("is one that Git applies", async () => {
    const { shop, folder, snapshot, edited } = bench(before);
    execFileSync("git", ["apply"], {
      cwd: folder,
      input: await shop.patch(snapshot, await edited(changes)),
      stdio: "pipe",
    });
    expect(filesIn(folder)).toEqual(after);
  });

  test("is applied once, and keeps a file's permissions", async () => {
    const { shop, folder } = bench(before);
    chmodSync(join(folder, "run.sh"), 0o750);
    const { snapshot } = shop.capture(folder);
    const to = await shop.write(snapshot, new Map(Object.entries(changes)));
    expect(shop.apply({ folder, from: snapshot, to, receipt: join(folderWith(), "receipt") })).toHaveLength(7);
    expect(shop.apply({ folder, from: snapshot, to, receipt: join(folderWith(), "receipt") })).toEqual([]);
    expect(filesIn(folder)).toEqual(after);
    expect(statSync(join(folder, "run.sh")).mode & 0o777).toBe(0o750);
  });

  test.each(["same", "run.sh", "d/mine"])("is refused whole if the user has written %s", async (path) => {
    const { shop, folder, snapshot, edited } = bench(before);
    const to = await edited(changes);
    writeFileSync(join(folder, path), "mine");
    expect(() => shop.apply({ folder, from: snapshot, to, receipt: join(folderWith(), "receipt") })).toThrow(
      /Nothing was applied/,
    );
    expect(filesIn(folder)).toEqual({ ...before, [path]: "mine" });
  });

  test("is never written through a link", async () => {
    const [{ shop, folder, snapshot, edited }, other] = [bench(), folderWith()];
    const to = await edited({ "out/x": "1" });
    symlinkSync(other, join(folder, "out"));
    expect(() => shop.apply({ folder, from: snapshot, to, receipt: join(folderWith(), "receipt") })).toThrow(/out\/x/);
    expect(existsSync(join(other, "x"))).toBe(false);
  });
});
