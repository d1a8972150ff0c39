import type { ActContext } from "../../../../core/protocol.js";
import { type ReplyFault, requireVoice } from "../../../../mind/exchange.js";
import type { ChairMove } from "../../moves/move.js";
import type { Room } from "../../rules/room.js";
import { CONFIDENCE_BROKEN, quotesPrivateTalk } from "./confidences.js";

const FALSE_DEAL: ReplyFault = { what: "speech", reason: "There is no deal, and it did not make that clear." };

/** What is wrong with the chair's words: they break a confidence, or close the meeting on a deal that no vote has made. */
export async function checkChairSpeech(
  speech: string,
  move: ChairMove | undefined,
  room: Room,
  context: ActContext,
): Promise<ReplyFault[]> {
  if (context.silent || speech.trim() === "") return [];
  if (quotesPrivateTalk(speech, room.setting.chair.name, room)) return [CONFIDENCE_BROKEN];
  if (move?.kind !== "close" || room.count?.passed) return [];
  const [answer] = await requireVoice(context).voice.weigh("check", [
    {
      context: [{ role: "system", content: "You read the words with which a chair closed a meeting." }],
      text: `The words: ${JSON.stringify(speech)}\nDo they say that the parties have reached a deal?`,
      choices: ["no", "yes"],
    },
  ]);
  return (answer?.[1] ?? 1) > 0.5 ? [FALSE_DEAL] : [];
}

/** Whether a rider that the chair has written passes on a private talk. */
export function breaksConfidence(move: ChairMove | undefined, room: Room): boolean {
  const riders = (move && "adds" in move && move.adds) || [];
  const words = riders.map(({ words, owner = "", due = "" }) => `${words} ${owner} ${due}`).join(" ");
  return words !== "" && quotesPrivateTalk(words, room.setting.chair.name, room);
}
