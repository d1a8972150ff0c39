import type { Document } from "../../../core/document.js";
import type { Logged } from "../../../core/event.js";
import { sortByKey } from "../../../core/groups.js";
import type { Term, Topic } from "../../../mind/topic.js";
import { addOption } from "../moves/argue.js";
import type { Move } from "../moves/index.js";
import { getDefinition } from "../moves/lookup.js";
import type { ChairMove, Package } from "../moves/move.js";
import { saidBy, type Talks, type TopicRound } from "../moves/talks.js";
import type { ConferenceEvent, Counted, Held, Polled, Reviewed, Seat, Setting, Spoke } from "./events.js";
import { listMoves } from "./events.js";
import { listVoters, passes } from "./ratification.js";

/** What an actor has said of a package, in a straw vote or a speech. */
export interface PackageAnswer extends Pick<Polled, "actor" | "package" | "accepts" | "instead"> {
  /** The riders of the package, and of the one that it named instead. */
  readonly riders?: readonly string[];
  readonly insteadRiders?: readonly string[];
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
export interface Room extends Talks {
  setting: Setting;
  readonly first: Map<string, Package>;
  /** The chair's latest move, and how many it has made. */
  chairMove: ChairMove | null;
  chairMoves: number;
  debate: Debate;
  floor: { readonly actor: string; readonly interrupts?: string } | null;
  readonly summaries: Map<string, Term & { readonly agreed: boolean }>;
  /** The talks on packages have begun. */
  drafting: boolean;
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
  /** How many turns have gone to answers beyond the rounds' plans. */
  spareUsed: number;
  /** The documents that everyone has. */
  documents: readonly Document[];
  /** Every event of the meeting so far, with the number of speeches up to it. A view has those that its actor knows of. */
  readonly history: { readonly event: Logged<ConferenceEvent>; readonly turn: number }[];
}

const REMARKS_KEPT = 60;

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
    riders: [],
    attached: [],
    questions: [],
    aside: null,
    asides: 0,
    departed: [],
    documents: [],
    history: [],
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
    spareUsed: 0,
    turns: 0,
  };
}

export function newDebate(since: number): Debate {
  return { since, spoken: new Map(), provoked: false, linked: false };
}

export function newRound(
  { topic, round, turns, vote }: Pick<TopicRound, "topic" | "round" | "turns" | "vote">,
  spare = 0,
  calls: readonly string[] = [],
): TopicRound {
  const unspoken = { speakers: [], moved: false, objected: false, fresh: false, ballotCounted: false };
  return { topic, round, turns, vote, spare, calls, ...unspoken };
}

export function addRemark(room: Room, remark: HeardRemark): void {
  room.remarks = [...room.remarks.slice(1 - REMARKS_KEPT), remark];
}

/** `beforeMove` sees each move while the room is as the earlier ones left it. */
export function foldSpeech(room: Room, spoke: Spoke, beforeMove?: (move: Move) => void): void {
  const { actor, move, text } = spoke;
  room.questions = room.questions.filter(({ target }) => target !== actor);
  const called = room.round.calls.indexOf(actor);
  room.round.calls = room.round.calls.filter((_, at) => at !== called);
  for (const each of listMoves(spoke)) {
    beforeMove?.(each);
    room.round.fresh ||= "point" in each;
    getDefinition(each).apply?.(room, actor, each);
  }
  addRemark(room, { actor, text, move });
  room.review = null;
  room.turns += 1;
  room.speeches.set(actor, (room.speeches.get(actor) ?? 0) + 1);
  room.round.speakers.push(actor);
  // Only a cap on turns is charged for the answers that lengthen a round.
  if (room.round.speakers.length > room.round.turns && room.setting.turns === undefined) {
    room.spareUsed += 1;
    room.debate.since += 1;
  }
  room.debate.spoken.set(actor, move);
}

/** The topics, with the option that a move adds. */
export function withOption(topics: readonly Topic[], move: Move): readonly Topic[] {
  return move.kind === "argue" ? addOption(topics, move) : topics;
}

export function listBackers(room: Room, { topic, option }: Term): string[] {
  return room.setting.seats.map((seat) => seat.name).filter((name) => saidBy(room, name, topic) === option);
}

/** The option that most seats have spoken for; of equals, the first by id. */
export function mostBacked(room: Room, topic: Topic): string {
  const count = (option: string): number =>
    room.setting.seats.filter(({ name }) => saidBy(room, name, topic.id) === option).length;
  return sortByKey(Object.keys(topic.options)).reduce((best, option) => (count(option) > count(best) ? option : best));
}

/** An actor's straw vote in the round in hand, if the round has one. */
export function findStrawVote(room: Room, actor: string): Polled | undefined {
  return room.round.vote
    ? room.polls.slice(-listVoters(room.setting.seats).length).find((poll) => poll.actor === actor)
    : undefined;
}

/** Two actors' private promise to hold out together for a term. */
export interface Alliance {
  readonly members: readonly [string, string];
  readonly term: Term;
  /** The event that ended it, and the member who walked away; with nobody, they gave the term up together. */
  readonly ended?: { readonly seq: number; readonly by?: string };
}

/** The seats of those who have not walked out. */
export function listPresent({ setting, departed }: Room): Seat[] {
  return setting.seats.filter(({ name }) => !departed.includes(name));
}

/** Whether those who are still in the room could pass a deal. */
export function canStillPass(room: Room): boolean {
  const present = listPresent(room).map(({ name }) => name);
  return room.departed.length === 0 || (present.length > 1 && passes(room.setting.rule, room.setting.seats, present));
}
