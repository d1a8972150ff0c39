// Does `explain` rank a planted cause above a decoy? Scripted actors, no model: npx tsx bench/explain.ts
import { wilson } from "../src/core/wilson.js";
import { percent } from "../src/report/prose.js";
import { CARRIERS, DECOYS, type Result, tryCases } from "./explain/cases.js";

const CASES = 100;
const TARGET = 90;

function row(label: string, among: readonly Result[], hit: (result: Result) => boolean): string {
  const hits = among.filter(hit).length;
  const { low, high } = wilson(hits, among.length);
  return `| ${label} | ${hits} of ${among.length} | ${percent(low)}–${percent(high)} |`;
}

const { results, drawn } = await tryCases(CASES);
const ranked = (result: Result): boolean => result.ranked;
const those = (key: "carrier" | "decoy", value: string): Result[] => results.filter((result) => result[key] === value);
console.log(
  [
    `${CASES} cases, from ${drawn} draws.`,
    "",
    "| | Cases | 95% interval |",
    "|---|---|---|",
    row("Cause ranked above the decoy", results, ranked),
    ...CARRIERS.map((carrier) => row(`… when the cause is ${carrier}`, those("carrier", carrier), ranked)),
    ...DECOYS.map((decoy) => row(`… when the decoy is ${decoy}`, those("decoy", decoy), ranked)),
    row("Cause ranked first of all, and marked", results, ({ first }) => first),
    row("Decoy marked as a cause", results, ({ decoyBlamed }) => decoyBlamed),
    row("Without tests: guessing the later of the two", results, ({ byRecency }) => byRecency),
    row("Without tests: guessing the one recalled first", results, ({ byRecall }) => byRecall),
  ].join("\n"),
);
if (results.filter(ranked).length < TARGET) process.exitCode = 1;
