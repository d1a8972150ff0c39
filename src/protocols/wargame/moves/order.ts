import { splitWords } from "../../../mind/text.js";
import type { Order } from "../rules/events.js";
import { areCompatible } from "../rules/menu.js";
import { describeOrders } from "../rules/words.js";
import { isRedLine } from "../scenario/schema.js";
import { addressSelf, type Mover, type WargameMoveDefinition } from "./move.js";

/** Casts a sealed ballot for a set of orders. The team's rule then turns its members' ballots into its orders. */
export const orderMove = {
  isLegal: ({ orders }, { mind, teamRound }) =>
    areCompatible(teamRound.menu, orders) && !orders.some(({ action }) => isRedLine(mind.actor, action)),
  apply: ({ orders }, mover) => [{ type: "balloted", ...addressSelf(mover), orders }],
  describe: ({ orders }) => `voted for: ${describeOrders(orders)}.`,
} satisfies WargameMoveDefinition<{ readonly kind: "order"; readonly orders: readonly Order[] }>;

/** An order in the actor's own words, on which the umpire must rule. */
export function buildUnlistedOrder({ teamRound }: Mover, text: string, target: string | undefined): Order {
  const action = `unlisted ${teamRound.attempt.number}: ${splitWords(text).join(" ")}`;
  return { action, text, unlisted: true, ...(target === undefined ? {} : { target }) };
}
