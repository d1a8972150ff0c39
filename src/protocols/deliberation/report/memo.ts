import {
  aside,
  type Block,
  bullets,
  type ListItem,
  mainHeading,
  type PlainReport,
  present,
  text,
} from "../../../report/blocks.js";
import { renderMarkdown } from "../../../report/markdown.js";
import { count, countKinds } from "../../../report/prose.js";
import type { StartingPosition } from "../rules/events.js";
import type { DeliberationOutcome, LedgerEntry, Perspective } from "../rules/outcome.js";
import { CHALLENGER } from "../scenario.js";

/** How the memo was made. */
export interface Method {
  readonly title: string;
  readonly models: readonly string[];
  readonly seed: number;
  /** A small model wrote a part, and code gave it the openings of its sentences. */
  readonly guided: boolean;
  readonly unfinished?: boolean;
}

const STARTS: Record<StartingPosition, string> = {
  for: "started in favour",
  against: "started against",
  alternative: "started from an alternative",
  conditional: "started from a condition",
};

/** A deliberation has no other side, so it has no shareable version. */
const NOTICE =
  "Private: this is your own side's thinking, and may quote your documents. Share it only with those who may read them.";

const STATUSES = { open: "Open", accepted: "Accepted", answered: "Answered" };

/** The memo, as Markdown that also reads well in a terminal. */
export function writeMemo(outcome: DeliberationOutcome, method: Method): string {
  return renderMarkdown((method.unfinished ? buildDraft : buildMemo)(outcome, method));
}

function buildMemo(outcome: DeliberationOutcome, method: Method): PlainReport {
  const { question, proposal, recommendation, reversal, problems } = outcome;
  const inTitle = method.title === question.replace(/\s+/g, " ");
  return {
    title: !inTitle && method.title.endsWith("…") ? "Decision memo" : method.title,
    blocks: present(
      text(NOTICE),
      ...(inTitle ? [] : splitParagraphs(question)),
      proposal ? text(`The answer put to the test: ${proposal}`) : null,
      mainHeading("Recommendation"),
      ...splitParagraphs(recommendation || "None: the model gave nothing usable. Try another model or seed."),
      outcome.close && text("A close call: the model was nearly as ready to give the opposite answer."),
      problems.length > 0 && mainHeading("What went wrong"),
      bullets(problems),
      ...describeLedger(outcome),
      mainHeading("Minority view"),
      ...describeMinority(outcome),
      mainHeading("What would reverse the recommendation"),
      text(reversal || "The synthesis named nothing."),
      mainHeading("Method"),
      aside(describeMethod(outcome, method)),
    ),
  };
}

function buildDraft(outcome: DeliberationOutcome, { title }: Method): PlainReport {
  const given = outcome.perspectives.filter(({ text }) => text !== "");
  const blocks = [
    text(NOTICE),
    text("This run has not finished, so it has no checked recommendation yet."),
    ...(given.length > 0 ? [mainHeading("Perspectives so far"), listViews(given)] : []),
    ...(outcome.ledger.length > 0 ? describeLedger(outcome) : []),
  ];
  return { title, blocks };
}

function splitParagraphs(words: string): Block[] {
  return words.split(/[\n\r\v\f\u0085\u2028\u2029]+/u).map(text);
}

function describeLedger({ ledger, unranked }: DeliberationOutcome): Block[] {
  if (ledger.length === 0)
    return [mainHeading("Objections"), text("None was raised, so the recommendation is untested.")];
  const statuses = ledger.map(({ status }) => status);
  const counts = countKinds(Object.keys(STATUSES), statuses);
  return present(
    mainHeading(`Objections: ${counts.join(", ")}`),
    { kind: "list", numbered: true, items: ledger.map(describeEntry) },
    unranked > 0 && text(`The run's log has ${unranked} more that the roles ranked lower.`),
  );
}

function describeEntry({ status, text, raisedBy, quotation, fix, response }: LedgerEntry): ListItem {
  const by = raisedBy.map(({ role, rank }) => (role === CHALLENGER ? `challenge ${rank}` : `${role}, rank ${rank}`));
  const label = status === "open" ? "Response, which does not settle it" : "Response";
  const details = [
    quotation && `“${quotation.text}” (${quotation.place})`,
    fix && `Proposed fix: ${fix}`,
    response ? `${label}: ${response}` : "The synthesis did not answer this.",
  ];
  return {
    text: [{ strong: `${STATUSES[status]}.` }, ` ${text} (${by.join("; ")})`],
    blocks: [bullets(details.flatMap((detail) => detail || []))],
  };
}

/** The clerk may miss dissent, so if it finds none, every perspective is shown. */
function describeMinority({ perspectives, recommendation }: DeliberationOutcome): Block[] {
  const given = perspectives.filter(({ text }) => text !== "");
  const dissent = given.filter(({ dissents }) => dissents);
  if (given.length === 0) return [text("No perspective was usable.")];
  if (recommendation === "") return [text("With no recommendation, every perspective stands."), listViews(given)];
  const introduction =
    dissent.length > 0
      ? `The recommendation departs from ${dissent.length} of the ${given.length} perspectives.`
      : "No perspective was read as dissenting. That may be the model's habit of agreeing, so here are all of them.";
  return [text(introduction), listViews(dissent.length > 0 ? dissent : given)];
}

function listViews(perspectives: readonly Perspective[]): Block {
  return bullets(perspectives.map(({ role, start, text }) => [{ strong: role }, ` (${STARTS[start]}): ${text}`]));
}

function describeMethod({ perspectives, challenges }: DeliberationOutcome, { models, seed, guided }: Method): string {
  const roles = perspectives.map(({ role }) => role).join(", ");
  const rounds = count(challenges.length, "challenge");
  const caution = guided
    ? "A small model argues the side that it is dealt and often errs: read this as a list of things to check."
    : "Starting positions were dealt out, so the split is not a vote. Check the facts before you act.";
  return `Simulated by ${models.join(", ")} with seed ${seed}: ${roles}; ${rounds}. ${caution}`;
}
