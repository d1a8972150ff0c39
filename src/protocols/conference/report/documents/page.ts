import type { Call, RunRecord } from "../../../../core/store.js";
import { getSource, type Markup } from "../../../../drawings/markup.js";
import { heading, type Opening, present, type Section, text } from "../../../../report/blocks.js";
import { renderPage } from "../../../../report/page.js";
import { figure } from "../../../../report/prose.js";
import type { Checklist } from "../checks/check.js";
import type { Trust } from "../checks/trust.js";
import { listInputs } from "../findings/inputs.js";
import { listNextSteps } from "../findings/next-steps.js";
import { computeTallies, describeRunKind, describeStop, writeAnswer } from "../findings/outcome.js";
import { listEvents } from "../record/log.js";
import type { Proceedings } from "../record/proceedings.js";
import { buildReflectionSections } from "../transcript/private.js";
import { buildTranscriptSection } from "../transcript/transcript.js";
import { listFindings } from "./evidence.js";
import { buildAlliancesSection } from "./sections/alliances.js";
import { buildBargainingSection } from "./sections/bargaining.js";
import { buildChecksSection, buildTrustSection } from "./sections/checks.js";
import { buildCompromisesSection } from "./sections/compromises.js";
import { buildCredibilitySection } from "./sections/credibility.js";
import { buildInterestsSections } from "./sections/interests.js";
import { buildMethodSection } from "./sections/method.js";
import { buildPositionsSection } from "./sections/positions.js";
import { buildRecommendationsSection } from "./sections/recommendations.js";
import { buildParts, listGaps, listOutside } from "./sections/settlement.js";
import { buildTerms } from "./sections/terms.js";

export interface ReportParts {
  readonly proceedings: Proceedings;
  readonly checklists: readonly Checklist[];
  readonly trust: Trust;
  readonly seating: Markup;
  readonly run: RunRecord;
  readonly calls: readonly Call[];
}

function buildOpening({ proceedings, run, trust }: ReportParts): Opening {
  const { setting, capitulations, minutes } = proceedings;
  const { headline, detail } = writeAnswer(proceedings);
  const tiles = computeTallies(proceedings).map(({ value, label }) => [{ strong: figure(value) }, ` ${label}`]);
  return {
    kicker: describeRunKind(proceedings),
    title: setting.title,
    headline,
    detail: [detail, describeStop(proceedings, run)].filter(Boolean).join(" "),
    trust: { tone: trust.tone, text: `${trust.verdict}.` },
    doubted: capitulations.length > 0,
    blocks: present(
      minutes?.summary ? text(minutes.summary) : undefined,
      ...buildTerms(proceedings),
      { kind: "background", text: setting.situation },
      { kind: "tiles", tiles },
    ),
  };
}

function buildUnsettledSections(proceedings: Proceedings): Section[] {
  const blocks = buildParts([listGaps(proceedings, ""), ...listOutside(proceedings, "")], 3);
  const heading = proceedings.deal ? "What the deal does not settle" : "What kept the parties apart";
  return blocks.length > 0 ? [{ id: "unsettled", kicker: "Gaps and dissent", heading, blocks }] : [];
}

function buildNextStepsSection(proceedings: Proceedings): Section {
  const rows = listInputs(proceedings).map(({ owner, derived, doubtful }) => [
    owner,
    doubtful.join("; ") || "None",
    derived.join("; ") || "None",
  ]);
  const blocks = present(
    listFindings(listNextSteps(proceedings)),
    rows.length > 0 && heading("Inputs that a model filled in"),
    { kind: "table", columns: ["For", "Doubtful", "Other derived parts"], rows },
  );
  return { id: "next", kicker: "What could change the answer", heading: "Check these before relying on it", blocks };
}

/** report.html. The proceedings decide whether it is the public or the private one. */
export function writePage(parts: ReportParts): string {
  const { proceedings, checklists, trust, seating, run, calls } = parts;
  const { sharing, baseline } = proceedings;
  const sections = [
    buildTrustSection(trust, checklists, listEvents(proceedings.log, "overridden")),
    ...(sharing === "private" ? buildInterestsSections(proceedings) : []),
    buildRecommendationsSection(proceedings),
    buildCompromisesSection(proceedings),
    ...buildUnsettledSections(proceedings),
    ...buildReflectionSections(proceedings),
    buildPositionsSection(proceedings),
    ...(sharing === "private" ? [buildBargainingSection(proceedings), buildCredibilitySection(proceedings)] : []),
    buildAlliancesSection(proceedings, seating),
    buildNextStepsSection(proceedings),
    buildChecksSection(checklists),
    buildTranscriptSection(proceedings),
    buildMethodSection(proceedings, run, calls),
  ];
  return getSource(
    renderPage({ sharing, opening: buildOpening(parts), brief: [], sections }, baseline ? "baseline report" : "report"),
  );
}
