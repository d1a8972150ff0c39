import type { Lens } from "../../../core/lens.js";
import { privateName } from "../../../core/sharing.js";
import { getSource } from "../../../drawings/markup.js";
import { renderMarkdown } from "../../../report/markdown.js";
import { renderPage } from "../../../report/page.js";
import type { StudyRecord } from "../record.js";
import { publicRecord } from "./public.js";
import { buildReport } from "./report.js";

export { studySummary } from "./summary.js";

export const STUDY_FILES = ["study.html", "study.md", privateName("study.html"), privateName("study.md")] as const;

/** Works on an unfinished study too. The same record always gives the same files. */
export function studyDeliverables(
  record: StudyRecord,
  { isOpenRoom = false }: Pick<Lens, "isOpenRoom">,
): { readonly name: string; readonly content: string }[] {
  const [shared, whole] = [buildReport(publicRecord(record, isOpenRoom), "shareable"), buildReport(record)];
  const [page, markdown, privatePage, privateMarkdown] = STUDY_FILES;
  return [
    { name: page, content: getSource(renderPage(shared)) },
    { name: markdown, content: renderMarkdown(shared) },
    { name: privatePage, content: getSource(renderPage(whole)) },
    { name: privateMarkdown, content: renderMarkdown(whole) },
  ];
}
