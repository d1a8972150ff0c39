import { describeUnread } from "../../../core/document.js";
import { sum } from "../../../core/groups.js";
import { nearlyRepeats } from "../../../mind/text.js";
import { CHALLENGER } from "../scenario.js";
import type { Finding, Objection, StartingPosition } from "./events.js";
import { listRaised, OBJECTIONS_A_ROLE, removeSignature } from "./rulings.js";
import { type DeliberationState, groupObjections } from "./state.js";

export interface Perspective {
  readonly role: string;
  readonly start: StartingPosition;
  /** It argued its own side, and `start` is the side that it says it is on. */
  readonly own?: true;
  readonly text: string;
  /** The recommendation does not follow it. */
  readonly dissents: boolean;
}

export interface LedgerEntry extends Objection {
  /** `rank` is the objection's place among that role's own, or the challenger's round. */
  readonly raisedBy: readonly { readonly role: string; readonly rank: number }[];
  /** The objections that were merged into this one, since they make the same point. */
  readonly merged?: readonly Finding[];
  readonly status: "answered" | "accepted" | "open";
  /** What the synthesis said to it, even if that left it open; null if it said nothing. */
  readonly response: string | null;
}

/** A text is empty where the model gave nothing usable, and `problems` then says so. */
export interface DeliberationOutcome {
  readonly question: string;
  /** The names of the documents that were read. Absent from a run that 0.1.0 stored. */
  readonly documents?: readonly string[];
  /** The answer that the roles started for and against, when the question is not one of yes or no. */
  readonly proposal: string | null;
  readonly perspectives: readonly Perspective[];
  readonly challenges: readonly { readonly round: number; readonly text: string; readonly repeats: boolean }[];
  /** The recommendation, followed by its response to each objection. */
  readonly synthesis: string;
  readonly recommendation: string;
  /** A guided model was nearly as ready to give the opposite answer. */
  readonly close: boolean;
  readonly ledger: readonly LedgerEntry[];
  /** The ledger has the gravest first. */
  readonly sorted?: true;
  /** One model wrote it all in one reply, and no clerk checked it. */
  readonly onePass?: true;
  /** What would reverse the recommendation. */
  readonly reversal: string;
  /** How many objections to the documents fell outside their role's first three. The log has them. */
  readonly unranked: number;
  readonly problems: readonly string[];
}

export function buildOutcome(state: DeliberationState): DeliberationOutcome {
  const { recommendation = "", responses = [], reversal = "", lean = 1 } = state.synthesis ?? {};
  const perspectives = listPerspectives(state);
  return {
    question: state.question,
    documents: state.documents.map(({ name }) => name),
    proposal: state.proposal ?? null,
    perspectives,
    challenges: state.challenges.map(({ round, text, repeats }) => ({ round, text, repeats })),
    synthesis: [recommendation, ...responses.map(({ sentence }) => sentence)].join("\n\n"),
    recommendation,
    close: lean > 1 / 3 && lean < 2 / 3,
    ledger: listLedger(state),
    ...(state.sorted && { sorted: true as const }),
    ...(state.onePass && { onePass: true as const }),
    reversal,
    unranked: sum([...state.reviews.values()].map(({ findings }) => findings.slice(OBJECTIONS_A_ROLE).length)),
    problems: [...listDocumentProblems(state), ...listEchoes(perspectives), ...state.problems],
  };
}

function listPerspectives({ answers, briefs, gathered, audit, onePass }: DeliberationState): Perspective[] {
  const followed = new Set(audit?.followed.map((index) => gathered?.perspectives[index]));
  return [...answers].map(([role, text]) => ({
    role,
    start: briefs.get(role)?.start ?? "for",
    ...(briefs.get(role)?.own && { own: true as const }),
    text,
    dissents: !onePass && text !== "" && !followed.has(removeSignature(text, role)),
  }));
}

/** Built from the objections, not from the synthesis, so that one that was skipped is still there. */
function listLedger(state: DeliberationState): LedgerEntry[] {
  const raisers = [
    ...listRaised(state).map(({ by }) => by),
    ...state.challenges.filter(({ text }) => text !== "").map(({ round }) => [{ role: CHALLENGER, rank: round }]),
  ];
  return groupObjections(state).flatMap((group, index) => {
    const [first, ...merged] = group.map(({ number: _, ...finding }) => finding);
    if (!first) return [];
    const number = index + 1;
    const raisedBy = group.flatMap((objection) => raisers[objection.number - 1] ?? []);
    const response = state.synthesis?.responses.find((each) => each.objection === number);
    const status = response && state.audit?.addressed.includes(number) ? response.stance : "open";
    return {
      number,
      ...first,
      ...(merged.length > 0 && { merged }),
      raisedBy,
      status,
      response: response?.sentence ?? null,
    };
  });
}

function listDocumentProblems({ documents, comparison, reviews }: DeliberationState): string[] {
  const refused = sum([comparison, ...reviews.values()].map((reading) => reading?.refused.length ?? 0));
  const count = refused === 1 ? "1 quotation was" : `${refused} quotations were`;
  return [...describeUnread(documents), ...(refused > 0 ? [`${count} refused, as not in the documents.`] : [])];
}

function listEchoes(perspectives: readonly Perspective[]): string[] {
  return perspectives.flatMap(({ role, text }, index) => {
    const twin = perspectives.slice(0, index).find((other) => nearlyRepeats(text, other.text));
    return twin ? [`${role} said nearly the same as ${twin.role}, so they count as one perspective.`] : [];
  });
}
