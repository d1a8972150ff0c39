import type { Package } from "../moves/move.js";
import type { Room } from "../rules/room.js";

/** Once whole packages are on the table, an actor stands where it last said that it would sign. */
export function getStand({ said, answers, votes, draft }: Room, actor: string): Package {
  if (draft && votes.get(actor)) return draft;
  const last = answers.findLast((answer) => answer.actor === actor && (answer.accepts || answer.instead));
  return (last?.accepts ? last.package : last?.instead) ?? said.get(actor) ?? {};
}
