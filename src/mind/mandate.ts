import type { Actor } from "./actor.js";
import type { Term } from "./topic.js";

/** Scores are decimals, whose sum can fall a hair short of a limit that it meets. */
export const ROUNDING = 1e-9;

export function crossesRedLine(actor: Actor, term: Term): boolean {
  return actor.redLines?.[term.topic]?.includes(term.option) ?? false;
}

/** What a choice of one option a topic is worth by the actor's own scores. */
export function worthOf(actor: Actor, choice: Readonly<Record<string, string>>): number {
  return Object.entries(choice).reduce((sum, [topic, option]) => sum + (actor.scores?.[topic]?.[option] ?? 0), 0);
}

/** Whether the actor may sign. No belief and no pressure enters here. */
export function withinMandate(actor: Actor, choice: Readonly<Record<string, string>>): boolean {
  if (Object.entries(choice).some(([topic, option]) => crossesRedLine(actor, { topic, option }))) return false;
  return actor.walkAway === undefined || worthOf(actor, choice) >= actor.walkAway - ROUNDING;
}
