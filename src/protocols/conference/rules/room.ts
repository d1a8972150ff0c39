import type { Logged } from "../../../core/event.js";
import type { Term, Topic } from "../../../mind/topic.js";
import type { ChairMove, Exchange, Move, Package } from "../moves/move.js";
import type { Alliance } from "./alliances.js";
import type { Counted, Held, Polled, Reviewed, RoundBegan, Setting, Spoke } from "./events.js";
import { listVoters } from "./ratification.js";

/** A trade as its proposer put it. */
export interface Trade extends Exchange {
  readonly actor: string;
  readonly answer?: "accept" | "decline";
}

/** What an actor has said of a package, in a straw vote or a speech. */
export interface PackageAnswer extends Pick<Polled, "actor" | "package" | "accepts" | "instead"> {
  /** The round of the talks on packages, and how late it was in them, from 0 to 1. */
  readonly round: number;
  readonly time: number;
}

/** Something said aloud, by an actor or (with no move) the chair. */
export interface HeardRemark {
  readonly actor: string;
  readonly text: string;
  readonly move?: Move;
}

export interface TopicRound extends Pick<RoundBegan, "topic" | "round" | "turns" | "vote"> {
  readonly speakers: string[];
  moved: boolean;
  objected: boolean;
  /** Somebody made a point. */
  fresh: boolean;
}

/** What has happened on the topic in hand. */
export interface Debate {
  /** Turns used before it began. */
  since: number;
  /** Each speaker's latest move. */
  readonly spoken: Map<string, Move>;
  provoked: boolean;
  linked: boolean;
}

/** All that is public, and the alliances: a view has only its own actor's. */
export interface Room {
  setting: Setting;
  /** The setting's topics, with the options that actors have added. */
  topics: readonly Topic[];
  readonly first: Map<string, Package>;
  readonly said: Map<string, Package>;
  /** The chair's latest move, and how many it has made. */
  chairMove: ChairMove | null;
  chairMoves: number;
  debate: Debate;
  round: TopicRound;
  floor: { readonly actor: string; readonly interrupts?: string } | null;
  readonly summaries: Map<string, Term & { readonly agreed: boolean }>;
  /** Every accepted trade, and the latest of the others. */
  trades: Trade[];
  /** The talks on packages have begun. */
  drafting: boolean;
  draft: Package | null;
  readonly polls: Polled[];
  readonly answers: PackageAnswer[];
  /** The caucus that is sitting, with the term that it is about once that has been said. */
  caucus: { readonly members: readonly [string, string]; readonly term?: Term } | null;
  alliances: readonly Alliance[];
  /** The moves that were held for review in the turn in hand, and the latest verdict. A view has only its own actor's. */
  review: { readonly holds: readonly Logged<Held>[]; readonly verdict?: Reviewed } | null;
  /** The holds that a reviewer let stand, which are not made again. */
  approved: readonly Held[];
  readonly votes: Map<string, boolean>;
  /** The voters whose model gave no usable answer at ratification. They neither signed nor refused. */
  readonly nonVoters: Set<string>;
  count: Counted | null;
  /** The latest remarks, word for word. */
  remarks: HeardRemark[];
  readonly speeches: Map<string, number>;
  /** Speeches, turns in caucus, secret ballots and straw votes so far. */
  turns: number;
}

const REMARKS_KEPT = 60;
const REFUSED_TRADES_KEPT = 30;

export function emptyRoom(): Room {
  return {
    setting: { title: "", situation: "", language: "", topics: [], seats: [], chair: { name: "" }, rule: 1, rounds: 1 },
    topics: [],
    first: new Map(),
    said: new Map(),
    chairMove: null,
    chairMoves: 0,
    debate: newDebate(0),
    round: newRound({ topic: null, round: 0, turns: 0, vote: false }),
    floor: null,
    summaries: new Map(),
    trades: [],
    drafting: false,
    draft: null,
    polls: [],
    answers: [],
    caucus: null,
    alliances: [],
    review: null,
    approved: [],
    votes: new Map(),
    nonVoters: new Set(),
    count: null,
    remarks: [],
    speeches: new Map(),
    turns: 0,
  };
}

export function newDebate(since: number): Debate {
  return { since, spoken: new Map(), provoked: false, linked: false };
}

export function newRound({
  topic,
  round,
  turns,
  vote,
}: Pick<TopicRound, "topic" | "round" | "turns" | "vote">): TopicRound {
  return { topic, round, turns, vote, speakers: [], moved: false, objected: false, fresh: false };
}

export function addRemark(room: Room, remark: HeardRemark): void {
  room.remarks = [...room.remarks.slice(1 - REMARKS_KEPT), remark];
}

export function foldSpeech(room: Room, { actor, move, text }: Spoke): void {
  addRemark(room, { actor, text, move });
  room.review = null;
  room.turns += 1;
  room.speeches.set(actor, (room.speeches.get(actor) ?? 0) + 1);
  room.round.speakers.push(actor);
  room.debate.spoken.set(actor, move);
  room.round.objected ||= move.kind === "challenge" || move.kind === "decline";
  room.round.fresh ||= "point" in move;
  room.topics = withOption(room.topics, move);
  if ("option" in move) takePosition(room, actor, move);
  if (
    move.kind === "offer" &&
    room.setting.chair.absent &&
    listVoters(room.setting.seats).some(({ name }) => name === actor)
  ) {
    room.draft = move.package;
  }
  if (move.kind === "trade") {
    const stale = room.trades.filter((trade) => trade.answer !== "accept").slice(0, -REFUSED_TRADES_KEPT);
    room.trades = [
      ...room.trades.filter((trade) => !stale.includes(trade)),
      { actor, target: move.target, give: move.give, get: move.get },
    ];
  }
  if (move.kind === "accept" || move.kind === "decline") {
    const open = openTrade(room);
    room.trades = room.trades.map((trade) => (trade === open ? { ...trade, answer: move.kind } : trade));
  }
  if (move.kind === "accept") {
    for (const party of [actor, move.target]) for (const term of [move.give, move.get]) takePosition(room, party, term);
  }
}

/** The topics, with the option that a move adds. */
export function withOption(topics: readonly Topic[], move: Move): readonly Topic[] {
  if (move.kind !== "argue" || move.adds === undefined) return topics;
  const added = { [move.option]: move.adds };
  return topics.map((topic) =>
    topic.id === move.topic ? { ...topic, options: { ...topic.options, ...added } } : topic,
  );
}

function takePosition(room: Room, actor: string, { topic, option }: Term): void {
  if (saidBy(room, actor, topic) === option) return;
  room.said.set(actor, { ...room.said.get(actor), [topic]: option });
  room.round.moved = true;
}

export function saidBy(room: Room, actor: string, topic: string): string | undefined {
  return room.said.get(actor)?.[topic];
}

export function listBackers(room: Room, { topic, option }: Term): string[] {
  return room.setting.seats.map((seat) => seat.name).filter((name) => saidBy(room, name, topic) === option);
}

/** The trade that is waiting for its answer. */
export function openTrade(room: Room): Trade | undefined {
  const last = room.trades.at(-1);
  return last?.answer === undefined ? last : undefined;
}

/** The accepted trade that binds an actor on a topic. */
export function findPledge(room: Room, actor: string, topic: string): Trade | undefined {
  return room.trades.find(
    (trade) =>
      trade.answer === "accept" &&
      (trade.actor === actor || trade.target === actor) &&
      (trade.give.topic === topic || trade.get.topic === topic),
  );
}

/** The straw votes on the chair's current draft. */
export function latestPolls(room: Room): Polled[] {
  return room.polls.slice(-listVoters(room.setting.seats).length);
}

export function samePackage(a: Package, b: Package): boolean {
  return Object.entries(a).every(([topic, option]) => b[topic] === option);
}

/** The terms of `to` that `from` does not have. */
export function changesFrom(from: Package, to: Package): Term[] {
  return Object.entries(to)
    .filter(([topic, option]) => from[topic] !== option)
    .map(([topic, option]) => ({ topic, option }));
}

/** The option that most seats have spoken for; the first of equals. */
export function mostBacked(room: Room, topic: Topic): string {
  const count = (option: string): number =>
    room.setting.seats.filter(({ name }) => saidBy(room, name, topic.id) === option).length;
  return Object.keys(topic.options).reduce((best, option) => (count(option) > count(best) ? option : best));
}
