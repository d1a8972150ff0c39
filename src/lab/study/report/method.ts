import { NO_MODEL } from "../../../core/settings.js";
import type { Sharing } from "../../../core/sharing.js";
import { addUsage, NO_USAGE, type Usage } from "../../../core/usage.js";
import { aside, type Cell, forTerminal, present, type Section, text } from "../../../report/blocks.js";
import { count, dollars, figure, formatCost } from "../../../report/prose.js";
import { describeTrackRecord } from "../../../report/track-record.js";
import { listFinished } from "../../findings/arm.js";
import {
  formatArmName,
  formatDuration,
  formatSeeds,
  formatShareOfTotal,
  LATITUDE_GLOSS,
} from "../../findings/figures.js";
import type { StudyRecord } from "../record.js";

function toUsageCells(usage: Usage): Cell[] {
  return [figure(usage.requests), figure(usage.inputTokens + usage.outputTokens), formatCost(usage)];
}

function writeHeading({ usage, milliseconds }: StudyRecord): string {
  const took = `The study took ${formatDuration(milliseconds)}`;
  if (usage.requests === 0) return `${took} and made no request to a model`;
  const tokens = `${usage.estimated ? "about " : ""}${count(usage.inputTokens + usage.outputTokens, "token")}`;
  return `${took} and ${tokens}, ${usage.cost === null ? "at an unknown price" : `and cost ${formatCost(usage)}`}`;
}

export function buildMethodSection(record: StudyRecord, sharing: Sharing): Section {
  const { id, createdAt, plan, arms, usage, questions } = record;
  const silent = plan.silent
    ? ` Silent runs made every move and wrote no speeches${plan.spoken > 0 ? `; the first ${plan.spoken === 1 ? "run" : count(plan.spoken, "run")} of each configuration ${plan.spoken === 1 ? "was" : "were"} spoken` : ""}.`
    : "";
  const cached =
    questions.asked + questions.cached > 0
      ? ` The runs put ${count(questions.asked, "multiple-choice question")} to a model, and answered ${figure(questions.cached)} from the cache.`
      : "";
  const rows = arms.map((arm): Cell[] => [
    {
      text: formatArmName(arm),
      note: arm.model === NO_MODEL && !arm.latitude ? "No model" : `${arm.model}, ${arm.latitude}`,
    },
    formatShareOfTotal({ count: listFinished(arm).length, of: arm.planned }),
    ...toUsageCells(arm.runs.reduce((total, run) => addUsage(total, run.usage), NO_USAGE)),
  ]);
  const whole = [{ text: "Whole study", note: "With derivations, probes and trials" }, "", ...toUsageCells(usage)];
  return {
    id: "method",
    kicker: "Method and cost",
    heading: writeHeading(record),
    blocks: present(
      text(`The study began on ${createdAt.slice(0, 10)}, with ${formatSeeds(plan)}.${silent}${cached}`),
      text(describeTrackRecord(arms.flatMap(({ kind, players }) => (kind === "control" ? [] : players)))),
      { kind: "list", items: [...new Set(arms.flatMap(({ warnings = [] }) => warnings))] },
      {
        kind: "table",
        figures: true,
        columns: ["Configuration", "Runs finished", "Requests", "Tokens", "Cost"],
        rows: [...rows, whole],
      },
      arms.some(({ latitude }) => latitude !== null) && aside(LATITUDE_GLOSS),
      aside(
        "Code computed every number from the runs’ logs. Intervals are 95% and treat a whole run as one observation: Wilson’s for counts, Bonett and Price’s for paired differences, and 1,000 resamplings of whole runs for means. Counts of speeches, probes and positions treat each as independent, so theirs may be too narrow. No interval covers an error in the scenario or the model.",
      ),
      aside(
        sharing === "private"
          ? "This report shows private views, scores and limits, which the room did not see."
          : "Of what the room did not see, this report gives only how the simulation fared in its checks.",
      ),
      forTerminal(
        aside(`This is study ${id} of ${plan.file}.${sharing === "private" ? " For the data behind it:" : ""}`),
        sharing === "private" && { kind: "commands", lines: [`dissensus export ${id}`] },
      ),
    ),
  };
}

/** Where runs are scored, what each configuration spent on all of its runs for each one that succeeded. */
export function describeSuccessCost({ arms }: StudyRecord): string[] {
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
