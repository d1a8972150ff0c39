import type { TeamMessage } from "../rules/events.js";
import { listMembers } from "../rules/opening.js";
import { addressTeam, listRivals, type WargameMoveDefinition } from "./move.js";

/** A back-channel message, which only the two teams see. */
export const messageMove = {
  isLegal: ({ to, text }, mover) => text !== "" && listRivals(mover).includes(to),
  apply({ kind: _kind, ...message }, mover) {
    const from = addressTeam(mover);
    const audience = [...from.audience, ...listMembers(mover.setting, [message.to])];
    return [{ type: "messaged", ...from, audience, ...message }];
  },
  describe: ({ to, text }) => `wrote to ${to}: ${text}`,
} satisfies WargameMoveDefinition<TeamMessage>;
