import { sourceOf } from "../../drawings/markup.js";
import { panelPlot } from "../../drawings/panels.js";
import { studyMarkdown } from "../study/markdown.js";
import { studyPage } from "../study/page.js";
import { tableLines } from "../study/terminal.js";
import { answerOf, PLOT, plotOf, reportOf, type SweepRecord, tablesOf } from "./report.js";

export const SWEEP_FILES = ["sweep.html", "sweep.md", PLOT] as const;

export function sweepDeliverables(record: SweepRecord): { name: string; content: string }[] {
  const report = reportOf(record);
  const [page, markdown] = SWEEP_FILES;
  return [
    { name: page, content: sourceOf(studyPage(report, "sweep")) },
    { name: markdown, content: studyMarkdown(report) },
    { name: PLOT, content: sourceOf(panelPlot(plotOf(record))) },
  ];
}

export function sweepSummary(record: SweepRecord): string[] {
  const { headline, detail, trust } = answerOf(record);
  return [...tableLines(tablesOf(record)), "", `${headline}. ${detail}`, trust.text, ...record.warnings];
}
