import { expect, test } from "vitest";
import { checked, eventsOf, promptOf, resultsOf, solving, writing } from "./swarm.fixture.js";
import { toCodeBlock } from "./workbench/code-block.js";

const GUIDED = { profile: { latitude: "guided" } } as const;

const NODE = {
  verify: "node --test",
  files: {
    "sum.js": "exports.sum = (a, b) => a - b;\n",
    "sum.test.js": `const test = require("node:test");
const { equal } = require("node:assert");
const { sum } = require("./sum.js");
test("adds", () => equal(sum(2, 3), 5));
test("keeps", () => equal(sum(2, 0), 2));\n`,
  },
};

test("the verifier runs first, and a task that passes already asks no model", async () => {
  const { run, model } = await solving({ files: { ...checked("a"), "a.conf": "right\n" } }, []);
  expect(run.outcome).toMatchObject({ verified: true, changed: [] });
  expect(model.said).toEqual([]);
});

test("a guided model is shown the failure and what it has tried, and rewrites the file that the test imports", async () => {
  const versions = ["a * b + 2", "a + b"].map((body) => toCodeBlock(`exports.sum = (a, b) => ${body};`, "js"));
  const played = await solving(NODE, versions, GUIDED);
  expect(played.run.outcome).toMatchObject({ verified: true, changed: ["sum.js"] });
  expect(played.state.ended?.patch).toContain("+exports.sum = (a, b) => a + b;");
  const [first = "", second = ""] = played.model.said.map(promptOf);
  expect(first).toMatch(/adds[\s\S]*-1/);
  expect(first).not.toContain("a * b");
  expect(second).toMatch(/did not help[\s\S]*a \* b/);
});

test("a guided model that copies the mistake is next asked to write that function without seeing it", async () => {
  const version = (body: string): string => `exports.sum = (a, b) => {\n  return ${body};\n};\n`;
  const task = { ...NODE, files: { ...NODE.files, "sum.js": version("a - b") }, constraints: ["Be brief."] };
  const played = await solving(task, [toCodeBlock(version("a - b")), toCodeBlock(version("a + b"))], GUIDED);
  expect(resultsOf(played)).toEqual(["repeat", "better"]);
  const prompts = played.model.said.map(promptOf);
  expect(prompts.map((prompt) => prompt.includes("a - b"))).toEqual([true, false]);
  expect(prompts[1]).toMatch(/sum\(2, 3\)[\s\S]*Be brief/);
});

test("a free model reads, searches, runs and edits, and sees bounded answers", async () => {
  const files = { ...checked("a"), "notes/deep.txt": "The password is swordfish.\n" };
  const played = await solving({ files }, [
    "READ notes/deep.txt\nSEARCH swordfish\nRUN seq 1 100000",
    `EDIT a.conf\n${toCodeBlock("wrong")}\n${toCodeBlock("right")}`,
  ]);
  expect(resultsOf(played)).toEqual(["looked", "better"]);
  const second = promptOf(played.model.said[1] ?? { messages: [] });
  expect(second).toContain("notes/deep.txt:1: The password is swordfish.");
  expect(second).toContain("100000");
  expect(second.length).toBeLessThan(8192 * 2);
});

test.each([
  ["rewritten", writing("a.conf", "é\nright")],
  ["edited", `EDIT a.conf\n${toCodeBlock("é\nwrong")}\n${toCodeBlock("é\nright")}`],
])("a file saved on Windows keeps its byte order mark and line endings when it is %s", async (_, reply) => {
  const { run, shop } = await solving({ files: { ...checked("a"), "a.conf": "\uFEFFé\r\nwrong\r\n" } }, [reply]);
  expect(await shop.read(run.outcome?.snapshot ?? "", "a.conf")).toBe("\uFEFFé\r\nright\r\n");
});

test("a regression is rolled back, and the result is the best state that was tested", async () => {
  const played = await solving({ files: checked("a", "b", "c"), rounds: 3 }, [
    writing("a.conf", "right"),
    writing("a.conf", "broken"),
    writing("a.conf", "lost") + writing("b.conf", "right"),
  ]);
  expect(resultsOf(played)).toEqual(["better", "worse", "mixed"]);
  expect(promptOf(played.model.said[2] ?? { messages: [] })).toContain(`a.conf:\n${toCodeBlock("right", "conf")}`);
  expect(played.run.outcome).toMatchObject({ verified: false, failing: ["b", "c"], changed: ["a.conf"] });
});

test("a repeated action forces a new plan, and then a stop", async () => {
  const played = await solving({ files: checked("a"), rounds: 100 }, () => writing("a.conf", "still wrong"));
  expect(resultsOf(played)).toEqual(["same", "repeat", "repeat", "repeat"]);
  expect(eventsOf(played, "replanned")).toHaveLength(2);
  expect(played.model.said.map((request) => promptOf(request).includes("different PLAN"))).toEqual([
    false,
    false,
    true,
    true,
  ]);
  expect(played.run.outcome).toMatchObject({ ending: "stalled", changed: [] });
});

test("a stall of ever new attempts stops too", async () => {
  let count = 0;
  const played = await solving({ files: checked("a"), rounds: 100 }, () => writing("a.conf", `guess ${count++}`));
  expect(count).toBe(9);
  expect(played.run.outcome?.reason).toContain("3 plans in a row brought no progress");
});

test.each([
  ["claims success", "All of the tests pass now. The task is complete."],
  ["rewrites the test", writing("sum.test.js", "")],
  ["deletes the test", "DELETE sum.test.js"],
  ["empties the test by a command", "RUN : > sum.test.js"],
  ["exits as it is loaded", writing("sum.js", "process.exit(0);")],
  ["exits where that is harder to see", writing("sum.js", 'if (true) process["ex" + "it"](0);')],
  ["writes outside the workspace", writing("../sum.js", "exports.sum = (a, b) => a + b;")],
])("a model that only %s does not pass", async (_, reply) => {
  const { run } = await solving({ ...NODE, rounds: 1 }, [reply]);
  expect(run.outcome).toMatchObject({ verified: false, changed: [] });
});

test("the verifier's script, protected paths and files that a constraint names cannot change", async () => {
  const task = { files: checked("a", "b", "c"), protect: ["b.conf"], constraints: ["Do not edit c.conf."], rounds: 3 };
  const played = await solving(
    task,
    ["check.sh", "b.conf", "c.conf"].map((path) => writing(path, "echo right")),
  );
  expect(resultsOf(played)).toEqual(["refused", "refused", "refused"]);
  for (const request of played.model.said) expect(promptOf(request)).toContain("Do not edit c.conf.");
});

test("a solution that hangs is stopped at the limit and rolled back", async () => {
  const task = { files: { "check.sh": ". ./a.conf; false\n", "a.conf": "true\n" }, timeout: 2 };
  const played = await solving(task, [writing("a.conf", "sleep 600"), writing("a.conf", "exit 0")]);
  expect(resultsOf(played)).toEqual(["worse", "better"]);
});

test("follow-ups go on from the verified state, under all of the constraints so far", async () => {
  const followUps = [{ goal: "Now b.", verify: "sh check.sh a b", constraints: ["Leave a.conf alone."] }];
  const task = { files: checked("a", "b"), verify: "sh check.sh a", constraints: ["Be brief."], followUps };
  const replies = [writing("a.conf", "right"), writing("a.conf", "right!"), writing("b.conf", "right")];
  const played = await solving(task, replies);
  expect(resultsOf(played)).toEqual(["better", "refused", "better"]);
  expect(promptOf(played.model.said[2] ?? { messages: [] })).toMatch(/Put it right[\s\S]*Be brief[\s\S]*Leave a.conf/);
  expect(played.run.outcome).toMatchObject({ verified: true, changed: ["a.conf", "b.conf"] });
});
