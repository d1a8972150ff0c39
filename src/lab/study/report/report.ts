import type { Deliverable } from "../../../core/descriptor.js";
import { capitalised } from "../../../core/language.js";
import type { Lens } from "../../../core/lens.js";
import { privateName, type Sharing } from "../../../core/sharing.js";
import type { Note, Opening, Report } from "../../../report/blocks.js";
import { count, excerpt, list, quoted } from "../../../report/prose.js";
import type { ArmRecord } from "../../findings/arm.js";
import { listConcessions, listConduct } from "../../findings/dissent.js";
import { formatArmName, formatRuns, formatStudyTitle } from "../../findings/figures.js";
import { renderFiles } from "../../findings/files.js";
import { buildOutcomes, type Outcomes } from "../../findings/outcomes.js";
import { listPositions } from "../../findings/positions.js";
import { describeValidations } from "../../validate/report/words.js";
import type { StudyRecord } from "../record.js";
import {
  buildDissentSection,
  buildRoundsSection,
  buildStandingsSection,
  describeCapitulations,
  describeHoldouts,
} from "./actors.js";
import { buildAssumptionsSection, buildSensitivitySection, describeSensitivity } from "./assumptions.js";
import { buildControlsSection, buildModelSection } from "./controls.js";
import { buildEscalationSection, describeEscalation } from "./escalation.js";
import { buildMethodSection, describeSuccessCost } from "./method.js";
import { buildOutcomesSection, describeTerms } from "./outcomes.js";
import { toPublicRecord } from "./public.js";
import { buildVariantsSection, findChange, listAlternatives } from "./variants.js";
import { buildVerdictSection, getTrust, writeWarnings } from "./verdict.js";

const SITUATION_CHARACTERS = 400;

export function getScenarioArm({ arms: [first] }: StudyRecord): ArmRecord {
  if (!first) throw new RangeError("A study must have the scenario as its first arm.");
  return first;
}

/** After a failed verdict the count is kept out of the headline, where it would be quoted as a finding. */
function writeAnswer(arm: ArmRecord, outcomes: Outcomes): Pick<Opening, "headline" | "detail"> {
  const [usual, next] = outcomes.endings;
  if (!usual) return { headline: "Cannot tell: no run has finished", detail: "There is nothing to count." };
  const lost = arm.runs.length > outcomes.finished ? " that finished" : "";
  const counted = `${usual.words} in ${formatRuns(usual.share, "simulated run")}${lost}`;
  if (getTrust(arm).tone === "failed") {
    const detail = `It gave ${counted}, but that says more about the simulation than about the decision.`;
    return { headline: "Cannot tell: the simulation failed its checks", detail };
  }
  const detail = [describeCapitulations(arm), describeTerms(outcomes)].filter(Boolean).join(" ");
  if (!next || usual.share.low > next.share.value) return { headline: capitalised(counted), detail };
  return { headline: `No clear answer: ${counted}, and ${next.words} in ${next.share.count}`, detail };
}

export function buildOpening(record: StudyRecord): Opening {
  const arm = getScenarioArm(record);
  const outcomes = buildOutcomes(arm);
  const trust = getTrust(arm);
  const played = arm.latitude === null ? "A baseline study with no model" : "A study";
  const others = (["variant", "model", "control"] as const).flatMap((kind) => {
    const { length } = record.arms.filter((each) => each.kind === kind);
    return length > 0 ? [count(length, kind === "model" ? "other model" : kind)] : [];
  });
  const unfinished = record.status === "finished" ? "" : ", unfinished";
  return {
    kicker: `${played}${unfinished}: ${list([count(outcomes.finished, "run"), ...others])}`,
    title: formatStudyTitle(record.title, arm),
    ...writeAnswer(arm, outcomes),
    trust: {
      ...trust,
      text: `${arm.verdict ? `Verdict ${trust.text.replace(/^./u, (first) => first.toLowerCase())}` : trust.text}.`,
    },
    situation: excerpt(arm.cast?.situation ?? "", SITUATION_CHARACTERS),
  };
}

/** In the order that a reader with five minutes needs: the answer, the counts, how far to trust them, then the rest. */
export function buildReport(record: StudyRecord, sharing: Sharing = "private"): Report {
  const arm = getScenarioArm(record);
  const outcomes = buildOutcomes(arm);
  const conduct = listConduct(arm);
  const topics = listPositions(arm);
  const sections = [
    buildOutcomesSection(outcomes),
    buildVerdictSection(record, arm),
    buildEscalationSection(record),
    buildDissentSection(conduct, listConcessions(arm), outcomes.endings, sharing),
    buildStandingsSection(topics, outcomes.finished),
    buildRoundsSection(arm, topics, conduct),
    buildVariantsSection(listAlternatives(record.arms)),
    buildSensitivitySection(record),
    buildAssumptionsSection(record, conduct),
    buildControlsSection(arm, record.arms),
    buildModelSection(arm, record),
    buildMethodSection(record, sharing),
  ];
  return {
    sharing,
    opening: buildOpening(record),
    brief: buildBrief(record, arm),
    sections: sections.filter((section) => section !== null),
  };
}

export function describeDissent(arm: ArmRecord): string | false {
  const conduct = listConduct(arm);
  const [most, next] = conduct;
  if (!most || most.heldOut.of === 0) return false;
  if (most.heldOut.count > 0 && most.openingVaried)
    return `${describeHoldouts(conduct)}. Opening positions varied by seed, so this may be the luck of the draw.`;
  const [grievance] = most.grievances;
  const alone = grievance && most.heldOut.count !== next?.heldOut.count;
  return `${describeHoldouts(conduct)}.${alone ? ` ${most.actor} most often wanted ${quoted(grievance.wanted)}.` : ""}`;
}

/** Sums up each section in a line. After a failed verdict the findings are left out, since they cannot be trusted. */
function buildBrief(record: StudyRecord, arm: ArmRecord): Note[] {
  const usable = getTrust(arm).tone !== "failed";
  const variants = usable && buildVariantsSection(listAlternatives(record.arms));
  const model = usable && record.arms.some(({ id }) => id === "control/none") && buildModelSection(arm, record);
  const notes = [
    { section: "trust", label: "Take care", text: writeWarnings(record).join(" ") },
    { section: "dissent", label: "Who objects", text: usable && describeDissent(arm) },
    { section: "variants", label: "What if", text: variants && `${variants.heading}.` },
    {
      section: "sensitivity",
      label: "How fragile",
      text: usable && record.sensitivity && `${describeSensitivity(record.sensitivity)}.`,
    },
    { section: "model", label: "The model", text: model && `${model.heading}.` },
    { section: "method", label: "Cost", text: describeSuccessCost(record).join(" ") },
    { section: "trust", label: "Validation", text: describeValidations(record.validations) },
  ];
  return notes.flatMap(({ text, ...note }) => (text ? [{ ...note, text }] : []));
}

export const STUDY_FILES = ["study.html", "study.md", privateName("study.html"), privateName("study.md")] as const;

/** Works on an unfinished study too. The same record always gives the same files. */
export function buildStudyFiles(record: StudyRecord, { isOpenRoom = false }: Pick<Lens, "isOpenRoom">): Deliverable[] {
  const [, , ...privateFiles] = STUDY_FILES;
  return [
    ...renderFiles(STUDY_FILES, "study", buildReport(toPublicRecord(record, isOpenRoom), "shareable")),
    ...renderFiles(privateFiles, "study", buildReport(record)),
  ];
}

const MOST_REASONS = 3;

function describeArm(arm: ArmRecord, comparison = ""): string {
  const [usual] = buildOutcomes(arm).endings;
  const ending = usual ? `${usual.words} in ${formatRuns(usual.share)}` : "no run has finished";
  return `${formatArmName(arm)}: ${ending}${comparison}${arm.verdict ? `; verdict ${arm.verdict.name}` : ""}.`;
}

/** The answer and how far to trust it, a line each, for a terminal. */
export function summariseStudy(record: StudyRecord): string[] {
  const { headline, detail, trust } = buildOpening(record);
  const first = getScenarioArm(record);
  const { verdict } = first;
  const dissent = [trust.tone !== "failed" && describeDissent(first)].filter((line) => line !== false);
  const alternatives = listAlternatives(record.arms).map(({ arm, comparison }) => {
    if (!comparison || comparison.ending.clear) return describeArm(arm, comparison ? ", a clear change" : "");
    return describeArm(arm, `; ${findChange(comparison) ?? "no clear change"}`);
  });
  const paragraphs = [
    [
      `${headline}.`,
      ...(detail === "" ? [] : [detail]),
      ...dissent,
      ...describeSuccessCost(record),
      ...writeWarnings(record),
    ],
    [
      trust.text,
      ...(verdict?.reasons.slice(0, MOST_REASONS).map((reason) => `  ${reason}`) ?? []),
      ...(verdict ? [`  Next: ${verdict.next}`] : []),
      `Validation: ${describeValidations(record.validations)}`,
    ],
    [
      ...describeEscalation(record).map((line) => `${line}.`),
      ...alternatives,
      ...record.arms.filter(({ kind }) => kind === "control").map((arm) => describeArm(arm)),
      ...(record.sensitivity ? [`${describeSensitivity(record.sensitivity)}.`] : []),
      ...(record.sensitivity?.summary.map((line) => `  ${line}`) ?? []),
    ],
  ];
  return paragraphs.filter((lines) => lines.length > 0).flatMap((lines, at) => (at === 0 ? lines : ["", ...lines]));
}
