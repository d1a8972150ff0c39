import { type PolicyName, pickPolicy } from "../../../core/policy.js";
import type { ActContext } from "../../../core/protocol.js";
import type { WargameEvent } from "../rules/events.js";
import type { Wargame } from "../rules/state.js";
import { freePolicy } from "./free/index.js";
import { guidedPolicy } from "./guided/index.js";
import { nonePolicy } from "./none/index.js";
import { personPolicy } from "./person/index.js";
import type { WargamePolicy } from "./policy.js";
import { prepareSeat } from "./seat.js";

export const POLICIES: Readonly<Record<PolicyName, WargamePolicy>> = {
  free: freePolicy,
  guided: guidedPolicy,
  none: nonePolicy,
  person: personPolicy,
};

/** One act of a team's member, by its own policy. */
export async function playMember(
  phase: "assess" | "message" | "talk" | "ballot",
  actor: string,
  view: Wargame,
  context: ActContext,
  isProbed = false,
): Promise<WargameEvent[]> {
  const { voice } = context;
  const policy = pickPolicy(POLICIES, context);
  // The run's model also prepares a person's seat, because the escalation filter needs its judgement of the actions.
  const seat = await prepareSeat(view, actor, voice, { ...pickPolicy(POLICIES, { voice }), plan: policy.plan });
  return [...seat.events, ...(await policy[phase]({ ...seat, isProbed }, context))];
}
