import type { TalkMove } from "../rules/events.js";
import { canAnswer } from "../rules/floor.js";
import { addressTeam, type WargameMoveDefinition } from "./move.js";

export function writeQuestion(target: string): string {
  return `${target}, what is your view?`;
}

/** Puts a question to a teammate, who then has the floor. */
export const askMove = {
  isLegal: ({ target }, { mind, teamState, teamRound }) =>
    target !== mind.actor.name && teamState.papers.members.includes(target) && canAnswer(teamRound, target),
  apply: (move, mover, speech = { text: writeQuestion(move.target), wording: "plain" }) => [
    { type: "spoke", ...addressTeam(mover), move, ...speech },
  ],
  describe: ({ target }) => `put a question to ${target}.`,
} satisfies WargameMoveDefinition<Extract<TalkMove, { kind: "ask" }>>;
