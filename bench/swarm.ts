// Does a large swarm lose or double a change, and how much does concurrency gain? The model is a mock that takes 200 ms.
//   npm run build && npx tsx bench/swarm.ts [speed] [scale] [kill]
// Everything else is real: the program, HTTP, the store, and every command in its sandbox.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { modelServer } from "../src/models/server.fixture.js";
import { openStore } from "../src/store/open.js";
import { clerk, type Ledgers, ledgers } from "./swarm/ledgers.js";

const PROGRAM = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const LATENCY = 200;
const REPEATS = 5;

const stepsIn = (texts: readonly string[]): string[] => texts.join("").match(/^step \d+$/gm) ?? [];

/** `kills` are shares of the steps. At each the program is killed: with requests in flight, or `late` among its merges. */
async function solved({ before, after, config }: Ledgers, kills: readonly { at: number; late?: boolean }[] = []) {
  const folder = mkdtempSync(join(tmpdir(), "dissensus-swarm-"));
  const [home, workspace] = [join(folder, "home"), join(folder, "workspace")];
  mkdirSync(workspace);
  for (const [path, content] of Object.entries(before)) writeFileSync(join(workspace, path), content);
  writeFileSync(join(folder, "task.json"), JSON.stringify(config));
  const wanted = stepsIn(Object.values(after));

  let [flying, widest] = [0, 0];
  const server = await modelServer(async (request) => {
    widest = Math.max(widest, ++flying);
    await sleep(LATENCY);
    flying -= 1;
    return clerk(request);
  });
  const stored = await openStore(home);
  const model = ["--model", "openai-compatible:mock-70b", "--base-url", server.url];
  let words = ["--config", "task.json", "--workspace", workspace, ...model];
  const began = performance.now();
  let output = "";
  for (const kill of [...kills, undefined]) {
    const child = spawn(process.execPath, [PROGRAM, "solve", ...words, "--apply", "--json"], {
      ...{ cwd: folder, env: { PATH: process.env.PATH, DISSENSUS_HOME: home } },
      stdio: ["ignore", "pipe", "pipe"],
    });
    let merges = false;
    child.stderr.on("data", (chunk) => {
      const isDue = kill !== undefined && server.requests.length >= kill.at * wanted.length;
      merges ||= isDue && String(chunk).includes("progress");
    });
    const ended = Promise.all([text(child.stdout), once(child, "close")]);
    const isDue = (): boolean => (kill?.late ? merges : server.requests.length >= (kill?.at ?? 0) * wanted.length);
    while (kill && child.exitCode === null && !isDue()) await sleep(5);
    if (kill?.late) await sleep(LATENCY);
    if (kill) child.kill("SIGKILL");
    [output] = await ended;
    words = ["--from", (await stored.runs())[0]?.id ?? ""];
  }
  const seconds = (performance.now() - began) / 1000;
  const { id, outcome } = JSON.parse(output);
  const calls = await stored.calls(id);
  const from = Math.min(...calls.map(({ startedAt }) => Date.parse(startedAt)));
  const until = Math.max(...calls.map(({ startedAt, milliseconds }) => Date.parse(startedAt) + milliseconds));
  const texts = Object.keys(after).map((path) => readFileSync(join(workspace, path), "utf8"));
  const found = new Set(stepsIn(texts));
  await Promise.all([stored.close(), server.close()]);
  rmSync(folder, { recursive: true });
  const result = {
    verified: outcome?.verified,
    lost: wanted.filter((step) => !found.has(step)).length,
    doubled: stepsIn(texts).length - found.size,
    exact: texts.join("") === Object.values(after).join(""),
    executors: new Set(calls.flatMap(({ kind, actor }) => (kind === "say" ? actor : []))).size,
    requests: server.requests.length,
    widest,
    commands: calls.filter(({ kind }) => kind === "command").length,
  };
  if (!result.exact) process.exitCode = 1;
  return { ...result, seconds, runSeconds: (until - from) / 1000 };
}

async function speed(turns: number): Promise<void> {
  const pairs = [];
  for (let repeat = 0; repeat < REPEATS; repeat++)
    pairs.push([await solved(ledgers(8, 8, 1, turns)), await solved(ledgers(8, 8, 8, turns))] as const);
  console.log(`Eight subtasks of ${turns} turn(s), at concurrency 1 and 8, medians of ${REPEATS}:`);
  for (const [key, label] of [
    ["runSeconds", "from the first command to the last"],
    ["seconds", "the whole process"],
  ] as const) {
    const median = (values: number[]): string => values.toSorted((a, b) => a - b)[REPEATS >> 1]?.toFixed(2) ?? "";
    const [one, eight] = [median(pairs.map(([run]) => run[key])), median(pairs.map(([, run]) => run[key]))];
    console.log(`  ${label}: ${one} s and ${eight} s, ${(Number(one) / Number(eight)).toFixed(1)} times as fast`);
  }
}

const isWanted = (name: string): boolean => process.argv.length <= 2 || process.argv.includes(name);
if (isWanted("speed")) for (const turns of [1, 5]) await speed(turns);
if (isWanted("scale")) console.log("300 executors, 4,000 steps:", await solved(ledgers(300, 4000, 300)));
if (isWanted("kill")) {
  const kills = [{ at: 0.1 }, { at: 0.4, late: true }, { at: 0.7 }, { at: 0.9, late: true }];
  console.log("The same, killed four times:", await solved(ledgers(300, 4000, 300), kills));
}
