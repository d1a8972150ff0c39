import { getSource } from "../../../drawings/markup.js";
import { panelPlot } from "../../../drawings/panels.js";
import { studyMarkdown } from "../../../report/blocks-markdown.js";
import { studyPage } from "../../../report/blocks-page.js";
import { tableLines } from "../../../report/blocks-terminal.js";
import { buildPlot, buildReport, buildTables, PLOT, type SweepRecord, writeAnswer } from "./report.js";

export const SWEEP_FILES = ["sweep.html", "sweep.md", PLOT] as const;

export function sweepDeliverables(record: SweepRecord): { name: string; content: string }[] {
  const report = buildReport(record);
  const [page, markdown] = SWEEP_FILES;
  return [
    { name: page, content: getSource(studyPage(report, "sweep")) },
    { name: markdown, content: studyMarkdown(report) },
    { name: PLOT, content: getSource(panelPlot(buildPlot(record))) },
  ];
}

export function sweepSummary(record: SweepRecord): string[] {
  const { headline, detail, trust } = writeAnswer(record);
  return [...tableLines(buildTables(record)), "", `${headline}. ${detail}`, trust.text, ...record.warnings];
}
