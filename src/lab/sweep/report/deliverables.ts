import { getSource } from "../../../drawings/markup.js";
import { drawPanels } from "../../../drawings/panels.js";
import { renderMarkdown } from "../../../report/markdown.js";
import { renderPage } from "../../../report/page.js";
import { renderTables } from "../../../report/terminal.js";
import { buildPlot, buildReport, buildTables, PLOT, type SweepRecord, writeAnswer } from "./report.js";

export const SWEEP_FILES = ["sweep.html", "sweep.md", PLOT] as const;

export function sweepDeliverables(record: SweepRecord): { name: string; content: string }[] {
  const report = buildReport(record);
  const [page, markdown] = SWEEP_FILES;
  return [
    { name: page, content: getSource(renderPage(report, "sweep")) },
    { name: markdown, content: renderMarkdown(report) },
    { name: PLOT, content: getSource(drawPanels(buildPlot(record))) },
  ];
}

export function sweepSummary(record: SweepRecord): string[] {
  const { headline, detail, trust } = writeAnswer(record);
  return [...renderTables(buildTables(record)), "", `${headline}. ${detail}`, trust.text, ...record.warnings];
}
