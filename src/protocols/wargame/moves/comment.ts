import { addressTeam, type WargameMoveDefinition } from "./move.js";
import { skipTurn } from "./pass.js";

/** Speaks in the team without taking a side, as in answering a question. With no words, the turn goes unused. */
export const commentMove = {
  isLegal: () => true,
  apply: (move, mover, speech) => [
    speech ? { type: "spoke", ...addressTeam(mover), move, ...speech } : skipTurn(mover, "talk"),
  ],
  describe: () => "took no side.",
} satisfies WargameMoveDefinition<{ readonly kind: "comment" }>;
