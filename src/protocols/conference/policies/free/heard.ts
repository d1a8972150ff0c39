import type { Logged } from "../../../../core/event.js";
import { type ChatEntry, collectEntries, quote } from "../../../../mind/chat.js";
import type { Hearing } from "../../../../mind/exchange.js";
import { describeTrust } from "../../../../mind/temperament.js";
import type { Term } from "../../../../mind/topic.js";
import type { Move } from "../../moves/index.js";
import { getDefinition } from "../../moves/lookup.js";
import type { ChairMove } from "../../moves/move.js";
import { listed } from "../../moves/phrase.js";
import { type ConferenceEvent, listMoves, type Spoke } from "../../rules/events.js";
import type { Room } from "../../rules/room.js";
import { describePackage, describeRider } from "./table.js";

/** A larger room's first positions would fill the prompt. Each task says who backs what. */
const POSITIONS_LISTED = 30;

const name = ({ topic, option }: Term): string => `${topic}:${option}`;

/** Everything that the reader has heard and noted since its latest summary. */
export function listEntries({ history, setting }: Room, reader: string): ChatEntry[] {
  return collectEntries(history, ({ event, turn }): ChatEntry | undefined => {
    if (event.type === "noted" || event.type === "summarised") return event.actor === reader ? event : undefined;
    const line = describeEvent(event, turn, reader, setting.chair.absent === true);
    return line ? { type: "heard", seq: event.seq, line } : undefined;
  });
}

export function buildHearing(room: Room, reader: string): Hearing {
  const about = [...room.questions.map(({ words }) => words), room.remarks.at(-1)?.text ?? ""].join(" ");
  return { entries: listEntries(room, reader), heard: room.history.at(-1)?.event.seq ?? 0, about };
}

/** Whether a speech of the reader's own is already in its chat, as a reply that it wrote. */
const isReplyKept = (event: Logged<ConferenceEvent>, reader: string): boolean =>
  "inReply" in event && "actor" in event && event.actor === reader;

function describeEvent(event: Logged<ConferenceEvent>, turn: number, reader: string, isDirect: boolean): string {
  const words = "text" in event && event.text && !isReplyKept(event, reader) ? `: ${quote(event.text)}` : "";
  switch (event.type) {
    case "declared":
      if (event.positions.length > POSITIONS_LISTED) return "";
      return `First positions, sealed and now opened:\n${event.positions
        .map(({ actor, positions }) => `- ${actor}: ${describePackage(positions) || "none"}`)
        .join("\n")}`;
    case "chaired": {
      const record = isDirect && event.move.kind !== "put" ? "" : describeChairMove(event.move);
      return words || record ? `${isDirect ? "Record" : event.actor}${words}${record && ` (${record})`}` : "";
    }
    case "spoke":
      return `[${turn}] ${event.actor}${words} (${describeSpeech(event)})`;
    case "whispered":
    case "caucused":
      return words && `In private between ${listed(event.audience)}, ${event.actor}${words}`;
    case "recessed":
      return `${listed(event.members)} leave the room to talk in private.`;
    case "injected":
      return `${event.audience === "all" ? "News, for everyone" : "Confidential news, which you must not reveal"}: ${event.point.text}`;
    case "polled": {
      const instead = event.instead && `, and would sign ${describePackage(event.instead, event.insteadRiders)}`;
      return `Straw vote: ${event.actor} ${describeVote(event)}${instead ?? ""}${words}`;
    }
    case "voted":
      return `Ratification: ${event.actor} ${describeVote(event)}${words}`;
    case "counted":
      return event.passed
        ? "The count: the package has passed."
        : "The count: the package has failed, and there is no deal.";
    case "tallied":
      return `The secret ballot, which only you see: ${Object.entries(event.counts)
        .map(([option, count]) => `${event.topic}:${option} ${count}`)
        .join(", ")}.`;
    case "trusted":
      return `A ${event.result === "kept" || event.result === "broken" ? "promise" : "claim"} by ${event.speaker} was ${event.result}. You now trust them ${describeTrust(event.after)}.`;
    case "briefed":
      return turn > 0 ? "Your instructions have changed. The brief above is the new one." : "";
    case "overridden":
      return event.fate === "sent back" ? "" : `Your ${event.what} was ${event.fate}: ${event.reason}`;
    default:
      return "";
  }
}

function describeVote({ accepts, unanswered }: { accepts: boolean; unanswered?: true }): string {
  return unanswered ? "gives no vote" : accepts ? "says yes" : "says no";
}

function describeSpeech(spoke: Spoke): string {
  const places = new Set(spoke.cites?.map(({ place }) => place));
  return [...listMoves(spoke).map(describeMove), ...[...places].map((place) => `checked against ${place}`)].join("; ");
}

function describeMove(move: Move): string {
  if (move.kind === "rider") return `proposed rider ${describeRider(move)}`;
  if (move.kind === "argue" && move.adds)
    return `added ${name(move)} = ${move.adds}${move.amount === undefined ? "" : ` [amount: ${move.amount}]`}`;
  return getDefinition(move).recount(move, name);
}

function describeChairMove(move: ChairMove): string {
  if (move.kind === "introduce") return `opened ${move.topic}`;
  if (move.kind === "summarise") return move.agreed ? `agreed: ${name(move)}` : `${move.topic} is left unsettled`;
  if (move.kind === "caucus") return `talks in private with ${listed(move.members)}`;
  if (move.kind !== "draft" && move.kind !== "put") return "";
  const added = (move.adds ?? []).map((rider) => `; new rider ${describeRider(rider)}`).join("");
  return `${move.kind === "put" ? "put to ratification" : "draft"}: ${describePackage(move.package, move.riders)}${added}`;
}
