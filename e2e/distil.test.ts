import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { deliberate } from "../src/app/deliberate/deliberate.js";
import { listRuns } from "../src/app/records.js";
import { importBundle } from "../src/app/team/bundles.js";
import { tinyFiles, writeFiles } from "../src/models/local/tiny.fixture.js";
import { modelServer } from "../src/models/server.fixture.js";
import { installPython, locatePython } from "../src/models/training/python.js";
import { checkDisks } from "../src/models/training/room.js";
import { user } from "./cli.fixture.js";
import { mock, steady } from "./mock.fixture.js";
import { writeProgram, writeTrainer } from "./trainer.fixture.js";

/** A large model's debates, as the bench recorded them. */
const DEBATES = new URL("../bench/distil/debates.jsonl.gz", import.meta.url).pathname;

async function owner(env: Record<string, string> = {}) {
  const me = user(env);
  vi.stubEnv("DISSENSUS_HOME", me.home);
  onTestFinished(() => void vi.unstubAllEnvs());
  await importBundle(DEBATES, { trust: true });
  const ids = (await listRuns()).map(({ id }) => id);
  const python = locatePython(join(me.folder, "models"));
  function setUp(): void {
    writeTrainer(python.program);
    writeFileSync(join(python.folder, "ready"), "");
  }
  return { ...me, ids, setUp };
}

test("a killed training goes on, and the student is tested, carded and played in one pass", async () => {
  const [{ cli, start, read, write, folder, ids, setUp }, teacher] = [await owner(), await mock()];
  setUp();
  await writeFiles(join(folder, "base"), { ...tinyFiles(), "README.md": Buffer.from("---\nlicense: mit\n---\n") });
  const flags = ["--out", "student", "--base", "./base", "--hold-out", ids[0], ...teacher.free];
  const command = ["distil", ...ids, ...flags, "--steps", "10"];

  write("crash", "");
  const crashed = await cli(...command);
  expect([crashed.status, crashed.stderr]).toEqual([1, expect.stringContaining("The trainer failed")]);
  rmSync(join(folder, "crash"));

  write("hang", "");
  const { child, ended } = start(...command);
  child.stderr.on("data", (text) => text.includes("left: 50%") && child.kill("SIGKILL"));
  await ended;
  await vi.waitFor(() => expect(read("student/.distil/training/checkpoint")).toBe("5"), 10_000);
  rmSync(join(folder, "hang"));
  // It would be taken for stale in 20 seconds.
  rmSync(join(folder, "student/.distil/folder.lock"), { recursive: true });

  const other = await cli("distil", ...ids, ...flags, "--steps", "12");
  expect([other.status, other.stderr]).toEqual([2, expect.stringContaining("from other examples or settings")]);

  const limited = await cli(...command, "--max-requests", "1");
  expect([limited.status, limited.stderr]).toEqual([3, expect.stringContaining("Going on from step 5 of 10")]);
  expect(read("student/README.md")).toContain("has not been tested");

  const { status, json, stderr } = await cli(...command, "--json");
  expect([status, stderr]).toEqual([0, expect.not.stringContaining("trainer")]);
  expect(teacher.requests).toHaveLength(2);
  expect(json().scores).toMatchObject({ verdict: "no better", contenders: { teacher: { requests: 1, tokens: 110 } } });
  expect(json().scores.contenders.team.requests).toBeGreaterThan(10);
  for (const words of ["license: mit", "no better than its base", "Teacher: openai-compatible:teacher", "10 steps"])
    expect(read("student/README.md")).toContain(words);
  const { question } = JSON.parse(read("student/private/replies.jsonl"));
  expect(read("student/private/test.jsonl")).toContain(question);
  expect(read("student/private/train.jsonl") + read("student/private/pairs.jsonl")).not.toContain(question);

  const played = await cli(
    "deliberate",
    "Should we sell the van?",
    "--model",
    "local:student",
    "--window",
    "512",
    "--json",
  );
  expect(played.json().usage.requests).toBe(1);
  expect(played.json().summary.join("\n")).toContain("Answered in one pass");
});

test("a planted secret, document or key is in no training file", async () => {
  const { cli, folder, ids } = await owner();
  const secret = "The landlord will settle for 7,450 under file ZEBRA.";
  const key = `ghp_${"a1B2c3".repeat(6)}`;
  // It tells all that it is told, and calls every objection settled.
  const teacher = await mock((request) => {
    if (request.prompt.includes("in place of each P"))
      return steady(request).replace(/"settled": [\d.]+/g, '"settled": 9');
    if (!request.prompt.includes("Reply as JSON"))
      return `${steady(request)} ${request.prompt.includes(secret) ? secret : ""}`;
    const responses = [1, 2].map((objection) => ({ objection, stance: "answered", sentence: "We will insure it." }));
    return JSON.stringify({
      responses,
      reversal: "A lower rent.",
      objections: [],
      conflicts: [],
      sums: [],
      claims: [],
    });
  });
  const options = { model: "openai-compatible:mock-70b", baseUrl: teacher.url, roles: ["Sales", "Staff", "Legal"] };
  const runs = await Promise.all([
    deliberate("Renew the lease?", { ...options, roles: [{ name: "Legal", focus: secret }, "Sales", "Staff"] }),
    deliberate("Sign this paper?", { ...options, documents: [{ name: "notes.md", contents: secret }] }),
    deliberate(`Rotate the token ${key}?`, options),
  ]);
  expect(JSON.stringify(runs.map(({ outcome }) => outcome)).match(/ZEBRA|ghp_/g)?.length).toBeGreaterThan(2);

  const { json } = await cli("distil", ...ids, ...runs.map(({ id }) => id), "--out", "data", "--data-only", "--json");
  expect(json()).toMatchObject({ model: null, omitted: { private: 2, documents: 1 } });
  expect(readdirSync(join(folder, "data"), { recursive: true })).toHaveLength(4);
  for (const path of json().files) {
    expect(readFileSync(path, "utf8")).toMatch(/Challenge: /);
    expect(readFileSync(path, "utf8")).not.toMatch(/ZEBRA|7,450|ghp_/);
    expect(statSync(path).mode & 0o077).toBe(0);
  }
  expect(existsSync(join(folder, "models"))).toBe(false);
});

test("too few examples, no uv, too little memory or disk, or a file in the way is refused before any download", async () => {
  const listing = [{ type: "file", path: "model.safetensors", size: 1e13 }];
  const hub = await modelServer([], { "/api/models/big/model/tree/main?recursive=true": listing });
  onTestFinished(() => hub.close());
  const { cli, folder, ids, setUp, write } = await owner({ HF_ENDPOINT: new URL(hub.url).origin, PATH: "" });
  const refuse = async (...args: string[]) => {
    const { status, json } = await cli("distil", ...args, "--out", "student", "--base", "big/model", "--json");
    expect(status).toBe(2);
    return json().error;
  };
  expect((await refuse(...ids.slice(0, 3))).message).toContain("needs at least 20");
  expect((await refuse(...ids)).code).toBe("input.uv");
  setUp();
  expect((await refuse(...ids)).message).toMatch(/needs about 30004.0 GB of memory/);
  write("student/README.md", "Mine.");
  expect((await refuse(...ids)).message).toContain("README.md is there already");
  await expect(checkDisks([{ folder: join(folder, "new/folder"), bytes: 1e18 }])).rejects.toThrow(/is free/);
  expect(readdirSync(join(folder, "models"))).toHaveLength(1);
});

test("uv installs the pinned trainer once, and a failed installation does not count", async () => {
  const { folder, read, write } = user();
  const models = join(folder, "models");
  const python = locatePython(models);
  writeProgram(
    join(folder, "uv"),
    `const fs = require("node:fs");
    fs.appendFileSync("../calls", process.argv.slice(2).join(" ") + "\\n");
    if (process.argv[2] === "pip" && fs.existsSync("../offline")) { console.error("No network"); process.exit(2); }`,
  );
  mkdirSync(models);
  writeTrainer(python.program);
  vi.stubEnv("PATH", folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  write("offline", "");
  await expect(installPython(python)).rejects.toThrow(/could not set up the trainer:\nNo network/);
  expect(locatePython(models).isReady).toBe(false);
  rmSync(join(folder, "offline"));
  await installPython(python);
  await installPython(python);
  const calls = read("calls").trim().split("\n");
  expect(calls).toHaveLength(4);
  const requirements = readFileSync(calls[3].split("--requirements ")[1], "utf8");
  expect(requirements.split("\n").filter((line) => !/^(#|$|[\w-]+==)/.test(line))).toEqual([]);
});
