import type { ActionArgument } from "../rules/events.js";
import { describeAction, describeArgument, toVerbPhrase } from "../rules/words.js";
import { type ActionSide, isRedLine } from "../scenario/schema.js";
import { addressTeam, type Mover, type WargameMoveDefinition } from "./move.js";

/** Speaks for or against one action, inside the team. */
export const argueMove = {
  isLegal: ({ action, side }, { mind }) => side === "against" || !isRedLine(mind.actor, action),
  apply(move, mover, speech) {
    const { text, wording } = speech ?? { text: describeArgument(mover.teamState.actions, move), wording: "plain" };
    return [{ type: "spoke", ...addressTeam(mover), move, text, wording }];
  },
  describe: ({ action, side, unlisted }, actions) =>
    `argued ${side} the plan to ${unlisted ? toVerbPhrase(unlisted.text) : describeAction(actions, action)}.`,
} satisfies WargameMoveDefinition<ActionArgument>;

/** An argument whose point, if it has one, is in the actor's own words. `place` tells apart the points of one turn. */
export function buildArgument(
  { mind, teamRound }: Mover,
  { action, side }: ActionSide,
  text: string,
  place = 0,
): ActionArgument {
  const claim = {
    id: `${mind.actor.name}/${teamRound.menu.round}.${teamRound.turns}${"+".repeat(place)}`,
    action,
    side,
    text,
  };
  return { kind: "argue", action, side, ...(text === "" ? {} : { claim }) };
}
