import { splitWords } from "../../../mind/text.js";
import type { Term, Topic } from "../../../mind/topic.js";
import type { Exchange, Package, Rider } from "./move.js";
import type { Total } from "./totals.js";

/** A trade as its proposer put it. */
export interface Trade extends Exchange {
  readonly actor: string;
  readonly answer?: "accept" | "decline" | "withdrawn";
}

export interface TopicRound {
  /** Null in a round on whole packages. */
  readonly topic: string | null;
  readonly round: number;
  /** The speeches that are planned, and how many more may go to answering questions and trades. */
  readonly turns: number;
  readonly spare: number;
  /** Those whom the chair has called on and who have yet to speak. */
  calls: readonly string[];
  /** Whether it has a secret ballot or, on a draft, a straw vote. */
  readonly vote: boolean;
  readonly speakers: string[];
  /** Somebody changed position. */
  moved: boolean;
  objected: boolean;
  /** Somebody made a point. */
  fresh: boolean;
  /** The turns of its secret ballot have been counted. */
  ballotCounted: boolean;
}

/** The part of the room that moves read and change. All of it is public. */
export interface Talks {
  readonly setting: {
    readonly seats: readonly { readonly name: string; readonly votes?: number }[];
    readonly chair: { readonly name: string; readonly absent?: true };
    readonly turns?: number;
    readonly totals?: Readonly<Record<string, Total>>;
  };
  /** The setting's topics, with the options that actors have added. */
  topics: readonly Topic[];
  /** The option that each actor last backed aloud on each topic. */
  readonly said: Map<string, Package>;
  round: TopicRound;
  /** Every accepted trade, and the latest of the others. */
  trades: Trade[];
  draft: Package | null;
  /** Every rider that has been proposed, and the ids of those that the draft carries. */
  riders: readonly Rider[];
  attached: readonly string[];
  /** The questions whose target has not spoken since. */
  questions: readonly { readonly actor: string; readonly target: string; readonly words: string }[];
  /** The private talk that is due or under way: who speaks in it, in order, and how many of them have. */
  aside: { readonly speakers: readonly string[]; readonly spoken: number } | null;
  /** How many private talks there have been. */
  asides: number;
  /** Who has walked out. */
  departed: readonly string[];
  /** Speeches, turns in caucus, secret ballots and straw votes so far. */
  turns: number;
}

/** What a turn is about: the topic in hand, a trade that awaits the speaker's answer, or a whole package. */
export type Stage = "topic" | "trade" | "draft";

export function getStage(talks: Talks, actor?: string): Stage {
  const trade = openTrade(talks);
  // Its proposer may go on with its turn, and can never answer for the other side.
  return trade && trade.actor !== actor ? "trade" : talks.round.topic === null ? "draft" : "topic";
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

export function createRiderId(riders: readonly Rider[]): string {
  return `R${riders.length + 1}`;
}

/** Each is in every later prompt about the draft, so their number is bounded. */
const MOST_RIDERS = 40;

/** The standing rider that has these words. */
export function findTwinRider(riders: readonly Rider[], words: string): Rider | undefined {
  const wording = splitWords(words).join(" ");
  return riders.find((rider) => !rider.withdrawn && splitWords(rider.words).join(" ") === wording);
}

export function explainRiderLimit(riders: readonly Rider[], words: string): string | undefined {
  const twin = findTwinRider(riders, words);
  if (twin) return `That is already rider ${twin.id}.`;
  return riders.length >= MOST_RIDERS ? `A meeting has at most ${MOST_RIDERS} riders.` : undefined;
}

/** A meeting may have so many private talks, and one more for every so many turns, which is more than one takes. */
const ASIDES = { first: 3, turnsForAnother: 15 };

/** Why there can be no private talk of this many turns now. */
export function explainAsideLimit({ aside, asides, round, setting, turns }: Talks, length: number): string | undefined {
  if (aside) return "One private talk at a time.";
  if (asides >= ASIDES.first + Math.floor(turns / ASIDES.turnsForAnother)) {
    return "There have been as many private talks as the time allows.";
  }
  const reserved = round.turns + round.spare + setting.seats.length;
  return turns + reserved + length > (setting.turns ?? Number.POSITIVE_INFINITY)
    ? "There are too few turns left for a private talk."
    : undefined;
}
