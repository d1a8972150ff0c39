import { z } from "zod";
import type { TeamMessage } from "../rules/events.js";
import { listMembers } from "../rules/opening.js";
import { addressTeam, listRivals, type MoveDefinition } from "./move.js";

/** A leader's one back-channel message of the round, which only the two teams see. */
export const messageMove = {
  schema: z.object({ to: z.string(), text: z.string(), action: z.string(), side: z.enum(["for", "against"]) }),
  isLegal: ({ to, text }, mover) => text !== "" && listRivals(mover).includes(to),
  apply({ kind: _kind, ...message }, mover) {
    const from = addressTeam(mover);
    const audience = [...from.audience, ...listMembers(mover.setting, [message.to])];
    return [{ type: "messaged", ...from, audience, ...message }];
  },
  describe: ({ to, text }) => `wrote to ${to}: ${text}`,
} satisfies MoveDefinition<TeamMessage>;
