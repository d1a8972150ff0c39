import type { Term, Topic } from "../../../mind/topic.js";
import type { Exchange, Package } from "./move.js";

/** A trade as its proposer put it. */
export interface Trade extends Exchange {
  readonly actor: string;
  readonly answer?: "accept" | "decline";
}

export interface TopicRound {
  /** Null in a round on whole packages. */
  readonly topic: string | null;
  readonly round: number;
  /** The most speeches that it may have. */
  readonly turns: number;
  /** Whether it has a secret ballot or, on a draft, a straw vote. */
  readonly vote: boolean;
  readonly speakers: string[];
  /** Somebody changed position. */
  moved: boolean;
  objected: boolean;
  /** Somebody made a point. */
  fresh: boolean;
}

/** The part of the room that moves read and change. All of it is public. */
export interface Talks {
  readonly setting: {
    readonly seats: readonly { readonly name: string; readonly votes?: number }[];
    readonly chair: { readonly absent?: true };
    readonly agenda?: string;
  };
  /** The setting's topics, with the options that actors have added. */
  topics: readonly Topic[];
  /** The option that each actor last backed aloud on each topic. */
  readonly said: Map<string, Package>;
  round: TopicRound;
  /** Every accepted trade, and the latest of the others. */
  trades: Trade[];
  draft: Package | null;
  /** Speeches, turns in caucus, secret ballots and straw votes so far. */
  turns: number;
}

/** What a turn is about: the topic in hand, a trade that awaits the speaker's answer, or a whole package. */
export type Stage = "topic" | "trade" | "draft";

export function getStage(talks: Talks): Stage {
  return openTrade(talks) ? "trade" : talks.round.topic === null ? "draft" : "topic";
}

export function answerTrade(talks: Talks, answer: "accept" | "decline"): void {
  const open = openTrade(talks);
  talks.trades = talks.trades.map((trade) => (trade === open ? { ...trade, answer } : trade));
}

export function takePosition(talks: Talks, actor: string, { topic, option }: Term): void {
  if (saidBy(talks, actor, topic) === option) return;
  talks.said.set(actor, { ...talks.said.get(actor), [topic]: option });
  talks.round.moved = true;
}

export function saidBy(talks: Talks, actor: string, topic: string): string | undefined {
  return talks.said.get(actor)?.[topic];
}

/** The trade that is waiting for its answer. */
export function openTrade(talks: Talks): Trade | undefined {
  const last = talks.trades.at(-1);
  return last?.answer === undefined ? last : undefined;
}

/** The accepted trade that binds an actor on a topic. */
export function findPledge(talks: Talks, actor: string, topic: string): Trade | undefined {
  return talks.trades.find(
    (trade) =>
      trade.answer === "accept" &&
      (trade.actor === actor || trade.target === actor) &&
      (trade.give.topic === topic || trade.get.topic === topic),
  );
}

/** Where no topic has a debate of its own, a new option may be raised among the packages. */
export function mayInvent({ setting, draft }: Talks): boolean {
  return setting.agenda === "together" && draft !== null;
}
