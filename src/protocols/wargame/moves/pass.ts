import type { Passed } from "../rules/events.js";
import { addressTeam, type Mover, type WargameMoveDefinition } from "./move.js";

/** Sends no message this round. */
export const passMove = {
  isLegal: () => true,
  apply: (_move, mover) => [skipTurn(mover, "message")],
  describe: () => "sent no message.",
} satisfies WargameMoveDefinition<{ readonly kind: "pass" }>;

export function skipTurn(mover: Mover, turn: Passed["turn"]): Passed {
  return { type: "passed", ...addressTeam(mover), turn };
}
