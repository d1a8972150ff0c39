import type { EngineEvent, Logged } from "../../../core/event.js";
import type { Line } from "../../../core/watcher.js";
import { topicById, toWords } from "../../../mind/topic.js";
import { list } from "../../../report/prose.js";
import type { Move } from "../moves/index.js";
import { getDefinition } from "../moves/lookup.js";
import {
  type Caucused,
  type Chaired,
  type ConferenceEvent,
  listMoves,
  type Spoke,
  type Whispered,
} from "../rules/events.js";
import { listVoters } from "../rules/ratification.js";
import type { Room } from "../rules/room.js";
import type { Conference } from "../rules/state.js";
import { describeRider, describeVote } from "./findings/naming.js";

const note = (text: string): Line[] => [{ kind: "note", text }];

export function toLines(event: Logged<ConferenceEvent | EngineEvent>, { room }: Conference): Line[] {
  const broken = room.alliances.flatMap(({ members, ended }) =>
    ended?.seq === event.seq && ended.by ? note(`${ended.by} breaks the alliance of ${members.join(" and ")}.`) : [],
  );
  return [...describeEvent(event, room), ...broken];
}

function describeEvent(event: ConferenceEvent | EngineEvent, room: Room): Line[] {
  switch (event.type) {
    case "completed":
      return note("The model has filled in what the scenario left out.");
    case "briefed":
      return room.chairMoves > 0 ? note(`The brief of ${event.actor} has changed.`) : [];
    case "chaired":
      return [...writeHeading(event, room), ...(event.text ? [buildSpeech(event)] : []), ...noteChairMove(event, room)];
    case "round":
      if (event.topic === null && !event.vote) return [];
      return [{ kind: "subheading", text: event.topic === null ? "Straw vote" : `Round ${event.round}` }];
    case "injected":
      return [
        ...note(`News${event.audience === "all" ? "" : ` for ${event.audience.join(", ")} only`}: ${event.point.text}`),
        ...(room.votes.size > 0 ? note("It came after the final vote, and so changed nothing.") : []),
      ];
    case "floor":
      return event.interrupts === undefined ? [] : note(`${event.actor} interrupts ${event.interrupts}.`);
    case "recessed":
      return note(`${event.members.join(" and ")} withdraw to caucus.`);
    case "caucused":
    case "whispered":
      return [{ ...buildSpeech(event), aside: "in private" }];
    case "held": {
      const [severe, milder] = [event.severe, event.milder].map((term) => toWords(room.topics, term));
      return note(`The filter stops ${event.actor}: “${milder}” serves as well as “${severe}”, and is milder.`);
    }
    case "spoke":
      return [buildSpeech(event), ...listMoves(event).flatMap((move) => noteMove(event.actor, move))];
    case "tallied": {
      const counts = Object.entries(event.counts)
        .filter(([, count]) => count > 0)
        .map(([option, count]) => `${toWords(room.topics, { topic: event.topic, option })} (${count})`);
      return note(`Secret ballot: ${counts.join("; ") || "nobody has a preference"}.`);
    }
    case "polled":
    case "voted":
      if (event.unanswered) return note(`${event.actor}'s model gave no usable answer, which is no signature.`);
      if (event.text) return [{ kind: "speech", actor: event.actor, text: event.text, aside: describeVote(event) }];
      return note(`${event.actor} ${describeVote(event)}.`);
    case "counted":
      return note(
        `${event.passed ? "Passed" : "Not passed"}: ${event.accepted.length} of ${listVoters(room.setting.seats).length}.`,
      );
    default:
      return [];
  }
}

function noteMove(actor: string, move: Move): Line[] {
  if (move.kind === "rider") return note(`Rider ${move.id}: ${describeRider(move)}`);
  if (move.kind === "aside") return note(`${actor} and ${move.target} talk in private.`);
  return move.kind === "leave" || move.kind === "withdraw"
    ? note(`${actor} ${getDefinition(move).caption(move, String)}.`)
    : [];
}

function noteChairMove({ actor, move }: Chaired, room: Room): Line[] {
  if (move.kind === "caucus") return note(`${actor} talks in private with ${list(move.members)}.`);
  if (move.kind === "close" && !room.count) return note("The talks end without a vote.");
  if (!("package" in move) || !move.riders?.length) return [];
  return [
    ...(move.adds ?? []).flatMap((rider) => note(`Rider ${rider.id}: ${describeRider(rider)}`)),
    ...note(`The package carries ${list(move.riders)}.`),
  ];
}

function buildSpeech({
  actor,
  text,
  wording,
}: Spoke | Chaired | Caucused | Whispered): Extract<Line, { kind: "speech" }> {
  return { kind: "speech", actor, text, ...(wording === "template" ? { aside: "template wording" } : {}) };
}

function writeHeading({ move }: Chaired, room: Room): Line[] {
  if (move.kind === "introduce") {
    return [{ kind: "heading", text: `${describeTopicNumber(room)}: ${topicById(room.topics, move.topic).question}` }];
  }
  if (move.kind === "bargain") return [{ kind: "heading", text: `Offers, round ${countDraftsVoted(room) + 1}` }];
  if (move.kind === "draft") return [{ kind: "heading", text: `Draft ${countDraftsVoted(room) + 1}` }];
  return move.kind === "put" ? [{ kind: "heading", text: "Ratification" }] : [];
}

function describeTopicNumber({ summaries, topics }: Room): string {
  return `Topic ${summaries.size + 1} of ${topics.length}`;
}

function countDraftsVoted({ round }: Room): number {
  return round.topic === null ? round.round : 0;
}

export function describeStage({ room, phase }: Conference): string {
  if (room.chairMoves === 0) return "Preparing";
  if (phase === "vote" || phase === "count" || room.count) return "Ratification";
  if (phase === "over") return "Closed";
  if (room.drafting || room.summaries.size === room.topics.length)
    return `${room.setting.chair.absent ? "Offers, round" : "Draft"} ${Math.max(countDraftsVoted(room), 1)}`;
  const begun = room.round.topic !== null && !room.summaries.has(room.round.topic);
  const round = begun ? `, round ${room.round.round}` : "";
  return `${describeTopicNumber(room)}${round}${phase === "ballot" ? ", secret ballot" : ""}`;
}
