import { addUsage, NO_USAGE } from "../../../core/usage.js";
import { count, dollars, figure } from "../../../report/prose.js";
import { formatArmName } from "../../findings/figures.js";
import type { StudyRecord } from "../record.js";

/** Where runs are scored, what each configuration spent on all of its runs for each one that succeeded. */
export function successLines({ arms }: StudyRecord): string[] {
  return arms.flatMap((arm) => {
    if (arm.runs.every(({ result }) => result?.score === undefined)) return [];
    const successes = arm.runs.filter(({ result }) => result?.score === 1).length;
    const { inputTokens, outputTokens, cost } = arm.runs.reduce((sum, { usage }) => addUsage(sum, usage), NO_USAGE);
    const tokens = inputTokens + outputTokens;
    if (successes === 0) return `${formatArmName(arm)}: no success for ${count(tokens, "token")}.`;
    const money = cost === null ? "" : ` and ${dollars(cost / successes)}`;
    return `${formatArmName(arm)}: ${figure(Math.round(tokens / successes))} tokens${money} a success, failures included.`;
  });
}
