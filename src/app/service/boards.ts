import { type Boards, EMPTY_BOARD } from "../../core/board.js";
import { conferenceBoards } from "../../protocols/conference/view.js";
import type { DeliberationState } from "../../protocols/deliberation/rules/state.js";
import { CHALLENGER, SYNTHESISER } from "../../protocols/deliberation/scenario/schema.js";
import { swarmBoards } from "../../protocols/swarm/view.js";
import { wargameBoards } from "../../protocols/wargame/view.js";

const deliberationBoards: Boards<DeliberationState> = {
  board: ({ scenario, roles }) => ({
    ...EMPTY_BOARD,
    situation: scenario?.question ?? "",
    seats: [
      { name: SYNTHESISER, stance: "", presides: true },
      ...[...roles, CHALLENGER].map((name) => ({ name, stance: "" })),
    ],
  }),
};

const BOARDS = new Map<string, Boards>([
  ["conference", conferenceBoards],
  ["wargame", wargameBoards],
  ["deliberation", deliberationBoards],
  ["swarm", swarmBoards],
]);

/** A protocol without a board of its own is shown by its lines alone. */
export function getBoards(protocol: string): Boards {
  return BOARDS.get(protocol) ?? { board: () => EMPTY_BOARD };
}
