import type { EngineEvent, Logged } from "../../../core/event.js";
import type { Move } from "../moves/index.js";
import { openTrade, saidBy } from "../moves/talks.js";
import { writeTemplate } from "../moves/words.js";
import { conference } from "../protocol.js";
import { type ConferenceEvent, listMoves, type Spoke } from "../rules/events.js";
import { type Room, withOption } from "../rules/room.js";
import type { ConferenceScenario } from "../schema.js";
import { isSideTalk } from "./observe.js";

type HistoryEntry = Logged<ConferenceEvent | EngineEvent<ConferenceScenario>>;

/** Moves that are nothing but their words. */
const TALK: readonly Move["kind"][] = ["ask", "answer", "dodge", "promise", "threaten", "comment"];

/** Moves that later events take for granted, and which therefore stay. */
const LASTING: readonly Move["kind"][] = ["rider", "withdraw", "aside", "leave"];

/**
 * Removed news never arrives, and a removed speech only restates where its speaker stood, so every turn is still
 * taken. What followed from them goes too: their points when repeated, their appraisals, the answer to a trade, and
 * the speaker's keeping to a position that it now never took.
 *
 * Nobody can tell which of a free actor's notes were drawn from what. So all of them go, even when nothing is removed,
 * and two trials differ only in what was heard.
 */
export function without(log: readonly HistoryEntry[], removed: ReadonlySet<number>): HistoryEntry[] {
  const state = conference.initial();
  const lostPoints = new Set<string>();
  const emptied = new Set<number>();
  /** The actors whose change of position on the topic in hand was removed. */
  const unmoved = new Set<string>();
  /** The step of removed news, while the events that it brought about are being read. */
  let silenced: string | null = null;

  /** What is left of a move. It is the same object if nothing has changed. */
  function rewriteMove({ seq, actor }: Logged<Spoke>, move: Move): Move | undefined {
    const { room } = state;
    const point = "point" in move ? move.point : undefined;
    const unasked = (move.kind === "accept" || move.kind === "decline") && !openTrade(room);
    const undone = removed.has(seq) || unasked;
    if (undone && TALK.includes(move.kind)) return undefined;
    if (point && removed.has(seq)) lostPoints.add(point.id);
    if (move.kind === "concede" && !undone) unmoved.delete(actor);
    if (undone && "option" in move && move.option !== saidBy(room, actor, move.topic)) unmoved.add(actor);
    if (undone && move.kind === "accept") unmoved.add(actor).add(move.target);

    const kept = point && !undone && !lostPoints.has(point.id) ? point : undefined;
    const isUnmade = (undone && !LASTING.includes(move.kind)) || (unmoved.has(actor) && "option" in move);
    const restated = isUnmade ? idleMove(room, actor, move) : undefined;
    if (!restated && kept === point && !undone) return move;
    if (kept !== point) emptied.add(seq);
    return { ...(restated ?? dropPoint(move)), ...(kept && { point: kept }) };
  }

  function spoken(event: Logged<Spoke>): HistoryEntry {
    const made = listMoves(event);
    const left = made.map((move) => rewriteMove(event, move));
    if (left.every((move, at) => move === made[at])) return event;
    const [move = { kind: "pass" } as const, ...also] = left.filter((each) => each !== undefined);
    const topics = [move, ...also].reduce(withOption, state.room.topics);
    const { also: _also, cites: _cites, unsourced: _unsourced, ...rest } = event;
    const text = [move, ...also].map((each) => writeTemplate(topics, each)).join(" ");
    return { ...rest, move, ...(also.length > 0 && { also }), text };
  }

  function rewritten(event: HistoryEntry): HistoryEntry | null {
    if (isSideTalk(event)) return removed.has(event.seq) ? { ...event, text: "" } : event;
    switch (event.type) {
      case "noted":
      case "summarised":
      case "overridden":
        return null;
      case "revalued":
        // A mandate cannot be applied without the values of riders and invented options.
        return "rider" in event.item || event.item.invented ? event : null;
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
    if (!event) return [];
    // With its notes gone, an actor must hear its own words again.
    const { inReply: _inReply, ...heard } = event as HistoryEntry & { inReply?: true };
    conference.fold(state, heard as HistoryEntry);
    return heard as HistoryEntry;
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
