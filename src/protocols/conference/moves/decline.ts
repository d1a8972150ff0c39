import type { Point } from "../../../mind/topic.js";
import type { MoveDefinition } from "./definition.js";
import type { Exchange } from "./move.js";
import { buildPoint, readOpenTrade } from "./read.js";
import { answerTrade } from "./talks.js";

/** Refuses the target's trade. */
export interface DeclineMove extends Exchange {
  readonly kind: "decline";
  readonly point?: Point;
}

export const decline: MoveDefinition<DeclineMove> = {
  schema: {},
  stages: { trade: { prompt: "decline" } },
  read({ kind, point }, speaker) {
    const terms = readOpenTrade(speaker.talks);
    if (kind !== "decline" || !terms) return undefined;
    return { kind, ...terms, ...buildPoint(point, speaker, terms.give, "against") };
  },
  apply(talks) {
    talks.round.objected = true;
    answerTrade(talks, "decline");
  },
  temper: "steady",
  noun: "refusal",
  say: ({ target, give, get }, name) =>
    `No, ${target}. I will not back ${name(give)}, even in exchange for ${name(get)}.`,
  recount: ({ give, get }, name) => `refused to back ${name(give)} in exchange for ${name(get)}`,
  caption: ({ target }) => `declines the trade from ${target}`,
};
