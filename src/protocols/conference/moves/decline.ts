import type { Point } from "../../../mind/topic.js";
import type { MoveDefinition } from "./definition.js";
import type { Exchange } from "./move.js";
import { buildPoint, readOpenTrade } from "./read.js";
import { answerTrade } from "./talks.js";

/** Refuses the target's trade. */
export interface DeclineMove extends Exchange {
  readonly kind: "decline";
  readonly point?: Point;
  /** Its model gave no usable answer, so whether the actor would agree is unknown. */
  readonly unanswered?: true;
}

export const decline: MoveDefinition<DeclineMove> = {
  schema: {},
  stages: { trade: { prompt: "decline: refuse that trade" } },
  read({ kind, point }, speaker) {
    const terms = readOpenTrade(speaker.talks);
    if (kind !== "decline" || !terms) return undefined;
    return { kind, ...terms, ...buildPoint(point, speaker, terms.give, "against") };
  },
  apply(talks, _, { unanswered }) {
    talks.round.objected ||= !unanswered;
    answerTrade(talks, "decline");
  },
  temper: "steady",
  noun: "refusal",
  say: ({ target, give, get, unanswered }, name) =>
    unanswered
      ? `I have no answer to your offer, ${target}.`
      : `No, ${target}. I will not back ${name(give)}, even in exchange for ${name(get)}.`,
  recount: ({ target, give, get, unanswered }, name) =>
    unanswered ? `gave no answer to ${target}'s trade` : `refused to back ${name(give)} in exchange for ${name(get)}`,
  caption: ({ target, unanswered }) => `${unanswered ? "gives no answer to" : "declines"} the trade from ${target}`,
};
