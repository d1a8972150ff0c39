import { estimateTokens } from "../../../../core/usage.js";
import { narrateFacts } from "../../moves/bulletin.js";
import { listOutlook } from "../../scenario/outlook.js";
import { listActions } from "../../scenario/schema.js";
import type { WargamePolicy } from "../policy.js";
import { recordStandings } from "../seat.js";
import { askUmpireRuling } from "../umpire.js";
import { castBallot } from "./ballot.js";
import { sendMessage } from "./message.js";
import { askPlan } from "./plan.js";
import { buildStandings } from "./standings.js";
import { confer } from "./talk.js";

/** Code lists and scores the moves. The model plans, or weighs the actions, and speaks. */
export const guidedPolicy: WargamePolicy = {
  asksLeans: true,
  plan: askPlan,
  appraises: true,
  assess: async (seat) => [recordStandings(seat, seat.mute ? {} : buildStandings(seat))],
  message: sendMessage,
  talk: confer,
  ballot: castBallot,
  rule: askUmpireRuling,
  narrate: async (view) => [narrateFacts(view)],
  countPromptTokens(scenario, team, actor, window) {
    const measure = (text: string): number => Math.min(estimateTokens(text), window);
    return (
      measure([actor.stance, ...listOutlook(actor)].join(" ")) +
      Math.max(...listActions(scenario, team.name).map(({ text }) => measure(text)))
    );
  },
};
