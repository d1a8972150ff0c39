import { crossesRedLine } from "../../../mind/mandate.js";
import type { Term } from "../../../mind/topic.js";
import { type MoveDefinition, textField } from "./definition.js";
import type { Exchange } from "./move.js";
import { findTarget, findTerm } from "./read.js";
import { findPledge, openTrade } from "./talks.js";

const REFUSED_TRADES_KEPT = 30;

const fields = { target: textField, give: textField, get: textField };

/** Offers the target an exchange across two topics, which the target must answer next. */
export interface TradeMove extends Exchange {
  readonly kind: "trade";
}

export const trade: MoveDefinition<TradeMove, typeof fields> = {
  schema: fields,
  stages: {
    topic: {
      prompt:
        "trade: while topics are debated, offer to back `give` on one if `target` backs `get` on another, each as topic:option",
      menu: ["To trade: I will back OPTION if you back OPTION ON ANOTHER TOPIC."],
    },
  },
  read(written, speaker) {
    if (written.kind !== "trade") return undefined;
    const target = findTarget(written.target, speaker);
    const [give, get] = [findTerm(speaker.talks, written.give), findTerm(speaker.talks, written.get)];
    return target && give && get ? { kind: "trade", target, give, get } : undefined;
  },
  forbid(talks, actor, { target, give, get }) {
    const { speakers, turns, spare } = talks.round;
    if (openTrade(talks)) return "One trade at a time.";
    if (speakers.length + 2 > turns + spare) return "This round has no turn left for the answer.";
    if (target === actor) return "A trade needs another actor.";
    if (give.topic === get.topic) return "A trade needs two different topics.";
    const breaksPledge = (party: string, { topic, option }: Term): boolean => {
      const pledge = findPledge(talks, party, topic);
      return (
        pledge !== undefined &&
        ![pledge.give, pledge.get].some((term) => term.topic === topic && term.option === option)
      );
    };
    const bound = [actor, target].find((party) => [give, get].some((term) => breaksPledge(party, term)));
    return bound && `${bound} has already agreed to back another option on one of these topics.`;
  },
  breaksMandate: (actor, { give, get }) => crossesRedLine(actor, give) || crossesRedLine(actor, get),
  listUrged: ({ get }) => [get],
  apply(talks, actor, { target, give, get }) {
    const stale = talks.trades.filter(({ answer }) => answer !== "accept").slice(0, -REFUSED_TRADES_KEPT);
    talks.trades = [...talks.trades.filter((each) => !stale.includes(each)), { actor, target, give, get }];
  },
  temper: "gamble",
  noun: "trade offer",
  say: ({ target, give, get }, name) => `${target}, I will back ${name(give)} if you back ${name(get)}.`,
  recount: ({ target, give, get }, name) => `offered to back ${name(give)} if ${target} backs ${name(get)}`,
  caption: ({ target }) => `offers ${target} a trade`,
};
