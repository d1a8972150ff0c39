import { type ChatEntry, collectEntries, quote } from "../../../../mind/chat.js";
import type { Hearing } from "../../../../mind/exchange.js";
import { listTalkMoves, type Signalled, type TalkMove, type WargameLog } from "../../rules/events.js";
import { describeOrder, describeOrders, describeSighting, shortenText } from "../../rules/words.js";
import { SHARES } from "../prompt-sections.js";
import type { MemberSeat } from "../seat.js";

const MEMORIES_KEPT = 8;

/** Everything that a member has heard and noted since its latest summary. */
export function buildHearing(seat: MemberSeat, window: number): Hearing {
  const { history, mind } = seat;
  const entries = collectEntries(history, (event): ChatEntry | undefined => {
    if (event.type === "noted" || event.type === "summarised")
      return event.actor === mind.actor.name ? event : undefined;
    const line = shortenText(describeEvent(event, seat), mind.actor.stance, window * SHARES.round);
    return line ? { type: "heard", seq: event.seq, line } : undefined;
  });
  return { entries, heard: history.at(-1)?.seq ?? 0 };
}

/** The latest speeches and news, which are what a choice most directly answers. */
export function listLatestHeard({ history, mind }: MemberSeat): number[] {
  const heard: number[] = [];
  for (let at = history.length - 1; at >= 0 && heard.length < MEMORIES_KEPT; at--) {
    const event = history[at];
    const isSpeech = (event?.type === "spoke" || event?.type === "messaged") && event.actor !== mind.actor.name;
    if (isSpeech || event?.type === "injected" || event?.type === "observed") heard.unshift(event.seq);
  }
  return heard;
}

/** An unlisted order is in a model's own words, which must not pass for a line of the record. */
const flatten = (text: string): string => text.replace(/\s+/g, " ");

function describeEvent(event: WargameLog[number], { mind, teamState, setting }: MemberSeat): string {
  const team = teamState.papers.name;
  switch (event.type) {
    case "round":
      return `Round ${event.round} of ${setting.rounds}${event.title ? `: ${event.title}` : ""}. ${event.text ?? ""}`.trim();
    case "injected":
      if (!event.to.includes(team)) return "";
      return `${event.to.length < setting.teams.length ? "Confidential news, which other teams must not learn from you" : "News"}: ${event.text}`;
    case "spoke": {
      const words = event.inReply && event.actor === mind.actor.name ? "" : `: ${quote(event.text)}`;
      return `${event.actor}, in your team${words} (${listTalkMoves(event).map(describeTalk).join("; ")})`;
    }
    case "messaged":
      return `Back channel, from ${event.actor} of ${event.team} to ${event.to}: ${quote(event.text)}`;
    case "signalled":
      return describeSignal(event);
    case "ruled":
      return `The umpire gives ${quote(event.action.text)} a chance of ${Math.round(100 * event.action.odds)}%.`;
    case "returned":
      return flatten(event.text);
    case "chose":
      return event.drawn ? `One of your alternatives was drawn, and became your ballot: ${quote(event.reason)}` : "";
    case "ordered":
      return `Your team's sealed orders: ${event.orders ? flatten(describeOrders(event.orders)) : "none, for lack of ballots"}.`;
    case "observed":
      return event.to.includes(team) ? flatten(describeSighting(event)) : "";
    case "overridden":
      return event.fate === "sent back" ? "" : `Your ${event.what} was ${event.fate}: ${event.reason}`;
    default:
      return "";
  }
}

function describeTalk(move: TalkMove): string {
  if (move.kind === "argue") return `${move.side} ${move.unlisted ? quote(describeOrder(move.unlisted)) : move.action}`;
  return move.kind === "ask" ? `asks ${move.target}` : "takes no side";
}

function describeSignal({ to, will, wont, sincere }: Signalled): string {
  const parts = [...will.map((id) => `you will order ${id}`), ...wont.map((id) => `you will not order ${id}`)];
  const expected = parts.length > 0 ? `, and leads ${to} to expect that ${parts.join(" and that ")}` : "";
  return `Known only in your team: that message is ${sincere ? "sincere" : "meant to deceive"}${expected}.`;
}
