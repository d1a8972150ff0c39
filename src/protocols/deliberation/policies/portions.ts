import type { ZodArray, ZodType } from "zod";
import type { Message } from "../../../core/model.js";
import { estimateTokens } from "../../../core/usage.js";
import { countTokens, listPortions, type PlacedPassage } from "../../../mind/passages.js";
import type { DeliberationPolicy, WritingTurn } from "./policy.js";
import { writeOpening } from "./prompt.js";

/** The instructions, the task and the reply's schema. */
const TASK_TOKENS = 900;

/** The share of the room for text that is kept for what earlier portions said. */
const CARRIED_SHARE = 1 / 3;

/** How a window is shared out, in tokens, when a text is read. */
export interface Room {
  readonly portion: number;
  readonly carried: number;
  readonly reply: number;
}

/** A text that fits beside the question and the reply is one portion, however long. */
export function divideWindow(window: number, policy: DeliberationPolicy, question: string, text: number): Room {
  const reply = Math.min(policy.readingTokens, Math.floor(window / 4));
  const room = Math.max(window / 4, window - reply - TASK_TOKENS - estimateTokens(question));
  const carried = text <= room ? 0 : room * CARRIED_SHARE;
  return { portion: room - carried, carried, reply };
}

export interface Portion {
  readonly passages: readonly PlacedPassage[];
  /** The same for every seat that reads this portion, so a model that caches reads it once. */
  readonly opening: Message;
}

export function planReading(turn: WritingTurn, text: readonly PlacedPassage[]): { room: Room; portions: Portion[] } {
  const room = divideWindow(turn.voice.profile.window, turn.policy, turn.view.question, countTokens(text));
  const portions = listPortions(text, room.portion).map((passages, index, { length }) => {
    const title = length > 1 ? `Part ${index + 1} of ${length} of the document` : "The document";
    return { passages, opening: writeOpening(turn, title, passages) };
  });
  return { room, portions };
}

export function boundList<T extends ZodType>({ policy }: WritingTurn, list: ZodArray<T>, most: number): ZodArray<T> {
  return policy.boundsLists ? list.max(most) : list;
}
