import { groupBy, keepFirst, splitIntoGroups } from "../../../core/groups.js";
import { capitalised } from "../../../core/language.js";
import { type Block, bullets, mainHeading, type PlainReport, present, text } from "../../../report/blocks.js";
import { count, figure, list } from "../../../report/prose.js";
import { MEASURES } from "../accounts/measures.js";
import type { CheckedFigure, Citation, CrossCheckFinding, CrossCheckOutcome } from "../accounts/schema.js";
import { isGuess } from "../checks/comparison.js";

export interface CrossCheckRun extends CrossCheckOutcome {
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

const listFindings = ({ findings }: CrossCheckRun, wanted: CrossCheckFinding["status"]): CrossCheckFinding[] =>
  findings.filter(({ status }) => status === wanted);
const countChecked = (figures: readonly CheckedFigure[], wanted: CheckedFigure["check"]): string =>
  figure(figures.filter(({ check }) => check === wanted).length);

function writeAnswer(run: CrossCheckRun): string[] {
  const { figures, unfinished } = run;
  const tallies = STATUSES.flatMap((status) => {
    const { length } = listFindings(run, status);
    return length > 0 ? count(length, ...SECTIONS[status]) : status === "discrepancy" ? "no discrepancy" : [];
  });
  const onlyByTag = figures.filter((each) => each.onlyByTag).length;
  const companies = count(new Set(figures.map(({ company }) => company)).size, "company", "companies");
  return [
    ...(unfinished
      ? ["This run is unfinished: some companies have not been checked, and none has been compared."]
      : []),
    `${capitalised(list(tallies))}.`,
    `Of ${count(figures.length, "figure")} from ${companies}, a second source confirms ${countChecked(figures, "confirmed")} and disputes ${countChecked(figures, "disputed")}; ${countChecked(figures, "unchecked")} had none.`,
    ...(onlyByTag > 0
      ? [
          `For ${figure(onlyByTag)} of those confirmed, the only source is the XBRL tag around the printed digits, which vouches for their unit and sign but not for the digits.`,
        ]
      : []),
  ];
}

export function writeSummary(run: CrossCheckRun): string[] {
  const pressing = [...listFindings(run, "discrepancy"), ...listFindings(run, "open")];
  const lines = pressing
    .slice(0, MOST_PRINTED)
    .map(({ company, status, text }) => `${capitalised(status)}, ${company}: ${text}`);
  if (pressing.length > MOST_PRINTED) lines.push(`The report has ${pressing.length - MOST_PRINTED} more.`);
  const unused = run.unread.map(({ file }) => file);
  if (unused.length > 0) lines.push(`Not used: ${list(unused, 5)}. The report says why.`);
  return [...writeAnswer(run), ...(lines.length > 0 ? ["", ...lines] : [])];
}

function cite({ file, place, label, printed }: Citation): string {
  return `${file}, ${place}: “${label}” ${printed}`;
}

function buildFindings(run: CrossCheckRun, status: CrossCheckFinding["status"]): Block[] {
  const findings = splitIntoGroups(listFindings(run, status), ({ company }) => company).flat();
  if (findings.length === 0) return [];
  const items = findings.map((finding) => ({
    text: [{ strong: `${finding.company}.` }, ` ${finding.text}`],
    blocks: present(bullets(finding.citations.map(cite))),
  }));
  const caution = status === "risk" && text("These are not errors. Each is a reason to ask what happened.");
  return present(mainHeading(count(findings.length, ...SECTIONS[status])), caution, bullets(items));
}

function buildCoverage({ figures, unread }: CrossCheckRun): Block[] {
  const columns = ["Company", "Confirmed", "Disputed", "No second source", "Read from"];
  const rows = [...groupBy(figures, ({ company }) => company)].map(([company, own]) => [
    company,
    ...(["confirmed", "disputed", "unchecked"] as const).map((check) => countChecked(own, check)),
    [...new Set(own.map(({ file }) => file))].join(", "),
  ]);
  const guessed = figures.filter((each) => isGuess(each, figures));
  const guesses = keepFirst(guessed, ({ file, place }) => `${file}\n${place}`);
  return present(
    mainHeading("What was checked"),
    { kind: "table", columns, rows },
    guesses.length > 0 && text("The model chose these lines, and nothing confirms them:"),
    bullets(guesses.map((each) => `${cite(each)}, taken as ${MEASURES[each.measure].words}`)),
    unread.length > 0 && text("Not used:"),
    bullets(unread.map(({ file, reason }) => `${file}: ${reason}.`)),
  );
}

function describeMethod({ figures, models }: CrossCheckRun): string {
  const chosen = (wanted: CheckedFigure["by"]): string => figure(figures.filter(({ by }) => by === wanted).length);
  const asked = models.length > 0 ? `${chosen("model")} by ${list(models)}` : "none by a model";
  return `Code copied every number from the line that is cited. Of the figures' lines, ${chosen("caption")} were chosen by their captions, ${asked}, and ${chosen("reviewer")} by their values in the XBRL. cross-check.csv lists each figure with its line. Agreement between a company's own documents shows that they are consistent, and is no audit.`;
}

export function buildReport(run: CrossCheckRun): PlainReport {
  const findings = STATUSES.flatMap((status) => buildFindings(run, status));
  const method = [mainHeading("Method"), text(describeMethod(run))];
  return {
    title: run.title,
    blocks: [text(writeAnswer(run).join(" ")), ...findings, ...buildCoverage(run), ...method],
  };
}
