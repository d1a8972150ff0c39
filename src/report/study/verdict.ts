import { ranked, shareOf } from "../../lab/findings/estimates.js";
import { finishedIn } from "../../lab/findings/runs.js";
import type { ArmRecord, StudyRecord } from "../../lab/study/record.js";
import type { Measure, VerdictName } from "../../lab/verdict/verdict.js";
import { capitalised, count, figure, list } from "../prose.js";
import { type Block, type Cell, heading, type Marked, present, type Section, type Tone, text } from "./blocks.js";
import { armName, outOf, rangeOf, runsOf } from "./figures.js";

const VERDICTS: Readonly<Record<VerdictName, { readonly tone: Tone; readonly meaning: string }>> = {
  sound: { tone: "passed", meaning: "the actors differed or agreed for reasons" },
  collapsed: { tone: "failed", meaning: "actors or runs became the same without cause" },
  rigid: { tone: "failed", meaning: "decisive evidence did not move the actors" },
  noisy: { tone: "failed", meaning: "the differences between actors carry no meaning" },
  unknown: { tone: "unknown", meaning: "there is too little evidence to say whether the disagreement was real" },
};

const STATUSES: Readonly<Record<Measure["status"], Cell>> = {
  passed: { tone: "passed", text: "Passed" },
  failed: { tone: "failed", text: "Failed" },
  unclear: { tone: "unknown", text: "Unclear" },
  shown: "Not judged",
};

const MOST_FAILURES = 8;
const MOST_IDS = 3;

export function verdictMark({ verdict }: ArmRecord): Cell {
  return verdict ? { tone: VERDICTS[verdict.name].tone, text: capitalised(verdict.name) } : "Not yet";
}

/** The verdict and what it means, with no full stop. */
export function trustIn({ verdict, latitude }: ArmRecord): Marked {
  if (!verdict) return { tone: "unknown", text: "No verdict yet: the runs have not been examined" };
  const { tone, meaning } = VERDICTS[verdict.name];
  const why = latitude === null && verdict.name === "unknown" ? "no model took part, so this is a baseline" : meaning;
  return { tone, text: `${capitalised(verdict.name)}: ${why}` };
}

/** What the reader must know besides the verdict's own caveats. */
export function warningsOf({ status, stop, plan, arms }: StudyRecord): string[] {
  const runs = arms.flatMap((arm) => arm.runs);
  const failed = runs.filter((run) => run.status === "failed").length;
  const planned = arms.reduce((total, arm) => total + arm.planned, 0);
  const state = { running: "is still running", paused: "is paused", failed: "failed", finished: null }[status];
  const approximate = plan.silent && arms.some((arm) => arm.latitude === "free" && arm.runs.some((run) => run.silent));
  return [
    state &&
      `The study ${state}, after ${runsOf({ count: runs.length, of: planned })}.${stop ? ` ${stop.reason}` : ""}`,
    failed > 0 &&
      `${capitalised(runsOf({ count: failed, of: runs.length }))} failed. The counts leave them out, and are biased if failure goes with the outcome.`,
    approximate &&
      "Silent runs of a model with free latitude are an approximation: in a spoken run, words change minds.",
  ].filter((warning) => typeof warning === "string");
}

function failureBlocks(arms: readonly ArmRecord[]): Block[] {
  const rows = arms.flatMap((arm) => {
    const failed = arm.runs.filter((run) => run.status === "failed");
    return ranked(failed.map(({ failure }) => failure?.code)).map(([code, runs]): Cell[] => {
      const alike = failed.filter(({ failure }) => failure?.code === code);
      const { reason = "No cause was recorded.", remedy = "" } = alike[0]?.failure ?? {};
      const ids = list(
        alike.map(({ id }) => id),
        MOST_IDS,
      );
      return [
        armName(arm),
        { text: outOf({ count: runs, of: arm.runs.length }), note: ids },
        { text: reason, note: remedy },
      ];
    });
  });
  if (rows.length === 0) return [];
  const table: Block = { kind: "table", columns: ["Configuration", "Failed", "Cause"], rows };
  return rows.length > MOST_FAILURES
    ? [{ kind: "folded", summary: `Failed runs: ${figure(rows.length)} kinds`, blocks: [table] }]
    : [heading("Failed runs"), table];
}

function measureRow({ label, count, of, interval, status }: Measure): Cell[] {
  const share = { ...shareOf(count, of), ...interval };
  return [label, of === 0 ? "None" : outOf(share), of === 0 ? "–" : rangeOf(share), STATUSES[status]];
}

export function verdictSection(record: StudyRecord, arm: ArmRecord): Section {
  const { verdict } = arm;
  const failures = failureBlocks(record.arms);
  const validation = verdict?.measures.some(({ status, of }) => of > 0 && status !== "shown")
    ? "Validation: none against real people. The checks here test internal consistency only"
    : "Validation: none. Nothing here was compared with real people";
  return {
    id: "trust",
    kicker: "How far to trust it",
    heading: trustIn(arm).text,
    blocks: present(
      verdict && { kind: "list", items: verdict.reasons },
      verdict && text(`What to do next: ${verdict.next}`),
      verdict && {
        kind: "table",
        columns: ["Check", "Count", "95% interval", "Result"],
        rows: verdict.measures.map(measureRow),
      },
      heading("Caveats"),
      {
        kind: "list",
        items: [
          ...warningsOf(record),
          `${validation}, so use it to rehearse and never to predict.`,
          ...(verdict?.caveats ?? []),
          ...(failures.length === 0 && finishedIn(arm).length > 0
            ? [`No run failed, of ${count(record.arms.flatMap(({ runs }) => runs).length, "run")} in all.`]
            : []),
        ],
      },
      ...failures,
    ),
  };
}
