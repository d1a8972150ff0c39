import type { ArmRecord } from "../../findings/arm.js";
import { formatArmName, formatRuns } from "../../findings/figures.js";
import { buildOutcomes } from "../../findings/outcomes.js";
import { describeValidations } from "../../validate/report/words.js";
import type { StudyRecord } from "../record.js";
import { sensitivityHeading } from "./assumptions.js";
import { describeDissent } from "./brief.js";
import { escalationLines } from "./escalation.js";
import { buildOpening, getScenarioArm } from "./report.js";
import { successLines } from "./success-cost.js";
import { findChange, listAlternatives } from "./variants.js";
import { writeWarnings } from "./verdict.js";

const MOST_REASONS = 3;

function armLine(arm: ArmRecord, comparison = ""): string {
  const [usual] = buildOutcomes(arm).endings;
  const ending = usual ? `${usual.words} in ${formatRuns(usual.share)}` : "no run has finished";
  return `${formatArmName(arm)}: ${ending}${comparison}${arm.verdict ? `; verdict ${arm.verdict.name}` : ""}.`;
}

/** The answer and how far to trust it, a line each, for a terminal. */
export function summariseStudy(record: StudyRecord): string[] {
  const { headline, detail, trust } = buildOpening(record);
  const first = getScenarioArm(record);
  const { verdict } = first;
  const dissent = [trust.tone !== "failed" && describeDissent(first)].filter((line) => line !== false);
  const alternatives = listAlternatives(record.arms).map(({ arm, comparison }) => {
    if (!comparison || comparison.ending.clear) return armLine(arm, comparison ? ", a clear change" : "");
    return armLine(arm, `; ${findChange(comparison) ?? "no clear change"}`);
  });
  const paragraphs = [
    [`${headline}.`, ...(detail === "" ? [] : [detail]), ...dissent, ...successLines(record), ...writeWarnings(record)],
    [
      trust.text,
      ...(verdict?.reasons.slice(0, MOST_REASONS).map((reason) => `  ${reason}`) ?? []),
      ...(verdict ? [`  Next: ${verdict.next}`] : []),
      `Validation: ${describeValidations(record.validations)}`,
    ],
    [
      ...escalationLines(record).map((line) => `${line}.`),
      ...alternatives,
      ...record.arms.filter(({ kind }) => kind === "control").map((arm) => armLine(arm)),
      ...(record.sensitivity ? [`${sensitivityHeading(record.sensitivity)}.`] : []),
      ...(record.sensitivity?.summary.map((line) => `  ${line}`) ?? []),
    ],
  ];
  return paragraphs.filter((lines) => lines.length > 0).flatMap((lines, at) => (at === 0 ? lines : ["", ...lines]));
}
