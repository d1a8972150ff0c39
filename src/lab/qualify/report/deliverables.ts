import type { Deliverable } from "../../../core/descriptor.js";
import { renderTables } from "../../../report/terminal.js";
import { renderFiles } from "../../findings/files.js";
import { buildReport, describeRecommendation, describeSaving, type QualificationRecord } from "./report.js";
import { buildTables } from "./tables.js";

export const QUALIFICATION_FILES = ["qualification.html", "qualification.md"] as const;

export function buildQualificationFiles(record: QualificationRecord): Deliverable[] {
  return renderFiles(QUALIFICATION_FILES, "qualification", buildReport(record, true), buildReport(record, false));
}

/** The conclusions come last, where a terminal leaves them in sight. */
export function summariseQualification(record: QualificationRecord): string[] {
  const { qualification } = record;
  const { checks, challenge, engagement, strategy, company, profile, uses } = buildTables(qualification.models);
  return [
    ...renderTables([checks, challenge, engagement, strategy, company, profile, uses]),
    "",
    describeRecommendation(qualification, "challenger"),
    describeRecommendation(qualification, "synthesiser"),
    `Intervals are 95%. ${describeSaving(record)}`,
  ];
}
