import type { ReplyFault } from "../../../../mind/exchange.js";
import { splitWords } from "../../../../mind/text.js";
import { listAsideMembers } from "../../rules/caucus.js";
import type { Room } from "../../rules/room.js";

/** So many words in a row are a quotation, and not two people's talk of one subject. */
const QUOTED_WORDS = 8;

export const CONFIDENCE_BROKEN: ReplyFault = {
  what: "speech",
  reason: "It repeated, word for word, what you were told in private.",
};

function listRuns(text: string): string[] {
  const words = splitWords(text);
  return words.slice(QUOTED_WORDS - 1).map((_, at) => words.slice(at, at + QUOTED_WORDS).join(" "));
}

/** Whether words pass on another's private talk to somebody who was not there. A speaker may still act on what it heard. */
export function quotesPrivateTalk(words: string, speaker: string, room: Room): boolean {
  if (room.asides === 0) return false;
  const members = listAsideMembers(room);
  const isSharedWith = (audience: readonly string[]): boolean =>
    members.includes(speaker) && members.every((name) => audience.includes(name));
  const said = new Set(listRuns(words));
  const copied = room.history.flatMap(({ event }) =>
    event.type === "whispered" && event.actor !== speaker && !isSharedWith(event.audience)
      ? listRuns(event.text).filter((run) => said.has(run))
      : [],
  );
  if (copied.length === 0) return false;
  const open = [
    room.setting.situation,
    ...room.topics.flatMap(({ question, options }) => [question, ...Object.values(options)]),
    ...room.riders.map((rider) => rider.words),
    ...room.documents.flatMap(({ passages }) => passages.map(({ text }) => text)),
    ...room.history.flatMap(({ event }) => (event.audience === "all" && "text" in event && event.text) || []),
  ].map((text) => splitWords(text).join(" "));
  return copied.some((run) => !open.some((text) => text.includes(run)));
}
