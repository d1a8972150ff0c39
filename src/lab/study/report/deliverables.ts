import type { Deliverable } from "../../../core/descriptor.js";
import type { Lens } from "../../../core/lens.js";
import { privateName } from "../../../core/sharing.js";
import { renderFiles } from "../../findings/files.js";
import type { StudyRecord } from "../record.js";
import { toPublicRecord } from "./public.js";
import { buildReport } from "./report.js";

export { summariseStudy as studySummary } from "./summary.js";

export const STUDY_FILES = ["study.html", "study.md", privateName("study.html"), privateName("study.md")] as const;

/** Works on an unfinished study too. The same record always gives the same files. */
export function buildStudyFiles(record: StudyRecord, { isOpenRoom = false }: Pick<Lens, "isOpenRoom">): Deliverable[] {
  const [, , ...privateFiles] = STUDY_FILES;
  return [
    ...renderFiles(STUDY_FILES, "study", buildReport(toPublicRecord(record, isOpenRoom), "shareable")),
    ...renderFiles(privateFiles, "study", buildReport(record)),
  ];
}
