import type { ActContext } from "../../../core/protocol.js";
import type { Mind } from "../../../mind/mind.js";
import type { ConferenceEvent } from "../rules/events.js";
import type { Room } from "../rules/room.js";
import type { Conference } from "../rules/state.js";

/** One act of an actor, who knows only its own mind and the room. */
export type ActorAct = (mind: Mind, room: Room, context: ActContext) => ConferenceEvent[] | Promise<ConferenceEvent[]>;

/** What chooses for one seat. Its acts are named after the phases in which they happen. */
export interface ConferencePolicy {
  /** First positions, given before hearing anyone. */
  readonly seal: ActorAct;
  readonly turn: ActorAct;
  /** The two turns of a caucus. */
  readonly invite: ActorAct;
  readonly answer: ActorAct;
  /** A secret ballot on the topic in hand. */
  readonly ballot: ActorAct;
  /** A straw vote on the draft. */
  readonly poll: ActorAct;
  /** Ratification. */
  readonly vote: ActorAct;
  /** Looking back, once the meeting is over. Only an actor who has kept notes is asked. */
  readonly over: ActorAct;
  /** A turn in a private talk, of an actor or of the chair. */
  whisper(speaker: string, view: Conference, context: ActContext): ConferenceEvent[] | Promise<ConferenceEvent[]>;
  /** The chair's view holds what is public and the tallies of secret ballots, and no actor's brief. */
  chair(view: Conference, context: ActContext): Promise<ConferenceEvent[]>;
  /** The last act of the chair's seat, in direct talks too: writing the meeting up. With no event, code words the resolution. */
  minutes(view: Conference, context: ActContext): ConferenceEvent[] | Promise<ConferenceEvent[]>;
}
