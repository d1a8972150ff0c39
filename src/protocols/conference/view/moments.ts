import type { Logged } from "../../../core/event.js";
import type { Package } from "../moves/move.js";
import type { ConferenceEvent } from "../rules/events.js";
import type { Room } from "../rules/room.js";
import { fold, initial } from "../rules/state.js";
import { listStands } from "./stands.js";

/** How things stood after a speech, a vote of the whole room, or an act of the chair. */
export interface Moment {
  readonly label: string;
  readonly turn: number;
  /** Who spoke, or null for the opening and for a vote. */
  readonly actor: string | null;
  readonly stands: ReadonlyMap<string, Package>;
  readonly draft: Package | null;
  /** The ids of the riders that the draft carries. */
  readonly riders: readonly string[];
  /** How many of the room's answers had been given. */
  readonly answers: number;
}

const LABELS: Partial<Record<ConferenceEvent["type"], string>> = {
  declared: "Opening",
  chaired: "Draft",
  polled: "Straw vote",
  voted: "Final vote",
};

/** Votes are cast together, so they make one moment, and no voter seems to follow another. */
export function replayMoments(events: readonly Logged<ConferenceEvent>[]): { moments: Moment[]; room: Room } {
  const state = initial();
  const { room } = state;
  const moments: Moment[] = [];
  let lastType = "";
  for (const event of events) {
    fold(state, event);
    const turn = room.history.at(-1)?.turn ?? 0;
    const label = event.type === "spoke" ? `Turn ${turn}` : LABELS[event.type];
    if (label === undefined) continue;
    const actor = event.type === "spoke" || event.type === "chaired" ? event.actor : null;
    if (actor === null && event.type === lastType) moments.pop();
    lastType = event.type;
    const stands = listStands(room);
    moments.push({
      label,
      turn,
      actor,
      stands,
      draft: room.draft,
      riders: room.attached,
      answers: room.answers.length,
    });
  }
  return { moments, room };
}
