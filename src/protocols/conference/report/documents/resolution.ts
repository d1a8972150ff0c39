import type { RunRecord } from "../../../../core/store.js";
import { type Block, mainHeading, present, text } from "../../../../report/blocks.js";
import { renderMarkdown } from "../../../../report/markdown.js";
import { list } from "../../../../report/prose.js";
import type { Trust } from "../checks/trust.js";
import { listNextSteps } from "../findings/next-steps.js";
import {
  computeTallies,
  describeRunKind,
  describeStop,
  listNonVoters,
  listRefusers,
  writeAnswer,
} from "../findings/outcome.js";
import type { Proceedings } from "../record/proceedings.js";
import { listFindings } from "./evidence.js";
import { buildCompromisesSection } from "./sections/compromises.js";
import { describeMethod } from "./sections/method.js";
import { buildRecommendationsSection } from "./sections/recommendations.js";
import { buildTermsTable } from "./sections/terms.js";

const MOST_CAVEATS = 3;
const TRANSCRIPT = "transcript.md";

function describeVotes(proceedings: Proceedings): Block | undefined {
  if (!proceedings.count) return undefined;
  const [accepted, refused] = [proceedings.count.accepted, listRefusers(proceedings)].map(
    (actors) => list(actors) || "nobody",
  );
  const nonVoters = list(listNonVoters(proceedings));
  return text(`Accepted by: ${accepted}. Refused by: ${refused}.${nonVoters && ` No usable vote: ${nonVoters}.`}`);
}

/** resolution.md: the public outcome of the talks. It holds nothing that the room did not hear. */
export function writeResolution(proceedings: Proceedings, run: RunRecord, trust: Trust): string {
  const { headline, detail } = writeAnswer(proceedings);
  const tallies = computeTallies(proceedings).map(({ value, label }) => `${value} ${label}`);
  const recommendations = buildRecommendationsSection(proceedings, TRANSCRIPT);
  const compromises = buildCompromisesSection(proceedings, TRANSCRIPT);
  const blocks = present(
    text([{ emphasis: describeRunKind(proceedings) }]),
    text([{ strong: headline }, ` ${detail} ${describeStop(proceedings, run) ?? ""}`]),
    buildTermsTable(proceedings),
    describeVotes(proceedings),
    text(`The simulated talks had ${list(tallies)}.`),
    mainHeading(trust.verdict),
    listFindings(trust.caveats.slice(0, MOST_CAVEATS), TRANSCRIPT),
    text(["Every check and caveat is in ", { link: "the report", href: "report.html" }, "."]),
    mainHeading(recommendations.heading),
    ...recommendations.blocks,
    mainHeading(compromises.blocks.length > 0 ? "Compromises: who gave what, for what" : compromises.heading),
    ...compromises.blocks,
    mainHeading("What to check before relying on it"),
    listFindings(listNextSteps(proceedings), TRANSCRIPT),
    mainHeading("Method and cost"),
    text(
      `Code computed this resolution from the log; no model wrote any of it but the quotations. ${describeMethod(proceedings, run)}`,
    ),
  );
  return renderMarkdown({ title: `${proceedings.setting.title}: resolution`, sharing: proceedings.sharing, blocks });
}
