import type { Room } from "./room.js";

/** What the run's remaining turns allow a round. */
export interface Allowance {
  readonly turns: number;
  readonly vote: boolean;
}

const SPEECHES_ON_A_DRAFT = 2;

/** The most drafts that the chair tries before ratification. */
export function draftRounds(room: Room): number {
  return Math.min(Math.max(room.setting.rounds, 3), 8);
}

/** Fewer speeches than seats, so that the floor has to be won. */
function speechesInRound(seats: number): number {
  return Math.min(Math.max(Math.ceil(0.8 * seats), 2), 8);
}

/** Under a cap on turns, up to half are kept for the drafts, and the topics still to come share the rest. */
export function topicAllowance(room: Room): Allowance {
  const seats = room.setting.seats.length;
  const full = speechesInRound(seats);
  const cap = room.setting.turns;
  if (cap === undefined) return { turns: full, vote: true };
  const kept = Math.min(Math.floor(cap / 2 / seats), draftRounds(room)) * seats;
  const share = Math.ceil((cap - kept - room.debate.since) / (room.topics.length - room.summaries.size));
  const left = share - (room.turns - room.debate.since);
  return { turns: Math.max(Math.min(full, left), 0), vote: left >= full + seats };
}

/** Straw votes come before speeches: a speech is allowed only if it costs no later vote. */
export function draftAllowance(room: Room, round: number): Allowance {
  const seats = room.setting.seats.length;
  const left = (room.setting.turns ?? Number.POSITIVE_INFINITY) - room.turns;
  const votes = Math.min(Math.floor(left / seats), draftRounds(room) - round + 1);
  return votes < 1
    ? { turns: 0, vote: false }
    : { turns: Math.min(SPEECHES_ON_A_DRAFT, left - votes * seats), vote: true };
}

/** How late it is in the talks on the drafts, from 0 to 1. The last straw vote is at 1. */
export function draftTime(room: Room): number {
  const seats = room.setting.seats.length;
  const { round } = room.round;
  const untilThisVote = room.turns - (room.polls.length - (round - 1) * seats);
  const affordable = Math.floor(((room.setting.turns ?? Number.POSITIVE_INFINITY) - untilThisVote) / seats);
  return round / Math.min(draftRounds(room), round - 1 + Math.max(affordable, 1));
}
