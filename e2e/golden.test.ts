// What the built program logs, and asks of its models, for each protocol and policy. After a change that is meant to
// alter either, record again with `npx vitest run e2e/golden -u`, and read the diff.

import { createHash } from "node:crypto";
import { cpSync, realpathSync } from "node:fs";
import { expect, test } from "vitest";
import { replyOnRoof } from "../src/scenario/draft/replies.fixture.js";
import { user } from "./cli.fixture.js";
import { mock, steady } from "./mock.fixture.js";
import { negotiator } from "./negotiator.fixture.js";

type Replying = typeof steady;

interface Case {
  readonly args: readonly string[];
  readonly policy: "none" | "guided" | "free";
  readonly reply?: Replying;
  /** What a person enters. */
  readonly typed?: readonly string[];
}

const CLAUSE = "The lease has no break clause.";
const BRIEF = "Who pays for the roof? The tenants oppose a higher rent. The landlord wants a higher rent.";

const objector: Replying = (request) =>
  request.prompt.includes(CLAUSE) && request.prompt.includes('"objections"')
    ? JSON.stringify({ objections: [{ quotation: CLAUSE, objection: "We could never leave.", fix: "Ask for one." }] })
    : steady(request);

const reader: Replying = (request) => replyOnRoof(request.prompt) ?? steady(request);

/** Its reviewer never approves of one subtask, so the planner has to rule. */
const team: Replying = ({ prompt }) => {
  const subtasks = ["a", "b"].map((id) => ({
    ...{ id, goal: `Mend ${id}`, files: [`${id}.conf`] },
    ...{ check: `sh check.sh ${id}`, needs: id === "b" ? ["a"] : [], priority: 0 },
  }));
  const name = prompt.includes("task: Mend a") ? "a" : "b";
  if (prompt.includes("Split the task")) return JSON.stringify({ reason: "Two files.", subtasks });
  if (prompt.includes("its disputes")) return JSON.stringify({ reason: "The tests pass.", keep: true });
  if (prompt.includes("the reviewer of")) return JSON.stringify({ reason: "Say why.", approve: name === "b" });
  return `WRITE ${name}.conf\n\`\`\`\nright${prompt.includes("Say why.") ? ", as checked" : ""}\n\`\`\`\n`;
};

/** Types each entry, and picks its first reading. */
const entering = (...entries: string[]) => entries.flatMap((entry) => [entry, "a"]);

const WARGAME = ["run", "reef.yaml", "--escalation", "replace"];
const DELIBERATE = ["deliberate", "Should we move the depot?", "--roles", "legal,finance", "--doc", "lease.md"];
const SOLVE = ["solve", "Put it right.", "--workspace", "project", "--verify", "sh check.sh", "--config", "team.yaml"];

const CASES: Record<string, Case> = {
  "conference-none": { args: ["run", "depot.yaml"], policy: "none" },
  "conference-guided": { args: ["run", "depot.yaml"], policy: "guided" },
  "conference-free": { args: ["run", "depot.yaml"], policy: "free" },
  "conference-stances": { args: ["run", "roof.yaml"], policy: "guided" },
  "conference-person-document": {
    args: ["run", "cartons.yaml", "--play", "Dairy"],
    policy: "guided",
    typed: entering("40 cents, 24 months", "46 cents, 36 months", ...Array(6).fill("yes")),
  },
  "wargame-none": { args: WARGAME, policy: "none" },
  "wargame-guided": { args: WARGAME, policy: "guided" },
  "wargame-free": { args: WARGAME, policy: "free" },
  "wargame-person": {
    args: [...WARGAME, "--play", "Envoy"],
    policy: "none",
    typed: entering(...Array(12).fill("talk")),
  },
  "deliberation-guided": { args: DELIBERATE, policy: "guided", reply: objector },
  "deliberation-free": { args: DELIBERATE, policy: "free", reply: objector },
  swarm: { args: SOLVE, policy: "free", reply: team },
  "cross-check": { args: ["cross-check", "filings"], policy: "guided" },
  draft: { args: ["draft", BRIEF], policy: "guided", reply: reader },
};

/** Hashes a value whatever the order of its keys. */
function hashBriefly(value: unknown): string {
  const sortKeys = (_key: string, each: unknown) =>
    each?.constructor === Object ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1))) : each;
  return createHash("sha256").update(JSON.stringify(value, sortKeys)).digest("hex").slice(0, 10);
}

test.each(Object.keys(CASES))("%s logs and asks what was recorded", async (name) => {
  const { args, policy, reply = negotiator, typed = [] } = CASES[name];
  const [{ start, cli, folder }, model] = [user(), await mock(reply)];
  cpSync(new URL("golden/inputs", import.meta.url), folder, { recursive: true });

  const { child, ended } = start(...args, ...(policy === "none" ? ["--model", "none"] : model[policy]), "--json");
  child.stdin.end(typed.map((line) => `${line}\n`).join(""));
  const { status, stdout, stderr, json } = await ended;
  expect(status, stdout + stderr).toBe(0);
  const { id } = json();

  const normalise = (text: string) =>
    text
      .replaceAll(realpathSync(folder), "<folder>")
      .replaceAll(folder, "<folder>")
      .replaceAll(model.url, "<url>")
      .replaceAll(id, "<id>")
      .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "<time>")
      .replace(/"milliseconds":[\d.]+/g, '"milliseconds":0');
  const [log, calls] = await Promise.all([cli("log", id), cli("log", id, "--calls")]);
  expect([log.status, calls.status]).toEqual([0, 0]);

  // Calls are stored as their replies arrive, so they are sorted. The log keeps the order of the steps.
  const asked = (normalise(calls.stdout).match(/.+/g) ?? [])
    .map((line) => JSON.parse(line))
    .filter((call) => call.model !== "sandbox")
    .map(({ step, purpose, request }) => `${step}\t${purpose}\t${hashBriefly(request)}\n`)
    .sort();
  expect(asked.length > 0).toBe(policy !== "none");
  await expect.soft(normalise(log.stdout)).toMatchFileSnapshot(`golden/${name}.jsonl`);
  if (policy !== "none") await expect.soft(asked.join("")).toMatchFileSnapshot(`golden/${name}.calls.tsv`);
});
