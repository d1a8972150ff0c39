import { capitalised } from "../../../core/language.js";
import type { Sharing } from "../../../core/sharing.js";
import type { Opening, Report } from "../../../report/blocks.js";
import { count, excerpt, list } from "../../../report/prose.js";
import type { ArmRecord } from "../../findings/arm.js";
import { listConcessions } from "../../findings/concessions.js";
import { listConduct } from "../../findings/dissent.js";
import { formatRuns } from "../../findings/figures.js";
import { buildOutcomes, type Outcomes } from "../../findings/outcomes.js";
import { listPositions } from "../../findings/positions.js";
import type { StudyRecord } from "../record.js";
import { describeCapitulations, dissentSection, standingsSection } from "./actors.js";
import { assumptionsSection, sensitivitySection } from "./assumptions.js";
import { buildBrief } from "./brief.js";
import { controlsSection, modelSection } from "./controls.js";
import { escalationSection } from "./escalation.js";
import { methodSection } from "./method.js";
import { describeTerms, outcomesSection } from "./outcomes.js";
import { roundsSection } from "./rounds.js";
import { listAlternatives, variantsSection } from "./variants.js";
import { getTrust, verdictSection } from "./verdict.js";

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
    title: record.title,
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
    outcomesSection(outcomes),
    verdictSection(record, arm),
    escalationSection(record),
    dissentSection(conduct, listConcessions(arm), outcomes.endings, sharing),
    standingsSection(topics, outcomes.finished),
    roundsSection(arm, topics, conduct),
    variantsSection(listAlternatives(record.arms)),
    sensitivitySection(record),
    assumptionsSection(record, conduct),
    controlsSection(arm, record.arms),
    modelSection(arm, record),
    methodSection(record, sharing),
  ];
  return {
    sharing,
    opening: buildOpening(record),
    brief: buildBrief(record, arm),
    sections: sections.filter((section) => section !== null),
  };
}
