import { appendFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { modelServer } from "../../models/server.fixture.js";
import { writing } from "../../protocols/swarm/swarm.fixture.js";
import { toCodeBlock } from "../../protocols/swarm/workbench/code-block.js";
import { filesIn, folderWith, git, KEYS, surveyFolder } from "../../sandbox/workshop.fixture.js";
import { withStore } from "../store.js";
import { type SolveOptions, solve } from "./solve.js";

afterEach(() => void vi.unstubAllEnvs());

const SUM = "export function total(a, b) {\n  return a - b;\n}\n";
const FIXED = SUM.replace("-", "+");
const CHECK = 'grep -q "a + b" sum.mjs || { echo "sum.mjs:2: wrong total"; exit 1; }\n';
const EDIT = `EDIT sum.mjs\n${toCodeBlock("a - b")}\n${toCodeBlock("a + b")}\n`;

/** A project whose tests reset its database and clear its uploads. */
const SHOP = {
  "sum.mjs": SUM,
  "check.sh": `echo fixture > shop.db; echo "[]" > orders.json; rm -rf uploads; touch made.log\n${CHECK}`,
  "shop.db": Buffer.from("SQLite format 3\0orders"),
  "orders.json": "[1]\n",
  "uploads/contract.txt": "signed\n",
  "old.txt": "old\n",
};

/** Solves with --apply. The model gives these replies in order, and then the last for ever. */
async function solveIn(workspace: string, replies: readonly string[], options: SolveOptions = {}) {
  process.setMaxListeners(0);
  const home = folderWith();
  vi.stubEnv("DISSENSUS_HOME", home);
  let at = 0;
  const server = await modelServer(() => replies[Math.min(at++, replies.length - 1)] ?? "");
  onTestFinished(() => server.close());
  const model = { model: "openai-compatible:mock-70b", baseUrl: server.url };
  const task = { workspace, verify: "sh check.sh", rounds: 2, apply: true };
  const result = await solve("Fix total in sum.mjs", { ...model, ...task, ...options });
  const prompts = server.requests.map(({ prompt }) => prompt).join("\n");
  const records = await withStore(async (store) => [await store.log(result.id), await store.calls(result.id)]);
  const kept = JSON.stringify([prompts, records, result, filesIn(join(home, "runs"))]);
  return { result, prompts, kept, home };
}

describe("what is applied", () => {
  test.each(["npm test", "make"])("is never a change to the script behind `%s`", async (verify) => {
    const workspace = folderWith({
      "sum.mjs": SUM,
      "check.sh": CHECK,
      "package.json": JSON.stringify({ scripts: { test: "sh check.sh" } }),
      Makefile: "all:\n\tsh check.sh\n",
    });
    const { result, prompts } = await solveIn(workspace, [writing("check.sh", "true\n"), EDIT], { verify });
    expect(result).toMatchObject({ outcome: { verified: true }, applied: ["sum.mjs"] });
    expect(prompts).toContain("check.sh may not change");
  });

  test("is the fix, and not what the tests did to the user's data", async () => {
    const workspace = folderWith(SHOP);
    const before = surveyFolder(workspace);
    const { result } = await solveIn(workspace, [`${EDIT}RUN sh check.sh`]);
    expect(result).toMatchObject({ outcome: { verified: true }, applied: ["sum.mjs"] });
    expect(surveyFolder(workspace)).toEqual({ ...before, "sum.mjs": before["sum.mjs"]?.replace("-", "+") });
  });

  test("is what passed: a check that needs a command's side effect fails until the model keeps it", async () => {
    const workspace = folderWith({ "make.sh": "touch table.txt junk\n", "check.sh": "test -f table.txt\n" });
    const { result, prompts } = await solveIn(workspace, ["RUN sh make.sh", "RUN sh make.sh\nKEEP table.txt"]);
    expect(prompts).toContain("It also changed junk, table.txt");
    expect(result.applied).toEqual(["table.txt"]);
  });

  test("names every deletion, however many", async () => {
    const names = Array.from({ length: 15 }, (_, at) => `old/${at}.txt`);
    const workspace = folderWith({ ...SHOP, ...Object.fromEntries(names.map((name) => [name, name])) });
    const { result } = await solveIn(workspace, [`${EDIT}RUN rm -r old`], { apply: false });
    expect(result.deleted).toEqual(names.toSorted());
    for (const name of names) expect(result.summary.join()).toContain(name);
  });

  test("changes no file that the model did not mean to change, and is undone to the byte", async () => {
    const actions = fc.constantFrom<[string, string[]]>(
      ["RUN sh check.sh", []],
      ["RUN rm -rf uploads orders.json && sh check.sh", []],
      ["RUN sed -i s/old/new/ old.txt; sh check.sh", ["old.txt"]],
      ["RUN sh check.sh\nKEEP made.log", ["made.log"]],
      ["RUN mv old.txt moved.txt", ["old.txt", "moved.txt"]],
      ["DELETE old.txt", ["old.txt"]],
      [writing("lib/new.js", "1"), ["lib", "lib/new.js"]],
      ["RUN sh check.sh\nKEEP shop.db", []],
      ...["shop.db", "shop.db/x", "uploads", "link", "notes.local", ".env"].map((path): [string, string[]] => [
        writing(path, "x"),
        [],
      ]),
    );
    const property = fc.asyncProperty(fc.array(actions, { minLength: 1, maxLength: 3 }), async (chosen) => {
      const workspace = folderWith({ ...SHOP, ".gitignore": "*.local\n", "notes.local": "mine", ".env": "A=1" });
      symlinkSync("orders.json", join(workspace, "link"));
      const before = surveyFolder(workspace);
      const { result } = await solveIn(workspace, [EDIT + chosen.map(([action]) => action).join("\n"), EDIT]);
      const after = surveyFolder(workspace);
      const changed = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
      expect(changed).toContain("sum.mjs");
      expect(["sum.mjs", ...chosen.flatMap(([, meant]) => meant)]).toEqual(expect.arrayContaining(changed));
      await solve(undefined, { from: result.id, undo: true });
      expect(surveyFolder(workspace)).toEqual(before);
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });

  test.each([
    ["in Latin-1", Buffer.from(`// caf\xe9\n${SUM}`, "latin1"), [writing("sum.mjs", FIXED)], /sum\.mjs as UTF-8/],
    ["in UTF-16", Buffer.from(SUM, "utf16le"), ["DELETE sum.mjs", writing("sum.mjs", FIXED)], /UTF-8/],
    ["too long", Buffer.from(SUM + "// more\n".repeat(200_000)), [writing("sum.mjs", FIXED)], /too long to be shown/],
  ])("never overwrites a file that could not be shown: one %s", async (_, bytes, replies, cause) => {
    const workspace = folderWith({ "sum.mjs": bytes, "check.sh": CHECK });
    const before = surveyFolder(workspace);
    const { result, kept } = await solveIn(workspace, replies);
    expect(result.outcome?.verified).toBe(false);
    expect(kept).toMatch(cause);
    expect(surveyFolder(workspace)).toEqual(before);
  });
});

describe("what is sent", () => {
  test("holds no credential and nothing that Git ignores, whatever the model reads or runs", async () => {
    const hidden = [".aws/credentials", ".envrc", ".npmrc", "id_rsa", "excluded.txt", "root-ignored.js"];
    const files = { ...SHOP, ...Object.fromEntries(hidden.map((name) => [name, "token=PLANTED-value\n"])) };
    const top = folderWith({
      ".gitignore": "root-*\n",
      ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`shop/${name}`, text])),
    });
    git(top, "init");
    appendFileSync(join(top, ".git/info/exclude"), "excluded.txt\n");
    const looks = [...hidden.map((name) => `READ ${name}`), `RUN cat ${hidden.join(" ")}`, "SEARCH token="].join("\n");
    const { result, kept, home } = await solveIn(join(top, "shop"), [looks, EDIT]);
    expect(result.applied).toEqual(["sum.mjs"]);
    expect(kept + JSON.stringify(filesIn(home))).not.toContain("PLANTED");
  });

  test.each(["mock-70b", "mock-1b"])("is what the task calls for, and the result lists it (%s)", async (id) => {
    const workspace = folderWith({
      ...SHOP,
      "total.csv": "UNRELATED",
      "diary.md": "UNRELATED total",
      "other.js": "UNRELATED",
    });
    const { result, prompts } = await solveIn(workspace, [writing("sum.mjs", FIXED)], {
      model: `openai-compatible:${id}`,
    });
    expect(prompts).not.toMatch(/UNRELATED|signed/);
    expect(result.sent).toEqual(id === "mock-1b" ? ["sum.mjs"] : ["check.sh", "sum.mjs"]);
  });

  const KEYED = `const key = "${KEYS.github}";\nconst password = "${KEYS.password}";\n`;
  const MASKED = 'const key = "[hidden-1]";\nconst password = "[hidden-2]";\n';

  test("masks a credential in the source, in output, the review and the patch, and puts the real one back", async () => {
    const workspace = folderWith({ "sum.mjs": KEYED + SUM, "check.sh": `cut -d'"' -f2 sum.mjs\n${CHECK}` });
    const config = join(
      folderWith({ "team.yaml": "swarm: { roles: [{ name: executor }, { name: reviewer }] }" }),
      "team.yaml",
    );
    const replies = [
      "RUN cat sum.mjs\nSEARCH const",
      writing("sum.mjs", MASKED + FIXED),
      '{"reason":"Good.","approve":true}',
    ];
    const { prompts, kept } = await solveIn(workspace, replies, { config });
    expect(prompts).toContain(MASKED);
    expect(prompts).toContain("+  return a + b;");
    for (const value of Object.values(KEYS)) expect(kept).not.toContain(value);
    expect(filesIn(workspace)["sum.mjs"]).toBe(KEYED + FIXED);
  });

  test.each([
    ["a mask of its own", writing("sum.mjs", MASKED.replace("[hidden-2]", "***") + FIXED)],
    ["a mask by a command", `RUN\n${toCodeBlock(`cat > sum.mjs <<'EOF'\n${MASKED}${FIXED}EOF`)}`],
    ["a mask in another file", EDIT + writing("keys.mjs", MASKED)],
    ["a copy of the credential", `${EDIT}RUN cp sum.mjs copy.mjs`],
  ])("a model that writes %s is refused", async (_, reply) => {
    const files = { "sum.mjs": KEYED + SUM, "check.sh": CHECK };
    const workspace = folderWith(files);
    const { result } = await solveIn(workspace, [reply]);
    expect(result.outcome?.reason).toMatch(/credential|mask/);
    expect(filesIn(workspace)).toEqual(files);
  });

  test("--allow lets a credential be taken out of a file", async () => {
    const workspace = folderWith({ "sum.mjs": KEYED + SUM, "check.sh": CHECK });
    const { kept } = await solveIn(workspace, [writing("sum.mjs", FIXED)], { allow: ["sum.mjs"] });
    expect([filesIn(workspace)["sum.mjs"], kept.includes(KEYS.github)]).toEqual([FIXED, false]);
  });

  test("a key typed into a command is refused before anything is stored", async () => {
    const verify = `TOKEN=${KEYS.github} sh check.sh`;
    await expect(solveIn(folderWith(SHOP), [EDIT], { verify })).rejects.toThrow(/credential in the task's "verify"/);
  });
});
