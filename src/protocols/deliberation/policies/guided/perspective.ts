import type { DeliberationNoted, StartingPosition } from "../../rules/events.js";
import type { WritingTurn } from "../policy.js";
import { ALONE, describeRole, user, write } from "../prompt.js";

const OPENINGS: Record<StartingPosition, { readonly task: string; readonly stem: string }> = {
  for: { task: "Argue for it: what would we gain?", stem: "Yes, because" },
  against: { task: "Argue against it: what would go wrong?", stem: "No, because" },
  alternative: { task: "Propose a different way to reach the same goal.", stem: "A better option is to" },
  conditional: { task: "Say what must be true before we agree.", stem: "Only if" },
};

export function startsInFavour(perspective: string): boolean {
  return perspective.startsWith(OPENINGS.for.stem);
}

/** The role's own objections are left out of the prompt, since a small model would only repeat them. */
export async function givePerspective(
  turn: WritingTurn,
  start: StartingPosition,
  talk: string,
): Promise<{ text: string; notes: DeliberationNoted[] }> {
  const { task, stem } = turn.view.roles.length === 1 ? ALONE : OPENINGS[start];
  const messages = [turn.policy.writeBackground(turn), user(talk, `${describeRole(turn)} ${task} Two sentences.`)];
  const limits = { prefill: stem, sentences: 2, maxTokens: 80 };
  return { text: await write(turn, { purpose: "perspective", live: true, messages, ...limits }), notes: [] };
}
