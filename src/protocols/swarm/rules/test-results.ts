import { tally } from "../../../core/groups.js";
import type { Ran, Snapshot } from "../../../core/sandbox.js";

/** What a command said of one snapshot. */
export interface TestResult {
  readonly snapshot: Snapshot;
  /** The command succeeded. */
  readonly passed: boolean;
  /** It was stopped at a limit. */
  readonly stopped: boolean;
  /** The checks that it named as failing, without line numbers or times. Empty when none could be made out. */
  readonly failing: readonly string[];
  readonly passing: number;
  /** How many tests ran, by the runner's own count; 0 when it gave none. */
  readonly total: number;
  /** The output, without what passed and without the runner's own noise. */
  readonly excerpt: string;
}

/** `mixed` mends some checks and breaks others, as the first half of a change across files does. */
export type TestProgress = "better" | "same" | "mixed" | "worse";

const MOST_FAILING = 2000;
const LONGEST_LINE = 300;
const LONGEST_EXCERPT = 4000;

/** TAP, Node, Jest and Vitest, pytest, unittest, Go, Cargo; then compilers and linters. The groups make the name. */
const FAILED = [
  /^\s*not ok\b\s*\d*\s*-?\s*(?!.*# (?:TODO|SKIP))(.*)/,
  /^\s*[✖✕✗×]\s+(?!failing tests|\d+ problems?)(.+)/,
  /^FAILED\s+(?!\()(\S+)/,
  /^\s*(?:--- )?FAIL(?:ED)?:?\s+(?!\()(.+)/,
  /^ERROR:?\s+(\w+ \(.+\)|\S+\.py\S*)/,
  /^test (\S+) \.\.\. FAILED/,
  /^([^\s:()]+\.\w+)(?::\d+(?::\d+)?:?|\(\d+,\d+\):)\s+(?!in )(?!\w+Error$)(\S.*)/,
  /^\s+\d+:\d+\s+((?:warning|error)\s.+)/,
];
const PASSED = /^\s*(?:ok\b(?!.*# SKIP)|[✔✓√]\s|PASS(?:ED)?\b|--- PASS)|\.\.\. ok$|\sPASSED\b/;
const TIME = /\s*\(?\b\d+(?:\.\d+)?\s?m?s\)?$/;
/** Node counts a file that ran no test as one test. */
const WHOLE_FILE = /^\s*(?:(not )?ok \d+ -|(✖)|✔) \S+\.[cm]?[jt]s$/;

const NOISE = new RegExp(
  [
    /^\s*(?:TAP version|# (?:Subtest|tests|suites|pass|fail|cancelled|skipped|todo|duration)|ℹ |\d+\.\.\d+$)/,
    /^\s*(?:[-=.^~]+|\|-|[{}]|)$/,
    /^\s*(?:duration_ms|location|failureType|code|name|operator|stack|type|generatedMessage|exitCode|signal|diff):/,
    /node:(?:internal|async_hooks|diagnostics)|\(<anonymous>\)|^Node\.js v|^\s*(?:Start at|Duration) /,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** The runners' own counts, summed over all of them. */
function countTests(lines: readonly string[]): { passing: number; total: number } | undefined {
  let [passing, total, found] = [0, 0, false];
  for (const line of lines) {
    const node = /^[#ℹ] (pass|fail|cancelled) (\d+)$/.exec(line);
    const unit = /^Ran (\d+) tests?\b/.exec(line);
    const isSummary =
      !/Test (Files|Suites)/.test(line) && /^\W*(?:Tests:?\s+|test result: \w+\. )?\d+ (?:pass|fail)/.test(line);
    const counts = node
      ? [[node[1], node[2]]]
      : isSummary
        ? [...line.matchAll(/(\d+) (pass|fail)(?:ed|ing)/g)].map(([, count, kind]) => [kind, count])
        : [];
    if (unit) counts.push(["pass", unit[1]]);
    for (const [kind, count] of counts) {
      total += Number(count);
      passing += kind === "pass" ? Number(count) : 0;
      found = true;
    }
    // unittest says how many ran, and then how many of those did not pass.
    const missed = /^(?:FAILED|OK) \((.*)\)$/.exec(line)?.[1] ?? "";
    for (const [, kind, count] of missed.matchAll(/(failures|errors|skipped)=(\d+)/g)) {
      passing -= Number(count);
      if (kind === "skipped") total -= Number(count);
    }
  }
  const files = new Map(lines.flatMap((line) => (WHOLE_FILE.test(line) ? [[line, PASSED.test(line)]] : [])));
  const idle = [...files.values()].filter(Boolean).length;
  return found ? { passing: Math.max(0, passing - idle), total: Math.max(0, total - files.size) } : undefined;
}

/** The start and the end of a text, within a length. */
export function cutMiddle(text: string, most: number): string {
  if (text.length <= most) return text;
  return `${text.slice(0, Math.floor(most * 0.7))}\n[…]\n${text.slice(-Math.floor(most * 0.3))}`;
}

export function readTestResult({ status, output, snapshot }: Ran): TestResult {
  const lines = output.split("\n").map((line) => line.slice(0, LONGEST_LINE).trimEnd().replace(TIME, ""));
  // Node's own reporter lists the failures a second time.
  const again = lines.indexOf("✖ failing tests:");
  const failing = lines.slice(0, again < 0 ? undefined : again).flatMap((line) => {
    const groups = FAILED.map((pattern) => pattern.exec(line)).find(Boolean);
    return groups ? [groups.slice(1).join(": ").replace(/\s+/g, " ").trim() || line.trim()] : [];
  });
  const shown = lines.filter((line) => !NOISE.test(line) && !PASSED.test(line));
  return {
    snapshot,
    passed: status === 0,
    stopped: status === null,
    failing: failing.slice(0, MOST_FAILING),
    ...(countTests(lines) ?? { passing: lines.filter((line) => PASSED.test(line)).length, total: 0 }),
    excerpt: status === 0 && failing.length === 0 ? "" : cutMiddle(shown.join("\n"), LONGEST_EXCERPT),
  };
}

/** The names in the first list beyond those in the second. A name that is there twice counts twice. */
export function subtractNames(names: readonly string[], others: readonly string[]): string[] {
  const left = tally(others);
  return names.filter((name) => (left.set(name, (left.get(name) ?? 0) - 1).get(name) ?? 0) < 0);
}

/** A command that succeeds because fewer of its tests ran has verified nothing. */
export function ranFewerTests(now: TestResult, before: TestResult): boolean {
  return now.passed && (now.total < before.total || now.passing < before.passing);
}

/** Compares two results by which checks fail. A crash that hides failures, or names only itself, is never progress. */
export function measureProgress(now: TestResult, before: TestResult): TestProgress {
  if (ranFewerTests(now, before)) return "worse";
  if (now.passed || before.passed) return now.passed === before.passed ? "same" : now.passed ? "better" : "worse";
  if (now.stopped) return before.stopped ? "same" : "worse";
  if (now.total < before.total || (now.failing.length === 0 && before.failing.length > 0)) return "worse";
  const broken = subtractNames(now.failing, before.failing).length;
  const mended = subtractNames(before.failing, now.failing).length;
  const gained = now.passing - before.passing;
  // More checks got to run, as when a file that would not load now does.
  const ranMore = now.passing + now.failing.length > before.passing + before.failing.length || now.total > before.total;
  if (gained > 0 && (broken === 0 || ranMore)) return "better";
  if (broken > 0) return mended > 0 || (before.failing.length === 0 && gained >= 0) ? "mixed" : "worse";
  if (gained < 0) return "worse";
  // A failing test that vanishes without passing is no progress. With every test passing, what is left is warnings.
  return mended > 0 && (before.passing === 0 || before.passing === before.total) ? "better" : "same";
}

export function describeResult({ passed, stopped, failing }: TestResult): string {
  if (passed) return "passes";
  if (stopped) return "was stopped at its limit";
  if (failing.length === 0) return "fails";
  const more = failing.length > 3 ? ` and ${failing.length - 3} more` : "";
  return `fails: ${failing.slice(0, 3).join("; ")}${more}`;
}
