import type { TeamRound } from "./state.js";

/** Questions may add so many turns to a team's round, so that two members cannot ask each other for ever. */
export const MOST_ADDED_TURNS = 2;

/** Whether a member would get to answer a question that the present speaker put to it. */
export function canAnswer({ floor, turns, asked }: TeamRound, name: string): boolean {
  return floor.includes(name, turns + 1) || floor.length < asked.floor.length + MOST_ADDED_TURNS;
}

/** A member who is asked speaks next. That uses up a turn that it still has, unless that turn is the closing word. */
export function giveFloor({ floor, turns, asked }: TeamRound, name: string): void {
  const own = floor.indexOf(name, turns);
  const mayAdd = floor.length < asked.floor.length + MOST_ADDED_TURNS;
  if (own === turns || (own < 0 && !mayAdd)) return;
  if (own >= 0 && !(own === floor.length - 1 && mayAdd)) floor.splice(own, 1);
  floor.splice(turns, 0, name);
}
