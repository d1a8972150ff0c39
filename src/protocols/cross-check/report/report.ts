import { splitIntoGroups } from "../../../core/groups.js";
import { capitalised } from "../../../core/language.js";
import { escapeMarkdown } from "../../../report/markdown.js";
import { count, figure, list } from "../../../report/prose.js";
import { MEASURES } from "../accounts/measures.js";
import type { CheckedFigure, Citation, CrossCheckFinding, CrossCheckOutcome } from "../accounts/schema.js";
import { isGuess } from "../checks/comparison.js";

export interface CheckedCompany extends CrossCheckOutcome {
  readonly title: string;
  /** Those that were asked anything. */
  readonly models: readonly string[];
  readonly unfinished: boolean;
}

const SECTIONS: Readonly<Record<CrossCheckFinding["status"], readonly [one: string, many: string]>> = {
  discrepancy: ["discrepancy", "discrepancies"],
  open: ["question left open", "questions left open"],
  explained: ["difference explained", "differences explained"],
  risk: ["unusual figure", "unusual figures"],
};
const STATUSES = Object.keys(SECTIONS) as CrossCheckFinding["status"][];
const MOST_PRINTED = 10;

const withStatus = ({ findings }: CheckedCompany, wanted: CrossCheckFinding["status"]): CrossCheckFinding[] =>
  findings.filter(({ status }) => status === wanted);
const counted = (figures: readonly CheckedFigure[], wanted: CheckedFigure["check"]): string =>
  figure(figures.filter(({ check }) => check === wanted).length);

function writeAnswer(subject: CheckedCompany): string[] {
  const { figures, unfinished } = subject;
  const tallies = STATUSES.flatMap((status) => {
    const { length } = withStatus(subject, status);
    return length > 0 ? count(length, ...SECTIONS[status]) : status === "discrepancy" ? "no discrepancy" : [];
  });
  const onlyByTag = figures.filter((each) => each.onlyByTag).length;
  const companies = count(new Set(figures.map(({ company }) => company)).size, "company", "companies");
  return [
    ...(unfinished
      ? ["This run is unfinished: some companies have not been checked, and none has been compared."]
      : []),
    `${capitalised(list(tallies))}.`,
    `Of ${count(figures.length, "figure")} from ${companies}, a second source confirms ${counted(figures, "confirmed")} and disputes ${counted(figures, "disputed")}; ${counted(figures, "unchecked")} had none.`,
    ...(onlyByTag > 0
      ? [
          `For ${figure(onlyByTag)} of those confirmed, the only source is the XBRL tag round the printed digits, which vouches for their unit and sign but not for the digits.`,
        ]
      : []),
  ];
}

export function writeSummary(subject: CheckedCompany): string[] {
  const pressing = [...withStatus(subject, "discrepancy"), ...withStatus(subject, "open")];
  const lines = pressing
    .slice(0, MOST_PRINTED)
    .map(({ company, status, text }) => `${capitalised(status)}, ${company}: ${text}`);
  if (pressing.length > MOST_PRINTED) lines.push(`The report has ${pressing.length - MOST_PRINTED} more.`);
  if (subject.unread.length > 0)
    lines.push(
      `Not used: ${list(
        subject.unread.map(({ file }) => file),
        5,
      )}. The report says why.`,
    );
  return [...writeAnswer(subject), ...(lines.length > 0 ? ["", ...lines] : [])];
}

function cited({ file, place, label, printed }: Citation): string {
  return escapeMarkdown(`${file}, ${place}: “${label}” ${printed}`);
}

function section(subject: CheckedCompany, status: CrossCheckFinding["status"]): string[] {
  const findings = splitIntoGroups(withStatus(subject, status), ({ company }) => company).flat();
  if (findings.length === 0) return [];
  const items = findings.map(({ company, text, citations }) =>
    [
      `- **${escapeMarkdown(company)}.** ${escapeMarkdown(text)}`,
      ...citations.map((each) => `  - ${cited(each)}`),
    ].join("\n"),
  );
  const caution = status === "risk" ? ["These are no errors. Each is a reason to ask what happened."] : [];
  return [`## ${count(findings.length, ...SECTIONS[status])}`, ...caution, items.join("\n")];
}

function coverage({ figures, unread }: CheckedCompany): string[] {
  const rows = splitIntoGroups(figures, ({ company }) => company).map((own) => {
    const files = [...new Set(own.map(({ file }) => file))].join(", ");
    const checks = (["confirmed", "disputed", "unchecked"] as const).map((check) => counted(own, check));
    return `| ${[escapeMarkdown(own[0]?.company ?? ""), ...checks, escapeMarkdown(files)].join(" | ")} |`;
  });
  const guesses = splitIntoGroups(
    figures.filter((each) => isGuess(each, figures)),
    ({ file, place }) => `${file}\n${place}`,
  )
    .flatMap((line) => line.slice(0, 1))
    .map((each) => `- ${cited(each)}, taken as ${MEASURES[each.measure].words}`);
  const unused = unread.map(({ file, reason }) => `- ${escapeMarkdown(`${file}: ${reason}.`)}`);
  return [
    "## What was checked",
    ["| Company | Confirmed | Disputed | No second source | Read from |", "|---|--:|--:|--:|---|", ...rows].join("\n"),
    ...(guesses.length > 0 ? ["The model chose these lines, and nothing confirms them:", guesses.join("\n")] : []),
    ...(unused.length > 0 ? ["Not used:", unused.join("\n")] : []),
  ];
}

function method({ figures, models }: CheckedCompany): string[] {
  const chosen = (wanted: CheckedFigure["by"]): string => figure(figures.filter(({ by }) => by === wanted).length);
  const asked = models.length > 0 ? `${chosen("model")} by ${escapeMarkdown(list(models))}` : "none by a model";
  return [
    "## Method",
    `Code copied every number from the line that is cited. Of the figures' lines, ${chosen("caption")} were chosen by their captions, ${asked}, and ${chosen("reviewer")} by their values in the XBRL. cross-check.csv lists each figure with its line. Agreement between a company's own documents shows that they are consistent, and is no audit.`,
  ];
}

/** The discrepancy and risk report, in Markdown. */
export function describeReport(subject: CheckedCompany): string {
  const blocks = [
    `# ${escapeMarkdown(subject.title)}`,
    writeAnswer(subject).join(" "),
    ...STATUSES.flatMap((status) => section(subject, status)),
    ...coverage(subject),
    ...method(subject),
  ];
  return `${blocks.join("\n\n")}\n`;
}
