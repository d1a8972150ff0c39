import { sourceOf } from "../../drawings/markup.js";
import type { StudyRecord } from "../../lab/study/record.js";
import { studyMarkdown } from "./markdown.js";
import { studyPage } from "./page.js";
import { reportOf } from "./report.js";

export { studySummary } from "./summary.js";

export const STUDY_FILES = ["study.html", "study.md"] as const;

/** Works on an unfinished study too. The same record always gives the same files. */
export function studyDeliverables(record: StudyRecord): { readonly name: string; readonly content: string }[] {
  const report = reportOf(record);
  const [page, markdown] = STUDY_FILES;
  return [
    { name: page, content: sourceOf(studyPage(report)) },
    { name: markdown, content: studyMarkdown(report) },
  ];
}
