import type { Order } from "../rules/events.js";
import { describeOrder } from "../rules/words.js";
import type { WargameMoveDefinition } from "./move.js";

/** Leaves one order out of a ballot that is made an action at a time. Only the finished ballot is cast. */
export const omitMove = {
  isLegal: (_move, { teamRound }) => teamRound.menu.ask === "any",
  apply: () => [],
  describe: ({ order }) => `voted against: ${describeOrder(order)}.`,
} satisfies WargameMoveDefinition<{ readonly kind: "omit"; readonly order: Order }>;
