import type { Deliverable } from "../../core/descriptor.js";
import type { RunRecord } from "../../core/store.js";
import { formatRange, formatShareOfTotal } from "../../lab/findings/figures.js";
import { renderFiles } from "../../lab/findings/files.js";
import type { WorkFinding } from "../../protocols/swarm/qualification/checks.js";
import type { SwarmEnding } from "../../protocols/swarm/rules/events.js";
import { aside, type Cell, type Marked, type Report, type Section, type Table } from "../../report/blocks.js";
import { count, dollars, excerpt, figure, list } from "../../report/prose.js";
import { renderTables } from "../../report/terminal.js";
import type { TrialResult, WorkQualification } from "./measures.js";

export const WORK_FILES = ["work.html", "work.md"] as const;

const ENDINGS: Readonly<Record<SwarmEnding, string>> = {
  verified: "Verified",
  stalled: "Stalled",
  "out-of-turns": "Out of turns",
  "needs-person": "Asked a person",
};

function buildMark(passed: boolean | null): Marked {
  if (passed === null) return { tone: "unknown", text: "Cannot tell" };
  return passed ? { tone: "passed", text: "Passed" } : { tone: "failed", text: "Failed" };
}

function describeLint({ trials }: WorkQualification): string {
  const [before, after] = trials.find(({ name }) => name === "lint")?.warnings ?? [];
  return before === undefined ? "Not tried." : `${before} before, ${after} after.`;
}

function formatCost({ perSuccess }: WorkQualification): string {
  if (!perSuccess) return "No task was verified.";
  const { rounds, tokens, money } = perSuccess;
  const spent = [count(Number(rounds.toFixed(1)), "round"), count(Math.round(tokens), "token")];
  return `${list(money === null ? spent : [...spent, dollars(money)])} for each verified task, failures included.`;
}

function buildMeasuresTable(work: WorkQualification): Table {
  const { verified, firstPass, feedback, rollbacks, arbitration, stopping } = work;
  const told = (finding?: WorkFinding): string => excerpt(finding?.detail ?? "Not tried.");
  const rows = [
    ["Verified", `${formatShareOfTotal(verified)} tasks (${formatRange(verified)}).`],
    [
      "First-pass success",
      `${formatShareOfTotal(firstPass)} tasks (${formatRange(firstPass)}) with no failed attempt.`,
    ],
    ["Lint warnings", describeLint(work)],
    ["Use of feedback", `${formatShareOfTotal(feedback)} attempts after a failed one brought progress.`],
    ["Rounds and cost", formatCost(work)],
    ["Rollback", `${formatShareOfTotal(rollbacks)} attempts made things worse, and were undone.`],
    ["Arbitration", told(arbitration)],
    ["Knowing when to stop", told(stopping)],
  ];
  return { kind: "table", columns: ["Measure", "Result"], rows };
}

function buildChecksSection({ checks }: WorkQualification): Section {
  const blocks = checks.flatMap(({ name, passed, findings }): Section["blocks"] => {
    const rows = findings.map((each): Cell[] => [
      { text: each.label, note: each.of === "loop" ? "shows the loop, not the model" : "" },
      ...[buildMark(each.passed), excerpt(each.detail)],
    ]);
    const table = { kind: "table", columns: ["Trial", "Result", "What happened"], rows } as const;
    return [
      { kind: "heading", text: `${name}: ${buildMark(passed).text.toLowerCase()}` },
      ...(rows.length > 0 ? [table] : []),
    ];
  });
  const passed = checks.filter((check) => check.passed).length;
  return { id: "checks", kicker: "Checks", heading: `It passed ${passed} of the ${checks.length}`, blocks };
}

function buildTrialsTable({ trials }: WorkQualification): Table {
  const row = ({ title, id, ending, rounds, rollbacks, tokens }: TrialResult): Cell[] => [
    ...[title, ENDINGS[ending], figure(rounds), figure(rollbacks), figure(tokens), id],
  ];
  return { kind: "table", columns: ["Trial", "Ending", "Rounds", "Undone", "Tokens", "Run"], rows: trials.map(row) };
}

function describeChecks({ checks }: WorkQualification): string {
  const those = (passed: boolean | null, verb: string): string[] => {
    const names = checks.filter((check) => check.passed === passed).map(({ name }) => name.toLowerCase());
    return names.length > 0 ? [`${verb}: ${list(names)}.`] : [];
  };
  return [...those(true, "Passed"), ...those(false, "Failed"), ...those(null, "Cannot tell")].join(" ");
}

function writeHeadline({ verified, firstPass }: WorkQualification): string {
  return `It finished ${formatShareOfTotal(verified)} tasks, ${firstPass.count} of them with no failed attempt`;
}

function describeTrust({ trials, planned }: WorkQualification): string {
  const caveat = "The tasks are small, and each fault is tried once. A pass rules out only gross weakness.";
  return trials.length < planned ? `Only ${trials.length} of ${planned} trials have finished. ${caveat}` : caveat;
}

function buildReport(run: RunRecord, work: WorkQualification): Report {
  const { form, model, latitude, trials, feedback } = work;
  const { requests, inputTokens, outputTokens, cost } = run.usage;
  const how =
    latitude === "guided"
      ? "It is guided: code chooses a file and the model writes it again, so it cannot search, plan or ask."
      : "It is free: it reads, searches, edits, runs commands and asks as it chooses.";
  const method =
    `The ${form} form: ${count(requests, "request")} and ${count(inputTokens + outputTokens, "token")}` +
    `${cost === null ? "" : `, for ${dollars(cost)}`}. Intervals are 95%. ` +
    "For what happened in a trial, turn by turn: dissensus report RUN";
  return {
    opening: {
      ...{ kicker: `Work qualification ${run.id}`, title: model, situation: how },
      ...{
        headline: writeHeadline(work),
        detail: describeChecks(work),
        trust: { tone: "unknown", text: describeTrust(work) },
      },
    },
    brief: [
      { section: "measures", label: "Cost", text: formatCost(work) },
      { section: "measures", label: "Stopping", text: excerpt(work.stopping?.detail ?? "Not tried.") },
    ],
    sections: [
      {
        ...{ id: "measures", kicker: "Measures", blocks: [buildMeasuresTable(work)] },
        heading:
          feedback.of === 0
            ? "No attempt had to be repeated"
            : `After a failure, ${formatShareOfTotal(feedback)} attempts did better`,
      },
      buildChecksSection(work),
      {
        id: "trials",
        kicker: "Trials",
        heading: count(trials.length, "run"),
        blocks: [buildTrialsTable(work), aside(method)],
      },
    ],
  };
}

export function buildWorkFiles(run: RunRecord, work: WorkQualification): Deliverable[] {
  return renderFiles(WORK_FILES, "work qualification", buildReport(run, work));
}

export function summariseWork(work: WorkQualification): string[] {
  const checks = {
    columns: ["Check", "Result"],
    rows: work.checks.map(({ name, passed }) => [name, buildMark(passed)]),
  };
  return [...renderTables([buildMeasuresTable(work), checks]), "", `${writeHeadline(work)}. ${describeTrust(work)}`];
}
