import { capitalised } from "../../../core/language.js";
import {
  aside,
  type Block,
  type Cell,
  foldLongTable,
  heading,
  type Marked,
  present,
  type Section,
  type Tone,
  text,
} from "../../../report/blocks.js";
import { count, countKinds, figure, list } from "../../../report/prose.js";
import type { ArmRecord } from "../../findings/arm.js";
import { computeShare, rankByCount } from "../../findings/estimates.js";
import { formatArmName, formatRange, formatRuns, formatShareOfTotal } from "../../findings/figures.js";
import type { VerdictMeasure } from "../../verdict/measures.js";
import type { VerdictName } from "../../verdict/verdict.js";
import type { StudyRecord } from "../record.js";

const VERDICTS: Readonly<Record<VerdictName, { readonly tone: Tone; readonly meaning: string }>> = {
  sound: { tone: "passed", meaning: "the actors differed or agreed for reasons" },
  collapsed: { tone: "failed", meaning: "actors or runs became the same without cause" },
  rigid: { tone: "failed", meaning: "decisive evidence did not move the actors" },
  noisy: { tone: "failed", meaning: "the differences between actors carry no meaning" },
  unknown: { tone: "unknown", meaning: "there is too little evidence to say whether the disagreement was real" },
};

const STATUSES: Readonly<Record<VerdictMeasure["status"], Cell>> = {
  passed: { tone: "passed", text: "Passed" },
  failed: { tone: "failed", text: "Failed" },
  unclear: { tone: "unknown", text: "Unclear" },
  shown: "Not judged",
};

const MOST_IDS = 3;

export function markVerdict({ verdict }: ArmRecord): Cell {
  return verdict ? { tone: VERDICTS[verdict.name].tone, text: capitalised(verdict.name) } : "Not yet";
}

/** The verdict and what it means, with no full stop. */
export function getTrust({ verdict, latitude }: ArmRecord): Marked {
  if (!verdict) return { tone: "unknown", text: "No verdict yet: the runs have not been examined" };
  const { tone, meaning } = VERDICTS[verdict.name];
  const why = latitude === null && verdict.name === "unknown" ? "no model took part, so this is a baseline" : meaning;
  return { tone, text: `${capitalised(verdict.name)}: ${why}` };
}

/** What the reader must know besides the verdict's own caveats. */
export function writeWarnings({ status, stop, plan, arms, unread = [] }: StudyRecord): string[] {
  const runs = arms.flatMap((arm) => arm.runs);
  const failed = runs.filter((run) => run.status === "failed").length;
  const planned = arms.reduce((total, arm) => total + arm.planned, 0);
  const state = { running: "is still running", paused: "is paused", failed: "failed", finished: null }[status];
  const approximate = plan.silent && arms.some((arm) => arm.latitude === "free" && arm.runs.some((run) => run.silent));
  return [
    state &&
      `The study ${state}, after ${formatRuns({ count: runs.length, of: planned })}.${stop ? ` ${stop.reason}` : ""}`,
    failed > 0 &&
      `${capitalised(formatRuns({ count: failed, of: runs.length }))} failed${arms.length > 1 ? ", over all configurations" : ""}. The counts leave them out, and are biased if failure goes with the outcome.`,
    approximate &&
      "Silent runs of a model with free latitude (it chooses its own moves) are an approximation: in a spoken run, words change minds.",
    ...unread,
  ].filter((warning) => typeof warning === "string");
}

function buildFailureBlocks(arms: readonly ArmRecord[]): Block[] {
  const failed = arms.flatMap((arm) => arm.runs.filter((run) => run.status === "failed").map((run) => ({ arm, run })));
  const rows = rankByCount(failed.map(({ run }) => run.failure?.code)).map(([code]): Cell[] => {
    const alike = failed.filter(({ run }) => run.failure?.code === code);
    const { reason = "No cause was recorded.", remedy = "" } = alike[0]?.run.failure ?? {};
    const where = rankByCount(alike.map(({ arm }) => arm)).map(
      ([arm, runs]) => `${formatArmName(arm)}: ${formatShareOfTotal({ count: runs, of: arm.runs.length })}`,
    );
    const ids = list(
      alike.map(({ run }) => run.id),
      MOST_IDS,
    );
    return [{ text: count(alike.length, "run"), note: ids }, where.join(". "), { text: reason, note: remedy }];
  });
  return rows.length === 0
    ? []
    : [heading("Failed runs"), ...foldLongTable(["Failed", "Where", "Cause"], rows, "cause")];
}

function toMeasureRow({ label, count, of, interval, status }: VerdictMeasure): Cell[] {
  const share = { ...computeShare(count, of), ...interval };
  return [label, formatShareOfTotal(share), formatRange(share), STATUSES[status]];
}

/** A check with nothing to count is no result, so it is named apart from the table. */
function buildCheckBlocks(measures: readonly VerdictMeasure[]): Block[] {
  const made = measures.filter(({ of }) => of > 0);
  const unmade = measures.filter(({ of }) => of === 0);
  const statuses = made.map(({ status }) => status);
  const tallies = countKinds(["failed", "unclear", "passed"], statuses);
  const summary = list([...tallies, ...(unmade.length > 0 ? [`${unmade.length} with nothing to count`] : [])]);
  const blocks = present(
    { kind: "table", columns: ["Check", "Count", "95% interval", "Result"], rows: made.map(toMeasureRow) },
    unmade.length > 0 && aside(`Nothing to count: ${unmade.map(({ label }) => label).join(". ")}.`),
  );
  return blocks.length === 0 ? [] : [{ kind: "folded", summary: `The checks${summary && `: ${summary}`}`, blocks }];
}

export function buildVerdictSection(record: StudyRecord, arm: ArmRecord): Section {
  const { verdict } = arm;
  const failures = buildFailureBlocks(record.arms);
  const played = record.arms.flatMap(({ runs }) => runs).length;
  return {
    id: "trust",
    kicker: "How far to trust it",
    heading: getTrust(arm).text,
    blocks: present(
      verdict && { kind: "list", items: verdict.reasons },
      verdict && text(`What to do next: ${verdict.next}`),
      ...buildCheckBlocks(verdict?.measures ?? []),
      heading("Caveats"),
      {
        kind: "list",
        items: [
          "The verdict judges the simulation against itself. It says nothing of whether real people would act so.",
          ...(verdict?.caveats ?? []),
          ...(failures.length === 0 && played > 0 ? [`No run failed, of ${figure(played)} in all.`] : []),
        ],
      },
      ...failures,
    ),
  };
}
