import { CHALLENGER, SYNTHESISER } from "../../protocols/deliberation/schema.js";
import type { DeliberationState } from "../../protocols/deliberation/state.js";
import { type Boards, EMPTY_BOARD } from "../board.js";
import { conferenceBoards } from "../conference/board.js";
import { swarmBoards } from "../swarm/board.js";
import { wargameBoards } from "../wargame/board.js";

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
