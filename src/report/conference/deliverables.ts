import type { Call, RunRecord } from "../../core/store.js";
import { sourceOf } from "../../drawings/markup.js";
import { checklistsOf } from "./checklists.js";
import type { ConferenceLog } from "./log.js";
import { stopOf } from "./outcome.js";
import { reportPage } from "./page/page.js";
import { proceedingsOf } from "./proceedings.js";
import { resolutionMarkdown } from "./resolution.js";
import { drawSeating } from "./seating.js";
import { transcriptMarkdown } from "./transcript.js";
import { trustOf } from "./trust.js";

export interface ConferenceRecord {
  readonly log: ConferenceLog;
  readonly calls: readonly Call[];
  readonly run: RunRecord;
}

export interface Deliverable {
  readonly name: string;
  readonly content: string;
}

/** The files of a conference, finished or not. The same record always gives the same bytes. */
export function conferenceDeliverables({ log, calls, run }: ConferenceRecord): Deliverable[] {
  const proceedings = proceedingsOf(log);
  const checklists = checklistsOf(log);
  const trust = trustOf(proceedings, checklists, calls);
  const seating = drawSeating(proceedings);
  return [
    { name: "transcript.md", content: transcriptMarkdown(proceedings, stopOf(proceedings, run)) },
    { name: "resolution.md", content: resolutionMarkdown(proceedings, run, trust) },
    { name: "seating.svg", content: `${sourceOf(seating)}\n` },
    { name: "report.html", content: sourceOf(reportPage({ proceedings, checklists, trust, seating, run, calls })) },
  ];
}
