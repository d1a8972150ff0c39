import type { Logged } from "../../../core/event.js";
import { mayKnow } from "../../../core/view.js";
import { getPriority } from "../../../mind/belief.js";
import { hear, type Mind } from "../../../mind/mind.js";
import type { Move } from "../moves/index.js";
import { phrase } from "../moves/phrase.js";
import { findAlly, reviewAlliances } from "./alliances.js";
import type { Injected, Spoke } from "./events.js";
import type { Room } from "./room.js";

interface Listeners {
  readonly room: Room;
  readonly minds: ReadonlyMap<string, Mind>;
}

/** Whoever is left holding a broken promise remembers it. */
export function noteBreaks({ room, minds }: Listeners, seq: number): void {
  for (const alliance of reviewAlliances(room, seq)) {
    const { term, ended } = alliance;
    const mind = ended?.by === undefined ? undefined : minds.get(findAlly(alliance, ended.by));
    if (!mind || ended?.by === undefined) continue;
    const gist = `${ended.by} broke a private promise to hold out for ${phrase(room.topics, term)}.`;
    hear(mind, {
      seq,
      turn: room.turns,
      topic: term.topic,
      speaker: ended.by,
      gist,
      importance: 1,
      confidential: true,
    });
  }
}

/** Each listener stores an event by its own lights: what matters to one actor is small talk to another. */
export function broadcast(
  state: Listeners,
  event: Logged<Spoke | Injected>,
  move: Move | undefined,
  topic: string | null,
  gist: string,
): void {
  const speaker = event.type === "spoke" ? event.actor : null;
  const point = event.type === "injected" ? event.point : move && "point" in move ? move.point : undefined;
  const refuted = (event.type === "injected" && event.refutes) || [];
  for (const [name, mind] of state.minds) {
    if (!mayKnow(name, event)) continue;
    for (const { id } of mind.concerns) if (refuted.includes(id)) mind.known.add(id);
    const addressed = speaker === null || (move !== undefined && "target" in move && move.target === name);
    const importance = 0.6 * (topic === null ? 1 : getPriority(mind, topic)) + (addressed ? 0.4 : 0);
    const confidential = event.audience !== "all";
    hear(mind, {
      seq: event.seq,
      turn: state.room.turns,
      topic,
      speaker,
      gist,
      importance,
      confidential,
      ...(point ? { point } : {}),
    });
    if (event.type !== "injected") continue;
    for (const other of event.alsoOn ?? []) {
      mind.pending.push({ seq: event.seq, point: { ...event.point, topic: other }, speaker });
    }
  }
}
