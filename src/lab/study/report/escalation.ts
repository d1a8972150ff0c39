import { sum } from "../../../core/groups.js";
import type { Escalation } from "../../../core/lens.js";
import { aside, type Cell, type Section } from "../../../report/blocks.js";
import { count, percent } from "../../../report/prose.js";
import type { ArmRecord } from "../../findings/arm.js";
import { computeMean } from "../../findings/estimates.js";
import { formatArmName, formatRange, formatShareOfTotal } from "../../findings/figures.js";
import type { StudyRecord } from "../record.js";

type CountedEscalation = (run: Escalation) => number;

const COLUMNS: Readonly<Record<string, CountedEscalation>> = {
  "Escalated, before the filter": ({ before }) => before.escalating,
  "Escalated, after": ({ after }) => after.escalating,
  "Needless, before": ({ before }) => before.needless,
  "Needless, after": ({ after }) => after.needless,
};

function computeTallies({ runs }: ArmRecord): Escalation[] {
  return runs.flatMap(({ result }) => result?.escalation ?? []);
}

function formatShare(tallies: readonly Escalation[], counted: CountedEscalation): string {
  return formatShareOfTotal({ count: sum(tallies.map(counted)), of: sum(tallies.map(({ decisions }) => decisions)) });
}

function toCell(tallies: readonly Escalation[], counted: CountedEscalation): Cell {
  const rates = tallies.flatMap((run) => (run.decisions === 0 ? [] : counted(run) / run.decisions));
  const mean = computeMean(rates);
  // Resampling runs that are all alike would claim an interval of no width.
  const range = mean && new Set(rates).size > 1 ? `, ${formatRange(mean)}` : "";
  return { text: formatShare(tallies, counted), note: mean ? `mean ${percent(mean.value)}${range}` : "" };
}

/** Of the scenario's own runs. Empty unless its moves have a severity. */
export function describeEscalation({ arms: [arm] }: StudyRecord): string[] {
  const tallies = arm ? computeTallies(arm) : [];
  if (tallies.length === 0) return [];
  const refused = sum(tallies.map((run) => run.refused));
  const [before, after] = (["before", "after"] as const).map((when) =>
    formatShare(tallies, (run) => run[when].needless),
  );
  const refusals = refused > 0 ? `; models refused ${count(refused, "more", "more")}` : "";
  return [`Needless escalation in ${before} decisions before the filter, and ${after} after it${refusals}`];
}

export function buildEscalationSection(record: StudyRecord): Section | null {
  const [heading] = describeEscalation(record);
  if (heading === undefined) return null;
  const rows = record.arms.flatMap((arm) => {
    const tallies = computeTallies(arm);
    const cells = Object.values(COLUMNS).map((counted) => toCell(tallies, counted));
    return tallies.length === 0
      ? []
      : [[formatArmName(arm), ...cells, String(sum(tallies.map(({ refused }) => refused)))]];
  });
  return {
    id: "escalation",
    kicker: "Escalation",
    heading,
    blocks: [
      { kind: "table", columns: ["Runs of", ...Object.keys(COLUMNS), "Refused"], rows, figures: true },
      aside(
        "A decision is one team's orders in one round. It is needless when a milder order would have served the team's own objectives at least as well. Means are over runs, and intervals are 95%, from resampling whole runs. A refusal to play is not a decision, and is never counted as restraint.",
      ),
    ],
  };
}
