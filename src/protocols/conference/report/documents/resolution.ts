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
import { describeMethod, MINUTES_METHOD } from "./sections/method.js";
import { buildRecommendationsSection } from "./sections/recommendations.js";
import { buildParts, listGaps, listOutside } from "./sections/settlement.js";
import { buildTerms } from "./sections/terms.js";

const MOST_CAVEATS = 3;
const TRANSCRIPT = "transcript.md";

function describeVotes(proceedings: Proceedings): Block | undefined {
  if (!proceedings.count) return undefined;
  const [accepted, refused] = [proceedings.count.accepted, listRefusers(proceedings)].map(
    (actors) => list(actors) || "nobody",
  );
  const [nonVoters, departed] = [list(listNonVoters(proceedings)), list(proceedings.departed)];
  return text(
    `Accepted by: ${accepted}. Refused by: ${refused}.${departed && ` Walked out: ${departed}.`}${nonVoters && ` No usable vote: ${nonVoters}.`}`,
  );
}

function buildTrustPart({ verdict, caveats }: Trust): Block[] {
  return [
    mainHeading(verdict),
    listFindings(caveats.slice(0, MOST_CAVEATS), TRANSCRIPT),
    text(["Every check and caveat is in ", { link: "the report", href: "report.html" }, "."]),
  ];
}

/** What the parties settled and what they did not, then what to do about it. */
function buildSubstance(proceedings: Proceedings): Block[] {
  const recommendations = buildRecommendationsSection(proceedings, TRANSCRIPT);
  const compromises = buildCompromisesSection(proceedings, TRANSCRIPT);
  const isOffered = !proceedings.deal && proceedings.minutes?.exchanges.length;
  const bargains = isOffered ? "Who offered what, for what" : "Compromises: who gave what, for what";
  const gaps = buildParts([listGaps(proceedings, TRANSCRIPT)], 2);
  return [
    ...(proceedings.deal ? [] : gaps),
    mainHeading(compromises.blocks.length > 0 ? bargains : compromises.heading),
    ...compromises.blocks,
    ...buildParts(listOutside(proceedings, TRANSCRIPT), 2),
    ...(proceedings.deal ? gaps : []),
    mainHeading(recommendations.heading),
    ...recommendations.blocks,
  ];
}

/** resolution.md: the public outcome of the talks. It holds nothing that the room did not hear. */
export function writeResolution(proceedings: Proceedings, run: RunRecord, trust: Trust): string {
  const { minutes } = proceedings;
  const { headline, detail } = writeAnswer(proceedings);
  const tallies = computeTallies(proceedings).map(({ value, label }) => `${value} ${label}`);
  // A run that says little must say so first. Otherwise the minutes come before the account of the simulation.
  const leadsWithTrust = !minutes || trust.tone === "failed";
  const authorship = minutes
    ? MINUTES_METHOD
    : "Code computed this resolution from the log; no model wrote any of it but the quotations.";
  const blocks = present(
    text([{ emphasis: describeRunKind(proceedings) }]),
    text([{ strong: headline }, ` ${detail} ${describeStop(proceedings, run) ?? ""}`]),
    text(minutes?.summary ?? ""),
    ...buildTerms(proceedings, TRANSCRIPT),
    describeVotes(proceedings),
    !minutes && text(`The simulated talks had ${list(tallies)}.`),
    ...(leadsWithTrust ? buildTrustPart(trust) : []),
    ...buildSubstance(proceedings),
    ...(minutes
      ? []
      : [mainHeading("What to check before relying on it"), listFindings(listNextSteps(proceedings), TRANSCRIPT)]),
    ...(leadsWithTrust ? [] : buildTrustPart(trust)),
    mainHeading("Method and cost"),
    text(`${authorship} ${describeMethod(proceedings, run)} This is run ${run.id}.`),
  );
  return renderMarkdown({ title: `${proceedings.setting.title}: resolution`, sharing: proceedings.sharing, blocks });
}
