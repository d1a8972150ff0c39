import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { clerk, ledgers } from "../bench/swarm/ledgers.js";
import type { Served } from "../src/models/server.fixture.js";
import { checked, writing } from "../src/protocols/swarm/swarm.fixture.js";
import { type Files, filesIn, folderWith } from "../src/sandbox/workshop.fixture.js";
import { user } from "./cli.fixture.js";
import { mock } from "./mock.fixture.js";

const mend = (name: string): string => writing(`${name}.conf`, "right");
const QUOTA = {
  status: 429,
  body: { error: { code: "insufficient_quota", message: "You exceeded your current quota." } },
};

const TEAM = `swarm:
  roles:
    - { name: planner, tools: [task_split] }
    - { name: executor, tools: [code_gen, shell, search], concurrency: 3 }
    - { name: reviewer, tools: [run_tests, lint] }
  protocol:
    message_schema: required_fields[task_id, constraints, artifacts]
    max_revision_rounds: 3
    arbitration: { on_conflict: planner_decides }
`;

/** A user with a project, and a free model that gives these replies in order, and then the last for ever. */
async function project(files: Files, replies: readonly Served[] | Parameters<typeof mock>[0], env = {}) {
  let at = 0;
  const model = await mock(
    typeof replies === "function" ? replies : () => replies?.[Math.min(at++, replies.length - 1)] ?? "",
  );
  const [person, workspace] = [user(env), folderWith(files)];
  const task = ["solve", "Put it right.", "--workspace", workspace, "--verify", "sh check.sh", ...model.free, "--json"];
  return {
    ...{ ...person, model, workspace, task },
    solve: (...flags: string[]) => person.cli(...task, ...flags),
    from: (id: string, ...flags: string[]) => person.cli("solve", "--from", id, "--json", ...flags),
    edit: (path: string, text: string) => writeFileSync(join(workspace, path), text),
    files: () => filesIn(workspace),
  };
}

test("the result is a patch that Git takes, and --apply writes it once", async () => {
  const before = checked("a");
  const { solve, from, files, folder, read } = await project(before, [writing("a.conf", "<b>no</b>"), mend("a")]);
  const solved = await solve("--out", "out");
  expect(solved.status).toBe(0);
  expect(solved.json()).toMatchObject({ outcome: { verified: true }, applied: null, cost: { rounds: 2, tokens: 220 } });
  expect(files()).toEqual(before);
  expect(read("out/report.html")).toContain("+right");

  const copy = folderWith(before);
  execFileSync("git", ["apply", join(folder, "out/patch.diff")], { cwd: copy });
  const { id } = solved.json();
  expect((await from(id, "--apply")).json().applied).toEqual(["a.conf"]);
  expect(files()).toEqual(filesIn(copy));
  const again = await from(id, "--apply");
  expect([again.status, again.json().applied, files()]).toEqual([0, [], { ...before, "a.conf": "right\n" }]);
});

test("--apply is refused if the user's files changed while it worked, and a follow-up takes their change in", async () => {
  const { solve, from, edit, files } = await project(checked("a"), () => {
    edit("check.sh", `# mine\n${checked("a")["check.sh"]}`);
    return mend("a");
  });
  const refused = await solve("--apply");
  expect(refused.status).toBe(1);
  expect(refused.json().refusal.reason).toContain("check.sh");
  expect(files()["a.conf"]).toBe("wrong\n");
  expect((await from(refused.json().id, "Put it right.", "--apply")).status).toBe(0);
  expect(files()).toMatchObject({ "a.conf": "right\n", "check.sh": expect.stringContaining("# mine") });
});

test.each([
  ["edits the tests", writing("check.sh", "exit 0")],
  ["only claims success", "Done. Every test passes now."],
])("a model that %s does not pass, and nothing is applied", async (_, reply) => {
  const { solve, files } = await project(checked("a"), [reply]);
  const { status, json } = await solve("--apply");
  expect([status, json().outcome.verified, files()]).toEqual([1, false, checked("a")]);
});

test("a question pauses the run, and the answer is priced, obeyed and carried into a follow-up", async () => {
  const replies = ["ASK Which spelling?", mend("a"), writing("notes", "x"), mend("b")];
  const { solve, from, model, files } = await project({ ...checked("a"), "b.conf": "wrong\n" }, replies);
  const paused = await solve(
    "--intervention-price",
    "15",
    "--constraint",
    "Do not change notes.txt.",
    "--protect",
    "notes",
  );
  const { id, pause } = paused.json();
  expect([paused.status, pause.reason]).toEqual([3, "Which spelling?"]);
  expect(pause.remedy).toContain(`--from ${id} --answer`);
  const answered = await from(id, "--answer", "The British one.");
  expect(answered.json()).toMatchObject({
    outcome: { verified: true },
    cost: { interventions: 1, interventionPrice: 15 },
  });

  const followed = await from(id, "Now b.", "--verify", "sh check.sh a b", "--apply");
  expect(followed.json().applied).toEqual(["a.conf", "b.conf"]);
  expect(model.requests.at(-1)?.prompt).toMatch(/Put it right[\s\S]*notes\.txt[\s\S]*British/);
  expect(files()).not.toHaveProperty("notes");
});

test("a missing credential is asked for, and once granted reaches the command but no log or prompt", async () => {
  const script = `: "\${SHOP_API_KEY:?is not set}"; echo "using $SHOP_API_KEY"\n${checked("a")["check.sh"]}`;
  const files = { ...checked("a"), "check.sh": script };
  const { solve, from, cli, model } = await project(files, [mend("a")], { SHOP_API_KEY: "planted-key-1" });
  const { id, pause } = (await solve()).json();
  expect(pause.reason).toContain("--env SHOP_API_KEY");
  expect((await from(id, "--env", "SHOP_API_KEY")).status).toBe(0);
  const seen = model.requests.map(({ prompt }) => prompt).join() + (await cli("log", id)).stdout;
  expect(seen).toContain("using [SHOP_API_KEY]");
  expect(seen).not.toContain("planted-key-1");
});

test("a quota that runs out midway pauses the run, which goes on from a source that has changed format", async () => {
  const replies = [mend("a"), QUOTA, writing("b.json", '"right"')];
  const { solve, from, files, edit, model } = await project(checked("a", "b"), replies);
  const paused = await solve("--apply");
  expect([paused.status, paused.json().pause.code, files()]).toEqual([3, "model.quota", checked("a", "b")]);
  edit("check.sh", `${checked("a")["check.sh"]?.replace(/exit .*\n/, "")}grep -q right b.json && exit \${status:-0}\n`);
  edit("b.json", '"wrong"\n');
  const resumed = await from(paused.json().id, "--apply");
  expect(resumed.json().applied).toEqual(["a.conf", "b.json"]);
  expect(model.requests).toHaveLength(3);
});

test("a quota that runs out moves to the fallback model", async () => {
  const { solve, model } = await project(checked("a", "b"), [mend("a"), QUOTA, mend("b")]);
  expect((await solve("--fallback", "openai-compatible:spare-70b")).status).toBe(0);
  expect(model.requests.map(({ body }) => body.model)).toEqual(["mock-70b", "mock-70b", "spare-70b"]);
});

test("a team from a file, saved as on Windows, gets past a fickle reviewer and an executor whose requests are refused", async () => {
  let [reviews, versions] = [0, 0];
  const { solve, write, files, read } = await project(checked("a", "b"), ({ prompt }) => {
    const subtasks = ["a", "b"].map((id) => ({
      ...{ id, goal: `Mend ${id}.`, files: [`${id}.conf`], check: `sh check.sh ${id}`, needs: [], priority: 0 },
    }));
    if (prompt.includes("Split the task")) return JSON.stringify({ reason: "Two files.", subtasks });
    if (prompt.includes("its disputes")) return JSON.stringify({ reason: "The tests pass.", keep: true });
    if (prompt.includes("the reviewer of")) {
      const approve = !prompt.includes("task: Mend a");
      return JSON.stringify({ reason: reviews++ % 2 ? "Longer." : "Shorter.", approve });
    }
    if (prompt.includes("task: Mend b")) return { status: 400, body: { error: { message: "Blocked by a filter." } } };
    return prompt.includes("task: Mend a") ? writing("a.conf", `right ${versions++}`) : mend("b");
  });
  write("team.yaml", `\uFEFF${TEAM.replaceAll("\n", "\r\n")}`);
  const { status, json } = await solve("--config", "team.yaml", "--out", "out");
  expect([status, json().outcome.changed, files()]).toEqual([0, ["a.conf", "b.conf"], checked("a", "b")]);
  expect(json().cost.tasks.map(({ id }: { id: string }) => id)).toEqual(["a", "b", "goal"]);
  expect(read("out/report.md")).toMatch(/a: kept, as the planner decided[\s\S]*b: given up/);
});

test("twelve executors are all sent at once, and after a kill no step is lost or done twice", async () => {
  const { before, after, config } = ledgers(12, 36, 12);
  const model = await mock(clerk);
  const { start, write, stored, cli } = user();
  const workspace = folderWith(before);
  write("task.json", JSON.stringify(config));
  void model.holdAt(13);
  const { child, ended } = start("solve", "--config", "task.json", "--workspace", workspace, ...model.free);
  await expect.poll(() => model.requests.length, { timeout: 100_000 }).toBe(24);
  child.kill("SIGKILL");
  await ended;
  expect(filesIn(workspace)).toEqual(before);
  model.release();
  const [{ id }] = await stored((store) => store.runs());
  expect((await cli("solve", "--from", id, "--apply")).status).toBe(0);
  expect(filesIn(workspace)).toEqual(after);
  expect(model.requests).toHaveLength(36 + 12);
});

test("resume names the run in its question, and fails when the task ends unverified", async () => {
  const { solve, cli } = await project(checked("a"), ["No.", "ASK Which?", "No."]);
  const { id } = (await solve("--max-requests", "1")).json();
  expect((await cli("resume", id, "--max-requests", "none")).stdout).toContain(`--from ${id} --answer`);
  const other = (await solve("--max-requests", "1")).json();
  expect((await cli("resume", other.id, "--max-requests", "none")).status).toBe(1);
});

test("a study of a task gives the cost of each success, failures included", async () => {
  const { cli, write, model, read } = await project({}, [mend("a"), "No."]);
  write(
    "task.json",
    JSON.stringify({ protocol: "swarm", goal: "Mend.", verify: "sh check.sh", rounds: 1, files: checked("a") }),
  );
  const { stdout } = await cli("study", "task.json", "--runs", "3", "--out", "out", ...model.free);
  for (const text of [stdout, read("out/study.md")]) expect(text).toContain("330 tokens a success");
  expect(stdout).toContain("no disagreement to judge");
});

test("with no sandbox it says so, and runs only with the flag", async () => {
  const { solve } = await project(checked("a"), [mend("a")], { PATH: folderWith() });
  const refused = await solve();
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining("--no-sandbox")]);
  expect((await solve("--no-sandbox")).json().summary).toContain("Commands ran with no sandbox.");
});

test.each([
  [["--workspace", "nowhere"], "no folder nowhere"],
  [["--rounds", "0"], "--rounds must be"],
  [["--config", "team.yaml"], /team\.yaml:4: .*"shell"/],
])("%j is refused with nothing started", async (flags, cause) => {
  const { solve, write, model, stored } = await project(checked("a"), []);
  write("team.yaml", TEAM.replace("shell", "shel"));
  const { status, stderr } = await solve(...flags);
  expect(stderr).toMatch(cause);
  expect([status, model.requests, await stored((store) => store.runs())]).toEqual([2, [], []]);
});

const TOTAL = "export function total(a, b) {\n  return a - b;\n}\n";

/** Each model writes the whole file again with the right change, in plain newlines. */
async function fixTotal(source: Buffer, latitude: "free" | "guided") {
  const check = `import { total } from "./sum.mjs";
if (total(2, 3) !== 5) { console.log("sum.mjs:2: wrong total"); process.exit(1); }\n`;
  const workspace = folderWith({ "sum.mjs": source, "check.test.mjs": check });
  const model = await mock(() => writing("sum.mjs", source.toString().replace("a - b", "a + b")));
  const person = user();
  const task = ["Fix total in sum.mjs", "--verify", "node check.test.mjs", "--apply", "--workspace", workspace];
  const solved = await person.cli("solve", ...task, ...model[latitude], "--out", "out", "--json");
  return { ...person, solved, source: () => readFileSync(join(workspace, "sum.mjs"), "latin1") };
}

describe.each(["free", "guided"] as const)("for a %s model", (latitude) => {
  test.each([
    ["holds the end of a reasoning tag", `export const END = "</think>";\n${TOTAL}`],
    ["mixes line endings", `// Adds.\r\n${TOTAL}export const unit = 1;\n`],
  ])("one line changes in a file that %s, and the step that the result names undoes it", async (_, text) => {
    const { solved, source, cli, read } = await fixTotal(Buffer.from(text), latitude);
    expect([solved.status, source()]).toEqual([0, text.replace("a - b", "a + b")]);
    expect(read("out/report.md")).toMatch(/Sent to a model: .*sum\.mjs/);
    const undone = await cli(...solved.json().undo.split(" ").slice(1));
    expect([undone.status, source()]).toEqual([0, text]);
  });

  test("a file in Latin-1 is left as it is, and the result names the cause", async () => {
    const text = `// Adds the caf\xe9 bill.\n${TOTAL}export const unit = 1;\n`;
    const { solved, source } = await fixTotal(Buffer.from(text, "latin1"), latitude);
    expect([solved.status, source()]).toEqual([1, text]);
    expect(solved.json().outcome.reason).toContain("Save sum.mjs as UTF-8");
  });
});
