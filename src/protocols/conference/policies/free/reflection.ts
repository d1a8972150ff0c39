import type { ActContext } from "../../../../core/protocol.js";
import type { Mind } from "../../../../mind/mind.js";
import type { ConferenceEvent, Reflected } from "../../rules/events.js";
import type { Room } from "../../rules/room.js";
import { askActor } from "./act.js";

/** Part of the task of an actor's last act. */
export const REFLECT =
  "This time, use `notes` for a frank debrief of up to 150 words, in the meeting's language, for the person who will face you in the real meeting. " +
  "Nobody at this table sees it, so here you may name your secrets. Say what you were holding back and how it steered you, which moment moved you or hardened you, " +
  "how much further you would really have gone, what the others should have asked or offered, and the danger that this outcome still holds for you.";

export function recordReflection({ actor: { name } }: Mind, text = ""): Reflected {
  return { type: "reflected", audience: [name], actor: name, text };
}

/** For an actor who cast no final vote, with which the debrief otherwise comes. */
export async function reflect(mind: Mind, room: Room, context: ActContext): Promise<ConferenceEvent[]> {
  if (context.silent) return [recordReflection(mind)];
  const task = `The meeting is over. ${REFLECT} Make no moves and no speech.`;
  const { events, reply } = await askActor({ purpose: "reflect", task, kinds: [], isMute: true }, mind, room, context);
  return [...events, recordReflection(mind, reply?.notes)];
}
