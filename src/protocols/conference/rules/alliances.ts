import { saidBy } from "../moves/talks.js";
import { listLastAnswers } from "./answers.js";
import type { Alliance, Room } from "./room.js";

/** The alliances that an actor still has. */
export function findAlliances(room: Room, actor: string): Alliance[] {
  return room.alliances.filter(({ members, ended }) => !ended && members.includes(actor));
}

export function findAlly({ members }: Alliance, actor: string): string {
  return members[0] === actor ? members[1] : members[0];
}

/** Ends the alliances that the latest public act has ended, and gives them. */
export function reviewAlliances(room: Room, seq: number): Alliance[] {
  const ended: Alliance[] = [];
  room.alliances = room.alliances.map((alliance) => {
    const leavers = alliance.ended ? [] : listLeavers(room, alliance);
    if (leavers.length === 0) return alliance;
    const over = { ...alliance, ended: { seq, ...(leavers.length === 1 && { by: leavers[0] }) } };
    ended.push(over);
    return over;
  });
  return ended;
}

/** Those who back another option or, once both have answered a draft without the term, would sign it. */
function listLeavers(room: Room, { members, term }: Alliance): string[] {
  const moved = members.filter((member) => saidBy(room, member, term.topic) !== term.option);
  if (moved.length > 0 || !room.draft || room.draft[term.topic] === term.option) return moved;
  const words = listLastAnswers(room, room.draft);
  const signs = members.map((member) => (room.votes.size > 0 ? room.votes.get(member) : words.get(member)?.accepts));
  return signs.includes(undefined) ? [] : members.filter((_, at) => signs[at]);
}
