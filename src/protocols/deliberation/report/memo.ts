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
import { listQuotations, type StartingPosition } from "../rules/events.js";
import type { DeliberationOutcome, LedgerEntry, Perspective } from "../rules/outcome.js";
import { CHALLENGER } from "../scenario.js";

/** How the memo was made. */
export interface Method {
  readonly title: string;
  readonly models: readonly string[];
  readonly seed: number;
  /** A small model wrote a part. */
  readonly guided: boolean;
  /** In how many portions the clerk read the documents. */
  readonly portions?: number;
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

const ONE_PASS_NOTICE =
  "Answered in one pass: one model wrote every part in one reply. The perspectives are not independent, and no clerk checked the responses, so every objection is open.";

const LEADS = [
  "The finding that matters most",
  "The two findings that matter most",
  "The three findings that matter most",
];

const STATUSES = { open: "Open", accepted: "Accepted", answered: "Answered" };

/** The memo, as Markdown that also reads well in a terminal. */
export function writeMemo(outcome: DeliberationOutcome, method: Method): string {
  return renderMarkdown((method.unfinished ? buildDraft : buildMemo)(outcome, method));
}

function buildMemo(outcome: DeliberationOutcome, method: Method): PlainReport {
  const { question, proposal, recommendation, reversal, problems, documents = [] } = outcome;
  const leading = outcome.sorted ? outcome.ledger.slice(0, LEADS.length) : [];
  const inTitle = method.title === question.replace(/\s+/g, " ");
  return {
    title: !inTitle && method.title.endsWith("…") ? "Decision memo" : method.title,
    blocks: present(
      text(NOTICE),
      outcome.onePass && text(ONE_PASS_NOTICE),
      ...(inTitle ? [] : splitParagraphs(question)),
      documents.length > 0 && text(`Documents read: ${documents.join(", ")}.`),
      proposal ? text(`The answer put to the test: ${proposal}`) : null,
      ...describeLeading(leading),
      mainHeading("Recommendation"),
      ...splitParagraphs(recommendation || "None: the model gave nothing usable. Try another model or seed."),
      outcome.close && text("A close call: the model was nearly as ready to give the opposite answer."),
      problems.length > 0 && mainHeading("What went wrong"),
      bullets(problems),
      ...describeLedger(outcome, leading.length),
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

function describeLeading(entries: readonly LedgerEntry[]): Block[] {
  const heading = LEADS[entries.length - 1];
  return heading
    ? [mainHeading(heading), { kind: "list", numbered: true, items: entries.map((entry) => describeEntry(entry)) }]
    : [];
}

/** The objections after the first `shown`. */
function describeLedger({ ledger, unranked, onePass }: DeliberationOutcome, shown = 0): Block[] {
  if (ledger.length === 0)
    return [mainHeading("Objections"), text("None was raised, so the recommendation is untested.")];
  const rest = ledger.slice(shown);
  const statuses = rest.map(({ status }) => status);
  const counts = countKinds(Object.keys(STATUSES), statuses);
  return present(
    rest.length > 0 && mainHeading(`${shown > 0 ? "Other objections" : "Objections"}: ${counts.join(", ")}`),
    rest.length > 0 && {
      kind: "list",
      numbered: shown === 0,
      items: rest.map((entry) => describeEntry(entry, onePass)),
    },
    unranked > 0 && text(`The run's log has ${count(unranked, "more objection")} that the roles ranked lower.`),
  );
}

function describeEntry(entry: LedgerEntry, onePass = false): ListItem {
  const { status, text, raisedBy, arithmetic, response, merged = [] } = entry;
  const by = new Set(raisedBy.map(({ role, rank }) => (role === CHALLENGER ? `challenge ${rank}` : role)));
  const label = status === "open" && !onePass ? "Response, which does not settle it" : "Response";
  const fix = [entry, ...merged].find((each) => each.fix)?.fix;
  const details = [
    ...new Set([entry, ...merged].flatMap(listQuotations).map(({ text, place }) => `“${text}” (${place})`)),
    arithmetic && "The model chose these figures, and code did the arithmetic.",
    fix && `Proposed fix: ${fix}`,
    response ? `${label}: ${response}` : "The synthesis did not answer this.",
  ];
  return {
    text: [{ strong: `${STATUSES[status]}.` }, ` ${text} (${[...by].join("; ")})`],
    blocks: [bullets(details.flatMap((detail) => detail || []))],
  };
}

/** The clerk may miss dissent, so if it finds none, every perspective is shown. */
function describeMinority({ perspectives, recommendation, onePass }: DeliberationOutcome): Block[] {
  const given = perspectives.filter(({ text }) => text !== "");
  const dissent = given.filter(({ dissents }) => dissents);
  if (given.length === 0) return [text("No perspective was usable.")];
  if (onePass) return [text("Nobody read the perspectives for dissent, so here are all of them."), listViews(given)];
  if (recommendation === "") return [text("With no recommendation, every perspective stands."), listViews(given)];
  const introduction =
    dissent.length > 0
      ? `The recommendation departs from ${dissent.length} of the ${given.length} perspectives.`
      : "No perspective was read as dissenting. That may be the model's habit of agreeing, so here are all of them.";
  return [text(introduction), listViews(dissent.length > 0 ? dissent : given)];
}

function listViews(perspectives: readonly Perspective[]): Block {
  return bullets(
    perspectives.map(({ role, start, own, text }) => [
      { strong: role },
      ` (${own ? "its own side" : STARTS[start]}): ${text}`,
    ]),
  );
}

function describeMethod({ perspectives, challenges, onePass }: DeliberationOutcome, method: Method): string {
  const { models, seed, guided, portions = 0 } = method;
  const roles = perspectives.map(({ role }) => role).join(", ");
  return [
    `Simulated by ${models.join(", ")} with seed ${seed}${onePass ? ", in one pass" : ""}: ${roles || "no roles"}; ${count(challenges.length, "challenge")}.`,
    portions > 1 &&
      `The documents were read in ${portions} portions, with some claims and figures carried between them, so a contradiction may have been missed.`,
    "Each role argued one side, so the split is not a vote. No model has been tested against real people in these roles.",
    guided ? "A small model often errs: read this as a list of things to check." : "Check the facts before you act.",
  ]
    .filter(Boolean)
    .join(" ");
}
