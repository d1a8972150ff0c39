import type { Mind } from "../../../mind/mind.js";
import type { MemberSpoke, WargameEvent, WargameSetting } from "../rules/events.js";
import type { TeamRound, TeamState } from "../rules/state.js";
import type { Action } from "../scenario/schema.js";

/** The member of a team who is about to move, and what its team knows. */
export interface Mover {
  readonly setting: WargameSetting;
  readonly teamState: TeamState;
  readonly teamRound: TeamRound;
  readonly mind: Mind;
}

/** One kind of move, the same for every policy. */
export interface WargameMoveDefinition<Move> {
  isLegal(move: Move, mover: Mover): boolean;
  /** The events that the move adds to the log. `speech` is what the actor said aloud in making it. */
  apply(move: Move, mover: Mover, speech?: Pick<MemberSpoke, "text" | "wording">): WargameEvent[];
  /** Plain words that can follow the actor's name. */
  describe(move: Move, actions: readonly Action[]): string;
}

/** Addresses an event to the mover's team. */
export function addressTeam({ teamState: { papers }, mind }: Mover): {
  audience: readonly string[];
  team: string;
  actor: string;
} {
  return { audience: papers.members, team: papers.name, actor: mind.actor.name };
}

/** Addresses an event to the mover alone. */
export function addressSelf(mover: Mover): { audience: readonly [string]; team: string; actor: string } {
  return { ...addressTeam(mover), audience: [mover.mind.actor.name] };
}

export function listRivals({ setting, teamState }: Mover): string[] {
  return setting.teams.map(({ name }) => name).filter((name) => name !== teamState.papers.name);
}
