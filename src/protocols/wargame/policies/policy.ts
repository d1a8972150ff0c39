import type { ActContext } from "../../../core/protocol.js";
import type { Actor } from "../../../mind/actor.js";
import type { WargameEvent } from "../rules/events.js";
import type { Wargame } from "../rules/state.js";
import type { WargameScenario, WargameTeam } from "../scenario/schema.js";
import type { Planner } from "./assess.js";
import type { MemberSeat } from "./seat.js";

type MemberAct = (seat: MemberSeat, context: ActContext) => Promise<WargameEvent[]>;

/** What chooses the moves of one actor, from that actor's view. It has one function for each act of a round. */
export interface WargamePolicy {
  /** Whether the model is asked to weigh each action for the actor's own aim before the actor moves. */
  readonly asksLeans: boolean;
  /** Where it can, this weighs the actions in sight of the whole story, and not of the latest news alone. */
  readonly plan?: Planner;
  /** False if the model takes in what it hears by itself, in its chat. */
  readonly appraises: boolean;
  /** Records where the actor stands before it hears its team. */
  readonly assess: MemberAct;
  readonly message: MemberAct;
  readonly talk: MemberAct;
  readonly ballot: MemberAct;
  /** The umpire rules on a team's unlisted orders. */
  rule(view: Wargame, team: string, context: ActContext): Promise<WargameEvent[]>;
  /** The umpire closes the round with a bulletin. */
  narrate(view: Wargame, context: ActContext): Promise<WargameEvent[]>;
  /** About how many tokens the part of an actor's prompt that cannot be shortened will take. */
  countPromptTokens(scenario: WargameScenario, team: WargameTeam, actor: Actor, window: number): number;
}
