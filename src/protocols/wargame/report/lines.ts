import { asSentence } from "../../../mind/text.js";
import type { WargameLog } from "../rules/events.js";
import type { Wargame } from "../rules/state.js";
import { describeOrders, describeSighting, formatSigned } from "../rules/words.js";
import type { World } from "../rules/world.js";
import { listPassages, type TranscriptPassage } from "./transcript.js";

/** How an event reads as it happens. A member sees none of the umpire's record, so is told what their team learns. */
export function toLines(event: WargameLog[number], view: Wargame): TranscriptPassage[] {
  const isMember = view.scenario === null;
  const told = isMember ? describeLearned(event, view) : "";
  return told ? [{ kind: "note", text: told }] : listPassages(event);
}

function describeLearned(event: WargameLog[number], view: Wargame): string {
  if (event.type === "observed") {
    // The team has just seen what it ordered itself. It is never told who else has found out a hidden order.
    const isKnown = !event.hidden && event.success && view.teamStates.has(event.team);
    return isKnown ? "" : describeSighting(event);
  }
  if (event.type === "returned") return event.text;
  if (event.type === "ruled") return `The umpire allows an order that was not listed: ${asSentence(event.action.text)}`;
  if (event.type === "proposed") {
    // A team of one has just seen its own ballot.
    const isAlone = view.teamStates.get(event.team)?.papers.members.length === 1;
    return isAlone || !event.orders ? "" : `${event.team} settles on: ${describeOrders(event.orders)}.`;
  }
  if (event.type !== "reckoned" && event.type !== "asked") return "";
  const before = view.history.findLast(
    (each) => (each.type === "reckoned" || each.type === "asked") && each.team === event.team && each.seq < event.seq,
  );
  const earlier: World = before && "readings" in before ? before.readings : event.readings;
  const figures = (view.teamStates.get(event.team)?.variables ?? []).flatMap(({ key, name }) => {
    const value = event.readings[key];
    const change = (value ?? 0) - (earlier[key] ?? 0);
    // A round opens with only the figures that news has moved since the last one closed.
    if (value === undefined || (event.type === "asked" && change === 0)) return [];
    return `${name} ${Math.round(value * 100) / 100}${change === 0 ? "" : ` (${formatSigned(change)})`}`;
  });
  return figures.length === 0 ? "" : `${event.type === "asked" ? "Now" : "After the round"}: ${figures.join("; ")}.`;
}
