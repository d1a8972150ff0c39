import { dirname } from "node:path";
import type { CheckResult } from "../app/check.js";
import type { Run, RunResult } from "../app/result.js";
import type { StudyResult } from "../app/study/result.js";
import { isInPrivateFolder } from "../core/sharing.js";
import { describeCaching } from "../core/usage.js";
import type { Printing } from "./flags.js";
import { describeCost, describeUsage, formatCount, plainLines, toJsonLine } from "./text.js";

/** `quit` is the shell's convention for a program that Ctrl-C ended. */
export const EXIT = { done: 0, failed: 1, badInput: 2, paused: 3, quit: 130 } as const;

const JOB_NAMES = new Map(Object.entries({ study: "Study", draft: "Draft", preparation: "Preparation" }));

export function print(flags: Printing, value: unknown, lines: readonly string[]): void {
  process.stdout.write(flags.json ? toJsonLine(value) : plainLines(lines));
}

/** In a checkout, the program is not on the path. */
export function commandLine(words: string): string {
  const { npm_package_name: name, npm_lifecycle_event: script } = process.env;
  const checkout = name === "dissensus" && (script === "start" || script === "dissensus");
  return `${checkout ? "npm run dissensus --" : "dissensus"} ${words}`;
}

export function printResult(result: RunResult | StudyResult, flags: Printing): void {
  const { id, status, pause, usage, baseline, summary, files } = result;
  const onward = pause?.code === "run.held" ? "review" : "resume";
  const used = baseline ? "a baseline with no model" : describeUsage(usage);
  print(flags, result, [
    ...(summary.length > 0 ? [...summary, ""] : []),
    `${JOB_NAMES.get(result.protocol) ?? "Run"} ${id} ${status === "running" ? "is running" : status}: ${used}.`,
    ...(pause ? [pause.reason, pause.remedy] : []),
    ...(status === "paused" || status === "failed" ? [`To go on: ${commandLine(`${onward} ${id}`)}`] : []),
    ...formatFiles(files),
  ]);
}

export function formatFileGroup(title: string, paths: readonly string[]): string[] {
  return paths.length > 0 ? ["", title, ...paths.map((path) => `  ${path}`)] : [];
}

/**
 * Files are called shareable only when the run also has private ones, since only then were secrets kept out of them.
 */
function formatFiles(files: readonly string[]): string[] {
  // The user's own folder may be called "private" too, so the subfolder is told by its depth.
  const top = Math.min(...files.map((file) => dirname(file).length));
  const hidden = files.filter((file) => isInPrivateFolder(file) && dirname(file).length > top);
  if (hidden.length === 0) return formatFileGroup("Files:", files);
  const shared = files.filter((file) => !hidden.includes(file));
  return [
    ...formatFileGroup("Files that may be shared:", shared),
    ...formatFileGroup("Private files, not for the other side:", hidden),
  ];
}

export function formatTable(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0]?.map((_, at) => rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0)) ?? [];
  return rows.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

export function printRuns(runs: readonly Run[], flags: Printing): void {
  const header = ["ID", "STARTED (UTC)", "STATUS", "REQUESTS", "TITLE"];
  const rows = runs.map(({ id, createdAt, status, usage, title, protocol }) => {
    const named = JOB_NAMES.has(protocol) ? `${JOB_NAMES.get(protocol)}: ${title}` : title;
    return [id, createdAt.slice(0, 16).replace("T", " "), status, String(usage.requests), named];
  });
  const table = formatTable([header, ...rows]);
  print(flags, runs, runs.length > 0 ? table : [`No runs yet. Try: ${commandLine("run summit")}`]);
}

export function formatCheck({ title, models, baseline, estimate, summary }: CheckResult): string[] {
  const { requests, inputTokens, outputTokens, seconds, cost } = estimate;
  const time = seconds < 90 ? formatCount(seconds, "second") : formatCount(seconds / 60, "minute");
  const hardware = models.some((model) => model.startsWith("local:"))
    ? " at the default model's pace on two cores"
    : "";
  const run = baseline
    ? "With no model it plays as a baseline: 0 requests, at no cost."
    : `On ${models.join(", ")}, roughly: ${formatCount(requests, "request")}, ` +
      `${formatCount(inputTokens + outputTokens, "token")}${describeCaching(estimate)}, ${time}${hardware}, ${describeCost(cost)}.`;
  return [`"${title}" is valid.`, ...summary, run];
}
