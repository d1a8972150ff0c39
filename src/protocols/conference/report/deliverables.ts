import { privateName } from "../../../core/sharing.js";
import type { Call, RunRecord } from "../../../core/store.js";
import { getSource } from "../../../drawings/markup.js";
import { computeChecklists, hidePrivateEvidence } from "./checks/checklists.js";
import { buildTrust } from "./checks/trust.js";
import { writePage } from "./documents/page.js";
import { writeResolution } from "./documents/resolution.js";
import { describeStop } from "./findings/outcome.js";
import { drawSeating } from "./findings/seating.js";
import type { ConferenceLog } from "./record/log.js";
import { readProceedings, readPublicProceedings } from "./record/proceedings.js";
import { writeTranscript } from "./transcript/transcript.js";

export interface ConferenceRecord {
  readonly log: ConferenceLog;
  readonly calls: readonly Call[];
  readonly run: RunRecord;
}

export interface ConferenceFile {
  readonly name: string;
  readonly content: string;
}

export const CONFERENCE_FILES = [
  "transcript.md",
  "resolution.md",
  "seating.svg",
  "report.html",
  privateName("report.html"),
  privateName("transcript.md"),
] as const;

/** The files of a conference, finished or not. The same record always gives the same bytes. */
export function conferenceDeliverables({ log, calls, run }: ConferenceRecord): ConferenceFile[] {
  const [whole, heard] = [readProceedings(log), readPublicProceedings(log)];
  const checklists = computeChecklists(log);
  const trust = buildTrust(whole, checklists, calls, "shareable");
  const seating = drawSeating(heard);
  const shared = { proceedings: heard, checklists: hidePrivateEvidence(checklists), trust, seating, run, calls };
  const full = { ...shared, proceedings: whole, checklists, trust: buildTrust(whole, checklists, calls, "private") };
  const [transcript, resolution, chart, report, privateReport, privateTranscript] = CONFERENCE_FILES;
  return [
    { name: transcript, content: writeTranscript(heard, describeStop(heard, run)) },
    { name: resolution, content: writeResolution(heard, run, trust) },
    { name: chart, content: `${getSource(seating)}\n` },
    { name: report, content: writePage(shared) },
    { name: privateReport, content: writePage(full) },
    { name: privateTranscript, content: writeTranscript(whole, describeStop(whole, run)) },
  ];
}
