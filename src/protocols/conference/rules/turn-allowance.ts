import { openTrade, type TopicRound } from "../moves/talks.js";
import type { Setting } from "./events.js";
import { listVoters, type Voter } from "./ratification.js";
import type { Room } from "./room.js";

/** What the run's remaining turns allow a round. */
export interface Allowance {
  readonly turns: number;
  readonly vote: boolean;
}

/** The talks on packages, when no cap cuts them short: so many rounds, of so many speeches, and their turns in all. */
interface TurnPlan {
  readonly rounds: number;
  readonly speeches: number;
  readonly turns: number;
}

const SPEECHES_ON_A_DRAFT = 2;

/** When turns are short, the chair calls on more actors at once rather than revise its draft more often than this. */
const MOST_REVISIONS = 30;

/** Fewer speeches than seats, so that the floor has to be won. */
export function speechesInRound(seats: number): number {
  return Math.min(Math.max(Math.ceil(0.8 * seats), 2), 8);
}

/** With whole packages from the start, the topics' rounds are pooled. */
export function draftPlan({
  rounds: each,
  topics,
  seats,
  agenda,
  chair,
}: Pick<Setting, "rounds" | "topics" | "agenda" | "chair"> & { readonly seats: readonly Voter[] }): TurnPlan {
  const together = agenda === "together";
  const rounds = Math.max(together ? Math.max(Math.min(each * topics.length, 8), each) : Math.min(each, 8), 3);
  if (chair.absent) return { rounds, speeches: seats.length, turns: rounds * seats.length };
  const speeches = together ? speechesInRound(seats.length) : SPEECHES_ON_A_DRAFT;
  return { rounds, speeches, turns: rounds * (speeches + listVoters(seats).length) };
}

/** Under a cap on turns, up to two thirds are kept for the packages, and the topics still to come share the rest. */
export function getTopicAllowance(room: Room): Allowance {
  const { seats, chair, turns: cap } = room.setting;
  const full = speechesInRound(seats.length);
  if (cap === undefined) return { turns: full, vote: !chair.absent };
  const kept = Math.min(Math.floor((2 * cap) / 3), draftPlan(room.setting).turns);
  const share = Math.ceil((cap - kept - room.debate.since) / (room.topics.length - room.summaries.size));
  const left = share - (room.turns - room.debate.since);
  return { turns: Math.max(Math.min(full, left), 0), vote: !chair.absent && left >= full + seats.length };
}

/** The turns that the talks on packages have, and have used. They are `spoken` when there are no straw votes. */
function countDraftTurns(
  room: Room,
): TurnPlan & { readonly all: number; readonly used: number; readonly spoken: boolean } {
  const plan = draftPlan(room.setting);
  const since = room.drafting ? room.debate.since : room.turns;
  const all = Math.min(plan.turns, (room.setting.turns ?? Number.POSITIVE_INFINITY) - since);
  return { ...plan, all, used: room.turns - since, spoken: room.setting.chair.absent === true || all < plan.turns };
}

/** The next round on packages. Without turns enough for straw votes, the few whom the chair calls on answer for themselves. */
export function getDraftAllowance(room: Room): Allowance & { readonly last: boolean } {
  const { speeches, all, used, spoken } = countDraftTurns(room);
  const left = Math.max(all - used, 0);
  if (!spoken) {
    const voters = listVoters(room.setting.seats).length;
    // Answers to questions, and the rounds that a free chair planned, can leave less than a whole round under the cap.
    const afterVote = (room.setting.turns ?? Number.POSITIVE_INFINITY) - room.turns - voters;
    const turns = Math.max(Math.min(speeches, left, afterVote), 0);
    return { turns, vote: turns > 0, last: left <= speeches + voters };
  }
  const turns = Math.min(room.setting.chair.absent ? speeches : Math.ceil(all / MOST_REVISIONS), left);
  return { turns, vote: false, last: turns === left };
}

/** How late it is in the talks on packages, from 0 to 1. The last straw vote or, without them, the last speech is at 1. */
export function draftTime(room: Room): number {
  const { rounds, all, used, spoken } = countDraftTurns(room);
  return Math.min(spoken ? (used + 1) / all : room.round.round / rounds, 1);
}

export const TURNS_IN_CAUCUS = 2;

/** In a caucus with the chair, the chair and then each member speak, twice over. */
export function listCaucusSpeakers(chair: string, members: readonly string[]): string[] {
  return [chair, ...members, chair, ...members];
}

/** The turns that a round may add for answers to questions and trades, within any cap on the run's turns. */
export function countSpareTurns(
  { setting, turns: used }: Room,
  { turns, vote }: Pick<TopicRound, "turns" | "vote">,
): number {
  const left = (setting.turns ?? Number.POSITIVE_INFINITY) - used - turns - (vote ? setting.seats.length : 0);
  return Math.max(Math.min(turns + 3, left), 0);
}

/** Who must answer a trade, or a question if that leaves a turn for everyone whom the chair has called on. */
export function findAnswerer(room: Room): string | undefined {
  const { speakers, calls, turns, spare } = room.round;
  const asked = speakers.length + calls.length < turns + spare ? room.questions[0]?.target : undefined;
  return openTrade(room)?.target ?? asked;
}

/** Whether the round has another speech. */
export function isSpeechDue(room: Room): boolean {
  const { speakers, calls, turns, spare } = room.round;
  if (speakers.length >= turns + spare) return false;
  return speakers.length < turns || calls.length > 0 || findAnswerer(room) !== undefined;
}

/** The turns that a chair who plans its own rounds has left: in all, and for single topics before the packages. */
export function countTurnsLeft({ setting, turns, spareUsed }: Room): { all: number; topics: number } {
  const { topics, rounds, seats, agenda, turns: cap } = setting;
  const packages = draftPlan(setting).turns;
  const debate =
    agenda === "together" ? 0 : topics.length * rounds * (speechesInRound(seats.length) + Math.min(seats.length, 3));
  const total = Math.min(cap ?? Number.POSITIVE_INFINITY, debate + packages);
  const all = Math.max(total - turns + spareUsed, 0);
  return {
    all,
    topics: agenda === "together" ? 0 : Math.max(all - Math.min(packages, Math.floor((2 * total) / 3)), 0),
  };
}
