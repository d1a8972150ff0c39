import type { EngineEvent, Logged } from "../../../core/event.js";
import type { Move } from "../moves/index.js";
import { openTrade, saidBy } from "../moves/talks.js";
import { writeTemplate } from "../moves/words.js";
import { conference } from "../protocol.js";
import type { ConferenceEvent, Spoke } from "../rules/events.js";
import { type Room, withOption } from "../rules/room.js";
import type { ConferenceScenario } from "../schema.js";

type HistoryEntry = Logged<ConferenceEvent | EngineEvent<ConferenceScenario>>;

/**
 * Removed news never arrives, and a removed speech only restates where its speaker stood, so every turn is still
 * taken. What followed from them goes too: their points when repeated, their appraisals, the answer to a trade, and
 * the speaker's keeping to a position that it now never took.
 */
export function without(log: readonly HistoryEntry[], removed: ReadonlySet<number>): HistoryEntry[] {
  const state = conference.initial();
  const lostPoints = new Set<string>();
  const emptied = new Set<number>();
  /** The actors whose change of position on the topic in hand was removed. */
  const unmoved = new Set<string>();
  /** The step of removed news, while the events that it brought about are being read. */
  let silenced: string | null = null;

  function spoken(event: Logged<Spoke>): HistoryEntry {
    const { seq, actor, move } = event;
    const { room } = state;
    const point = "point" in move ? move.point : undefined;
    const unasked = (move.kind === "accept" || move.kind === "decline") && !openTrade(room);
    const undone = removed.has(seq) || unasked;
    if (point && removed.has(seq)) lostPoints.add(point.id);
    if (move.kind === "concede" && !undone) unmoved.delete(actor);
    if (undone && "option" in move && move.option !== saidBy(room, actor, move.topic)) unmoved.add(actor);
    if (undone && move.kind === "accept") unmoved.add(actor).add(move.target);

    const kept = point && !undone && !lostPoints.has(point.id) ? point : undefined;
    const restated = undone || (unmoved.has(actor) && "option" in move) ? idleMove(room, actor, move) : undefined;
    if (!restated && kept === point && !undone) return event;
    if (kept !== point) emptied.add(seq);
    const plain: Move = { ...(restated ?? dropPoint(move)), ...(kept && { point: kept }) };
    return { ...event, move: plain, text: writeTemplate(withOption(room.topics, plain), plain) };
  }

  function rewritten(event: HistoryEntry): HistoryEntry | null {
    switch (event.type) {
      case "injected":
        silenced = removed.has(event.seq) ? event.step : null;
        if (silenced === null) return event;
        lostPoints.add(event.point.id);
        emptied.add(event.seq);
        return null;
      case "briefed":
        return event.step === silenced ? null : event;
      case "trusted":
        return [event.news, event.point].some((id) => lostPoints.has(id ?? "")) ? null : event;
      case "appraised":
        return { ...event, appraisals: event.appraisals.filter(({ heard }) => !emptied.has(heard)) };
      case "round":
        if (event.topic !== state.room.round.topic) unmoved.clear();
        return event;
      case "spoke":
        return spoken(event);
      default:
        return event;
    }
  }

  return log.flatMap((original) => {
    if (original.step !== silenced) silenced = null;
    const event = rewritten(original);
    if (event) conference.fold(state, event);
    return event ?? [];
  });
}

/** A move that changes nothing. None on a draft, without a position, or for a new option, which later events may name. */
function idleMove(room: Room, actor: string, move: Move): Move | undefined {
  const { topic } = room.round;
  const option = topic === null ? undefined : saidBy(room, actor, topic);
  const restated = topic === null || option === undefined ? undefined : ({ kind: "argue", topic, option } as const);
  if (move.kind !== "accept" && move.kind !== "decline") return "adds" in move ? undefined : restated;
  // A trade left open would take over every later turn, and pass for the cause of them all.
  return openTrade(room) || !restated ? dropPoint({ ...move, kind: "decline" }) : restated;
}

function dropPoint(move: Move): Move {
  return Object.fromEntries(Object.entries(move).filter(([key]) => key !== "point" && key !== "persuader")) as Move;
}
