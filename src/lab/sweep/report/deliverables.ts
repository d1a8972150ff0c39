import type { Deliverable } from "../../../core/descriptor.js";
import { getSource } from "../../../drawings/markup.js";
import { drawPanels } from "../../../drawings/panels.js";
import { renderTables } from "../../../report/terminal.js";
import { renderFiles } from "../../findings/files.js";
import { buildPlot, buildReport, buildTables, PLOT, type SweepRecord, writeAnswer } from "./report.js";

export const SWEEP_FILES = ["sweep.html", "sweep.md", PLOT] as const;

export function buildSweepFiles(record: SweepRecord): Deliverable[] {
  const plot = { name: PLOT, content: getSource(drawPanels(buildPlot(record))) };
  return [...renderFiles(SWEEP_FILES, "sweep", buildReport(record)), plot];
}

export function summariseSweep(record: SweepRecord): string[] {
  const { headline, detail, trust } = writeAnswer(record);
  return [...renderTables(buildTables(record)), "", `${headline}. ${detail}`, trust.text, ...record.warnings];
}
