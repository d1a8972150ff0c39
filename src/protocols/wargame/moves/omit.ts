import type { Order } from "../rules/events.js";
import { orderWords } from "../rules/words.js";
import type { MoveDefinition } from "./move.js";

/** Leaves one order out of a ballot that is made an action at a time. Only the finished ballot is cast. */
export const omitMove = {
  isLegal: (_move, { sitting }) => sitting.menu.ask === "any",
  apply: () => [],
  describe: ({ order }) => `voted against: ${orderWords(order)}.`,
} satisfies MoveDefinition<{ readonly kind: "omit"; readonly order: Order }>;
