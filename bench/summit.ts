// Where does the time of a summit go? Plays one in an empty home, so that no answer is cached.
//   npx tsx bench/summit.ts [MODEL]
// llama.cpp works on threads of its own, so whatever keeps Node's thread busy is counted as outside inference.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { groupBy, sum } from "../src/core/groups.js";
import { run } from "../src/index.js";
import { openStore } from "../src/store/open.js";

const home = mkdtempSync(join(tmpdir(), "dissensus-summit-"));
process.env.DISSENSUS_HOME = home;

const before = performance.eventLoopUtilization();
const { id, status, usage } = await run("summit", { model: process.argv[2] ?? "local" });
const { idle, active } = performance.eventLoopUtilization(before);
if (status !== "finished") throw new Error(`The summit is ${status}.`);

const store = await openStore(home);
const calls = await store.calls(id);
await store.close();
rmSync(home, { recursive: true });

const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}%`;
console.log("| Purpose | Calls | Prompt tokens | Reused | Tokens written |\n|---|--:|--:|--:|--:|");
for (const [purpose, own] of groupBy(calls, (call) => call.purpose)) {
  const [input = 0, cached = 0, output] = (["inputTokens", "cachedTokens", "outputTokens"] as const).map((key) =>
    sum(own.map((call) => call.usage[key])),
  );
  console.log(`| ${purpose} | ${own.length} | ${input} | ${percent(cached, input)} | ${output} |`);
}
console.log(`Prompt tokens reused: ${percent(usage.cachedTokens, usage.inputTokens)} of ${usage.inputTokens}`);
console.log(`Outside inference: ${percent(active, idle + active)} of ${Math.round((idle + active) / 1000)} s`);
console.log(`Peak memory: ${(process.resourceUsage().maxRSS / 1e6).toFixed(1)} GB`);
