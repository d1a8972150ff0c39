import { type Boards, EMPTY_BOARD } from "../../core/board.js";
import type { DeliberationState } from "./rules/state.js";
import { CHALLENGER, SYNTHESISER } from "./scenario.js";

export const deliberationBoards: Boards<DeliberationState> = {
  board: ({ scenario, roles, synthesis }) => ({
    ...EMPTY_BOARD,
    situation: scenario?.question ?? "",
    seats: [
      { name: SYNTHESISER, stance: "", presides: true },
      ...[...roles, CHALLENGER].map((name) => ({ name, stance: "" })),
    ],
    ending: synthesis?.recommendation || null,
    labels: { ending: "Recommendation" },
  }),
};
