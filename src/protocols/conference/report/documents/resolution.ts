import type { RunRecord } from "../../../../core/store.js";
import { sharingLine, escapeMarkdown as text } from "../../../../report/markdown.js";
import { excerpt, list } from "../../../../report/prose.js";
import { listTerms } from "../../policies/guided/bargain.js";
import { compromiseTitle, listCompromises } from "../findings/compromises.js";
import type { Finding, TurnQuotation } from "../findings/finding.js";
import { describeMethod } from "../findings/method.js";
import { getQuestion, optionWords } from "../findings/naming.js";
import { listNextSteps } from "../findings/next-steps.js";
import {
  computeTallies,
  describeStop,
  getLabel,
  listNonVoters,
  listRefusers,
  tabledTitle,
  writeAnswer,
} from "../findings/outcome.js";
import { buildRecommendations, recommendationsHeading, STATUS_WORDS } from "../findings/recommendations.js";
import type { Trust } from "../findings/trust.js";
import type { Proceedings } from "../record/proceedings.js";

const MOST_CAVEATS = 3;

function link(speech: number): string {
  return `[speech ${speech}](transcript.md#speech-${speech})`;
}

function quote({ speaker, text: words, speech, template }: TurnQuotation): string {
  return `“${text(excerpt(words, 600))}” (${text(speaker)}, ${link(speech)}${template ? ", template wording" : ""})`;
}

function finding({ text: words, quotation, speeches = [] }: Finding): string {
  const links = speeches.length > 0 && `(${speeches.slice(0, 3).map(link).join(", ")})`;
  return [text(words), quotation && quote(quotation), links].filter(Boolean).join(" ");
}

function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

function terms(proceedings: Proceedings): string[] {
  const { tabled, setting, count } = proceedings;
  if (!tabled) return [];
  const rows = listTerms(tabled).map(
    (term) => `| ${text(getQuestion(setting, term.topic))} | ${text(optionWords(setting, term))} |`,
  );
  const names = (actors: readonly string[]): string => text(list(actors)) || "nobody";
  const nonVoters = listNonVoters(proceedings);
  const unknown = nonVoters.length > 0 ? ` No usable vote: ${names(nonVoters)}.` : "";
  const votes =
    count && `Accepted by: ${names(count.accepted)}. Refused by: ${names(listRefusers(proceedings))}.${unknown}`;
  return [[`| Question | ${tabledTitle(proceedings)} |`, "|---|---|", ...rows].join("\n"), ...(votes ? [votes] : [])];
}

function recommendations(proceedings: Proceedings): string[] {
  const all = buildRecommendations(proceedings);
  const items = all.items.flatMap(({ title, status, question, action, condition, backing, dissent }, at) => [
    `### ${at + 1}. ${text(title)}`,
    `*${STATUS_WORDS[status]}.*${question ? ` ${text(question)}` : ""}`,
    bullets([
      `**Who does what:** ${finding(action)}`,
      `**Condition:** ${text(condition)}`,
      `**Backed by:** ${text(backing)}`,
      dissent.length > 1
        ? `**Dissent:**${dissent.map((each) => `\n  - ${finding(each)}`).join("")}`
        : `**Dissent:** ${finding(dissent[0] ?? { text: "None on record." })}`,
    ]),
  ]);
  return [`## ${recommendationsHeading(proceedings, all)}`, ...(all.shortfall ? [all.shortfall] : []), ...items];
}

function compromises(proceedings: Proceedings): string[] {
  const all = listCompromises(proceedings);
  if (all.length === 0) return ["## No compromise was reached"];
  const spoken = all
    .filter(({ kind }) => kind !== "signature")
    .flatMap((each) => [
      `### ${text(compromiseTitle(each))}`,
      bullets([
        `**Given:** ${text(each.gave)}`,
        `**In return:** ${text(each.got)}`,
        `**Limit:** ${text(each.limit)}`,
        `**Result:** ${text(each.fate)}`,
        ...(each.quotation ? [`**As spoken:** ${quote(each.quotation)}`] : []),
      ]),
    ]);
  const signed = all.filter(({ kind }) => kind === "signature");
  const signatures = [
    "### What each signer gave up",
    "Worked out from first positions, not spoken. Each holds only as part of the whole package.",
    bullets(signed.map(({ who, gave, got }) => `**${text(who)}:** ${text(`Gave up ${gave} In return: ${got}`)}`)),
  ];
  return ["## Compromises: who gave what, for what", ...spoken, ...(signed.length > 0 ? signatures : [])];
}

/** The public outcome of the talks. It holds nothing that the room did not hear. */
export function resolutionMarkdown(proceedings: Proceedings, run: RunRecord, trust: Trust): string {
  const { headline, detail } = writeAnswer(proceedings);
  const tallies = computeTallies(proceedings).map(({ value, label }) => `${value} ${label}`);
  const blocks = [
    `# ${text(`${proceedings.setting.title}: resolution`)}`,
    sharingLine(proceedings.sharing),
    `*${getLabel(proceedings)}*`,
    `**${headline}** ${text(`${detail} ${describeStop(proceedings, run) ?? ""}`)}`,
    ...terms(proceedings),
    `The simulated talks had ${list(tallies)}.`,
    `## ${trust.verdict}`,
    bullets(trust.caveats.slice(0, MOST_CAVEATS).map(finding)),
    "Every check and caveat is in [the report](report.html).",
    ...recommendations(proceedings),
    ...compromises(proceedings),
    "## What to check before relying on it",
    bullets(listNextSteps(proceedings).map(finding)),
    "## Method and cost",
    text(
      `Code computed this resolution from the log; no model wrote any of it but the quotations. ${describeMethod(proceedings, run)}`,
    ),
  ];
  return `${blocks.join("\n\n")}\n`;
}
