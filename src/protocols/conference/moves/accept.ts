import { crossesRedLine } from "../../../mind/mandate.js";
import type { MoveDefinition } from "./definition.js";
import type { Exchange } from "./move.js";
import { readOpenTrade } from "./read.js";
import { answerTrade, takePosition } from "./talks.js";

/** Accepts the target's trade, which moves both of them to its two terms. */
export interface AcceptMove extends Exchange {
  readonly kind: "accept";
}

export const accept: MoveDefinition<AcceptMove> = {
  schema: {},
  stages: { trade: { prompt: "accept: agree to the trade that you have just been offered", menu: ["Say yes or no."] } },
  read({ kind }, { talks }) {
    const terms = readOpenTrade(talks);
    return kind === "accept" && terms ? { kind, ...terms } : undefined;
  },
  breaksMandate: (actor, { give, get }) => crossesRedLine(actor, give) || crossesRedLine(actor, get),
  apply(talks, actor, { target, give, get }) {
    answerTrade(talks, "accept");
    for (const party of [actor, target]) for (const term of [give, get]) takePosition(talks, party, term);
  },
  temper: "yield",
  noun: "acceptance",
  say: ({ target, give, get }, name) =>
    `Agreed, ${target}. I will back ${name(give)}, as long as you back ${name(get)}.`,
  recount: ({ target, give, get }, name) => `agreed to back ${name(give)}, as ${target} will back ${name(get)}`,
  caption: ({ target }) => `accepts the trade from ${target}`,
};
