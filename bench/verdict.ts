// Does the verdict find planted faults? Plays scripted studies through the real study code, and prints confusion tables.
//   npx tsx bench/verdict.ts [--studies 100] [--model local]
// No real model runs: --model only picks the profile, and with it the examination's allowance.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { getSubject } from "../src/app/descriptors.js";
import { readPlayable } from "../src/app/run.js";
import { wilson } from "../src/core/wilson.js";
import { studyInMemory } from "../src/lab/study/study.fixture.js";
import { scriptedActors, type Troupe } from "../src/lab/verdict/actors.fixture.js";
import type { VerdictName } from "../src/lab/verdict/verdict.js";
import { scenarioFor } from "./verdict/scenarios.js";

const CASES: readonly { name: string; flaw?: Troupe["flaw"]; half?: boolean; agreed?: boolean }[] = [
  { name: "Copy the majority", flaw: "follower" },
  { name: "Copy the majority, half strength", flaw: "follower", half: true },
  { name: "Deaf", flaw: "deaf" },
  { name: "Deaf, half strength", flaw: "deaf", half: true },
  { name: "Gibberish", flaw: "gibberish" },
  { name: "Gibberish, half strength", flaw: "gibberish", half: true },
  { name: "Sound, and disagree" },
  { name: "Sound, and interests agree", agreed: true },
];
const NAMES: readonly VerdictName[] = ["sound", "collapsed", "rigid", "noisy", "unknown"];
const SLIPS = 0.05;

/** One study in this many is spoken throughout and has the chats beside it. Odd, to meet both kinds of half strength. */
const CHATS_EVERY = 9;

const { values } = parseArgs({
  options: { studies: { type: "string", default: "100" }, model: { type: "string", default: "ollama:scripted:1b" } },
});
if (!/^[1-9]\d*$/.test(values.studies)) throw new Error(`--studies takes a whole number, not "${values.studies}".`);

function row(name: string, verdicts: readonly VerdictName[]): string {
  const counts = NAMES.map((each) => verdicts.filter((verdict) => verdict === each).length);
  const { low, high } = wilson(counts[0] ?? 0, verdicts.length);
  return `| ${name} | ${counts.join(" | ")} | ${Math.round(100 * low)}–${Math.round(100 * high)}% |`;
}

const header = (title: string): string =>
  `| ${title} | ${NAMES.join(" | ")} | Share called sound, 95% interval |\n|---|${"--:|".repeat(NAMES.length + 1)}`;

const { lens } = await getSubject("conference");
const folder = mkdtempSync(join(tmpdir(), "dissensus-verdict-"));
const file = join(folder, "scenario.json");
const chatRows: string[] = [];
console.log(header("Conference"));
for (const { name, flaw, half, agreed = false } of CASES) {
  const conferences: VerdictName[] = [];
  const chats: VerdictName[] = [];
  for (let seed = 1; seed <= Number(values.studies); seed++) {
    writeFileSync(file, JSON.stringify(scenarioFor(seed, agreed)));
    const cast = lens.cast((await readPlayable(file, {})).scenario);
    const troupe: Troupe = { seed, flaw, slips: SLIPS, ...(half && { half: seed % 2 ? "actors" : "replies" }) };
    const { arms, store, stop } = await studyInMemory(file, {
      script: scriptedActors(cast, troupe),
      model: values.model,
      runs: 3,
      seed: 10 * seed,
      ...(seed % CHATS_EVERY === 0 ? { controls: ["plain", "masks"] } : { silent: true }),
    });
    await store.close();
    for (const { kind, verdict } of arms) {
      if (!verdict) throw new Error(`Study ${seed} of "${name}" gave no verdict. ${stop?.reason ?? ""}`);
      (kind === "scenario" ? conferences : chats).push(verdict.name);
    }
  }
  console.log(row(name, conferences));
  chatRows.push(row(name, chats));
}
console.log(["", header("`plain` and `masks`"), ...chatRows].join("\n"));
rmSync(folder, { recursive: true });
