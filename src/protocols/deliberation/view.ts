import { type Board, type Boards, EMPTY_BOARD, type Papers, paper } from "../../core/board.js";
import type { Objection, StartingPosition } from "./rules/events.js";
import type { DeliberationState } from "./rules/state.js";
import { CHALLENGER, SYNTHESISER } from "./scenario.js";

export const deliberationBoards: Boards<DeliberationState> = { board, papers };

const STARTS: Readonly<Record<StartingPosition, string>> = {
  for: "In favour",
  against: "Against",
  alternative: "For something else instead",
  conditional: "In favour, but only on conditions",
};

function board({ scenario, question, roles, synthesis }: DeliberationState): Board {
  return {
    ...EMPTY_BOARD,
    situation: scenario?.question ?? question,
    seats: [
      { name: SYNTHESISER, stance: "", presides: true },
      ...[...roles, CHALLENGER].map((name) => ({ name, stance: "" })),
    ],
    ending: synthesis?.recommendation || null,
    labels: { ending: "Recommendation" },
  };
}

function describeFinding({ text, quotation, fix }: Pick<Objection, "text" | "quotation" | "fix">): string {
  return [text, quotation && `“${quotation.text}” (${quotation.place})`, fix && `Proposed fix: ${fix}`]
    .filter(Boolean)
    .join(" ");
}

function papers(view: DeliberationState, actor: string): Papers {
  const { briefs, answers, documents, reviews, comparison, gathered, synthesis } = view;
  const brief = briefs.get(actor);
  // A role that the author named has no side until it has answered.
  const hasSide = brief && (!brief.own || answers.has(actor));
  return [
    ...paper("Looks at", [brief?.focus]),
    ...paper("Side", [hasSide ? STARTS[brief.start] : undefined]),
    ...paper(
      "Documents",
      documents.map(({ name }) => name),
    ),
    ...paper("Found in the documents", (reviews.get(actor) ?? comparison)?.findings.map(describeFinding)),
    ...paper("The perspectives, given without names", gathered?.perspectives),
    ...paper("The objections to the documents", gathered?.objections.map(describeFinding)),
    ...paper(
      "The responses",
      synthesis?.responses.map(({ sentence }) => sentence),
    ),
    ...paper("What would reverse it", [synthesis?.reversal]),
  ];
}
