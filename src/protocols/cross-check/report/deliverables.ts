import { csvHeader, csvRows } from "../../../report/csv.js";
import { type CheckedCompany, describeReport } from "./report.js";

const [REPORT, FIGURES] = ["cross-check.md", "cross-check.csv"];

export const FILES = [REPORT, FIGURES];

const COLUMNS = [
  "company",
  "measure",
  "year",
  "end",
  "months",
  "value",
  "check",
  "file",
  "place",
  "caption",
  "printed",
  "chosen_by",
  "only_by_tag",
];

export function listDeliverables(subject: CheckedCompany): { name: string; content: string }[] {
  const rows = subject.figures.map(
    ({ company, measure, period, value, check, file, place, label, printed, by, onlyByTag }) => [
      ...[company, measure, period.year, period.end ?? null, period.months, value, check],
      ...[file, place, label, printed, by, onlyByTag ? "yes" : "no"],
    ],
  );
  return [
    { name: REPORT, content: describeReport(subject) },
    { name: FIGURES, content: csvHeader(COLUMNS) + csvRows(rows) },
  ];
}
