import { csvHeader, csvRows } from "../../../report/csv.js";
import { renderMarkdown } from "../../../report/markdown.js";
import { buildReport, type CrossCheckRun } from "./report.js";

const [REPORT, FIGURES] = ["cross-check.md", "cross-check.csv"];

export const FILES = [REPORT, FIGURES];

const COLUMNS = [
  ...["company", "measure", "year", "end", "months", "value", "check"],
  ...["file", "place", "caption", "printed", "chosen_by", "only_by_tag"],
];

export function listDeliverables(run: CrossCheckRun): { name: string; content: string }[] {
  const rows = run.figures.map(
    ({ company, measure, period, value, check, file, place, label, printed, by, onlyByTag }) => [
      ...[company, measure, period.year, period.end ?? null, period.months, value, check],
      ...[file, place, label, printed, by, onlyByTag ? "yes" : "no"],
    ],
  );
  return [
    { name: REPORT, content: renderMarkdown(buildReport(run)) },
    { name: FIGURES, content: csvHeader(COLUMNS) + csvRows(rows) },
  ];
}
