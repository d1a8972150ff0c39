import { escapeMarkdown, escapeMarkdownLines } from "../../../report/markdown.js";
import type { Start } from "../rules/events.js";
import type { DeliberationOutcome, LedgerEntry, Perspective } from "../rules/outcome.js";
import { CHALLENGER } from "../scenario/schema.js";

/** How the memo was made. */
export interface Method {
  readonly title: string;
  readonly models: readonly string[];
  readonly seed: number;
  /** A small model wrote a part, so code set its sides and the openings of its sentences. */
  readonly guided: boolean;
  readonly unfinished?: boolean;
}

const STARTS: Record<Start, string> = {
  for: "started in favour",
  against: "started against",
  alternative: "started from an alternative",
  conditional: "started from a condition",
};

/** A deliberation has no other side, and so no public view: all of it is the user's own. */
const NOTICE =
  "Private: this is your own side's thinking, and may quote your documents. Share it only with those who may read them.";

const STATUSES = { open: "Open", accepted: "Accepted", answered: "Answered" };

/** The memo, as Markdown that also reads well in a terminal. */
export function writeMemo(outcome: DeliberationOutcome, method: Method): string {
  const { question, proposal, recommendation, reversal, problems } = outcome;
  if (method.unfinished) return writeDraft(outcome, method);
  const inTitle = method.title === question.replace(/\s+/g, " ");
  const blocks = [
    `# ${!inTitle && method.title.endsWith("…") ? "Decision memo" : escapeMarkdown(method.title)}`,
    NOTICE,
    ...(inTitle ? [] : escapeMarkdownLines(question)),
    ...(proposal ? [`The answer put to the test: ${escapeMarkdown(proposal)}`] : []),
    "## Recommendation",
    ...escapeMarkdownLines(recommendation || "None: the model gave nothing usable. Try another model or seed."),
    ...(outcome.close ? ["A close call: the model was nearly as ready to give the opposite answer."] : []),
    ...(problems.length > 0
      ? ["## What went wrong", problems.map((each) => `- ${escapeMarkdown(each)}`).join("\n")]
      : []),
    ...ledger(outcome),
    "## Minority view",
    ...minority(outcome),
    "## What would reverse the recommendation",
    escapeMarkdown(reversal || "The synthesis named nothing."),
    "---",
    footnote(outcome, method),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function writeDraft(outcome: DeliberationOutcome, { title }: Method): string {
  const given = outcome.perspectives.filter(({ text }) => text !== "");
  const blocks = [
    `# ${escapeMarkdown(title)}`,
    NOTICE,
    "This run has not finished, so it has no checked recommendation yet.",
    ...(given.length > 0 ? ["## Perspectives so far", views(given)] : []),
    ...(outcome.ledger.length > 0 ? ledger(outcome) : []),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function ledger({ ledger: entries, unranked }: DeliberationOutcome): string[] {
  if (entries.length === 0) return ["## Objections", "None was raised, so the recommendation is untested."];
  const counts = Object.keys(STATUSES).flatMap((status) => {
    const count = entries.filter((entry) => entry.status === status).length;
    return count > 0 ? [`${count} ${status}`] : [];
  });
  return [
    `## Objections: ${counts.join(", ")}`,
    ...entries.map(writeEntry),
    ...(unranked > 0 ? [`The run's log has ${unranked} more that the roles ranked lower.`] : []),
  ];
}

function writeEntry({ number, status, text, raisedBy, quotation, fix, response }: LedgerEntry): string {
  const by = raisedBy.map(({ role, rank }) => (role === CHALLENGER ? `challenge ${rank}` : `${role}, rank ${rank}`));
  const label = status === "open" ? "Response, which does not settle it" : "Response";
  const details = [
    quotation && `“${quotation.text}” (${quotation.place})`,
    fix && `Proposed fix: ${fix}`,
    response ? `${label}: ${response}` : "The synthesis did not answer this.",
  ];
  const indent = " ".repeat(`${number}. `.length);
  return [
    `${number}. **${STATUSES[status]}.** ${escapeMarkdown(`${text} (${by.join("; ")})`)}`,
    ...details.flatMap((detail) => (detail ? [`${indent}- ${escapeMarkdown(detail)}`] : [])),
  ].join("\n");
}

/** When the clerk finds no dissent it may be wrong. After a no the dissenter started in favour, so all are shown. */
function minority({ perspectives, recommendation }: DeliberationOutcome): string[] {
  const given = perspectives.filter(({ text }) => text !== "");
  const dissent = given.filter(({ dissents }) => dissents);
  if (given.length === 0) return ["No perspective was usable."];
  if (recommendation === "") return ["With no recommendation, every perspective stands.", views(given)];
  if (dissent.length > 0) {
    return [`The recommendation departs from ${dissent.length} of the ${given.length} perspectives.`, views(dissent)];
  }
  return [
    "No perspective was read as dissenting. That may be the model's habit of agreeing, so here are all of them.",
    views(given),
  ];
}

function views(perspectives: readonly Perspective[]): string {
  return perspectives
    .map(({ role, start, text }) => `- **${escapeMarkdown(role)}** (${STARTS[start]}): ${escapeMarkdown(text)}`)
    .join("\n");
}

function footnote({ perspectives, challenges }: DeliberationOutcome, { models, seed, guided }: Method): string {
  const roles = perspectives.map(({ role }) => role).join(", ");
  const rounds = challenges.length === 1 ? "1 challenge" : `${challenges.length} challenges`;
  const caution = guided
    ? "A small model argues the side that it is dealt and often errs: read this as a list of things to check."
    : "Starting positions were dealt out, so the split is not a vote. Check the facts before you act.";
  return escapeMarkdown(`Simulated by ${models.join(", ")} with seed ${seed}: ${roles}; ${rounds}. ${caution}`);
}
