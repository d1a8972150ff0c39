import { expect, test } from "vitest";
import type { Received } from "../src/models/server.fixture.js";
import { writing } from "../src/protocols/swarm/swarm.fixture.js";
import { user } from "./cli.fixture.js";
import { mock, steady } from "./mock.fixture.js";

const TASK = `protocol: deliberation
title: The <b>depot</b>
question: Should we move the depot?
answer: no
roles: [Finance, Sales, Legal, Drivers, Packers]
rounds: 0
`;

/** The synthesis is right when `isRight` says so of the number of advisers that it has heard. */
function synthesis(isRight: (advisers: number, request: Received) => boolean) {
  return (request: Received): string => {
    const { prompt } = request;
    if (prompt.includes('In "reversal"')) return JSON.stringify({ responses: [], reversal: "A lower rent." });
    if (!prompt.includes("Write the recommendation")) return steady(request);
    return isRight(prompt.match(/^- /gm)?.length ?? 0, request) ? "No, stay." : "Yes, move.";
  };
}

test("a sweep pauses, resumes, and finds the planted size", async () => {
  const { cli, read, write } = user();
  write("task.yaml", TASK);
  const server = await mock(synthesis((advisers) => advisers === 3));
  const flags = ["--levels", "5,3,2", "--runs", "6", "--out", "out", "--json"];
  const paused = await cli("sweep", "task.yaml", ...server.free, ...flags, "--max-requests", "30");
  expect(paused.status).toBe(3);
  const { id, parts } = paused.json();
  const unfinished = parts.find(({ status }: { status: string }) => status !== "finished");
  expect((await cli("resume", unfinished.id)).stderr).toContain(`Resume the sweep: dissensus resume ${id}`);

  const finished = await cli("resume", id, "--max-requests", "none");
  expect(finished.status).toBe(0);
  expect(finished.stdout).toContain("Use a team of 3. It scored 100% in 6 simulated trials, against 0% for one actor");
  expect((await cli("report", id, "--json")).json().usage.requests).toBe(server.requests.length);
  expect(read("out/sweep.svg")).toContain("Diversity: effective voices");
  expect(read("out/sweep.html")).toContain("The &lt;b&gt;depot");
});

test("where any team does as well as one actor, it recommends one actor", async () => {
  const { cli, write } = user();
  write("task.yaml", TASK);
  const server = await mock(synthesis(() => true));
  const { stdout } = await cli(
    "sweep",
    "task.yaml",
    ...server.free,
    "--vary",
    "talk",
    "--levels",
    "all,none",
    "--runs",
    "6",
  );
  expect(stdout).toContain("Use one actor.");
});

test("in a mix of models, the seat that matters decides", async () => {
  const { cli, write } = user();
  write("task.yaml", TASK);
  const server = await mock(synthesis((_, { body }) => body.model === "wise-70b"));
  const [weak, mixed] = ["openai-compatible:mock-70b", "openai-compatible:mock-70b+openai-compatible:wise-70b"];
  const flags = ["--vary", "models", "--levels", `${weak},${mixed}`, "--runs", "6", "--base-url", server.url, "--json"];
  expect((await cli("sweep", "task.yaml", ...flags)).json().outcome.recommendation.level).toBe(mixed);
});

test.each([
  [["summit"], "A conference has no score"],
  [["open.yaml"], "open.yaml: A deliberation has a score only"],
  [["task.yaml", "summit"], "Sweep one protocol at a time"],
  [["task.yaml", "--vary", "sise"], 'Did you mean "size"?'],
  [["task.yaml", "--levels", "2,nine"], "Give --levels from 1 to 8"],
  [["task.yaml", "--vary", "split"], "no documents to split"],
  [["task.yaml", "--runs", "1e9"], "--runs must be a whole number"],
])("sweep %j is refused", async (args, words) => {
  const { cli, write } = user();
  write("task.yaml", TASK);
  write("open.yaml", TASK.replace("answer: no\n", ""));
  const server = await mock();
  const { status, stderr } = await cli("sweep", ...args, ...server.free);
  expect([status, stderr, server.requests]).toEqual([2, expect.stringContaining(words), []]);
});

test("a task that a command verifies is swept too, and one actor who solves it at once is enough", async () => {
  const { cli, write } = user();
  const files = { "mode.conf": "wrong\n", "check.sh": "grep -q right mode.conf\n" };
  write("task.json", JSON.stringify({ protocol: "swarm", goal: "Put mode.conf right.", verify: "sh check.sh", files }));
  const server = await mock(() => writing("mode.conf", "right\n"));
  const { status, json } = await cli("sweep", "task.json", ...server.free, "--levels", "2", "--runs", "5", "--json");
  expect(status).toBe(0);
  expect(json().outcome).toMatchObject({
    recommendation: { level: null, attempts: 1, score: 1 },
    levels: [{ level: "2", team: { score: { value: 1 } } }],
  });
});
