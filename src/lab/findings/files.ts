import type { Deliverable } from "../../core/descriptor.js";
import { getSource } from "../../drawings/markup.js";
import type { Report } from "../../report/blocks.js";
import { renderMarkdown } from "../../report/markdown.js";
import { renderPage } from "../../report/page.js";

/** A report as a page and as Markdown, under the first two names. */
export function renderFiles(
  [page, markdown]: readonly [string, string, ...string[]],
  kind: string,
  report: Report,
  plain = report,
): Deliverable[] {
  return [
    { name: page, content: getSource(renderPage(report, kind)) },
    { name: markdown, content: renderMarkdown(plain) },
  ];
}
