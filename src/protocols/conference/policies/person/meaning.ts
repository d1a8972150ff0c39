import type { Term } from "../../../../mind/topic.js";
import type { WrittenMove } from "../../moves/lookup.js";

/** What an entry says, whether the menu or a model read it, and before the rules have had their say. */
export interface Meaning {
  /** A yes or a no to whatever awaits the person's answer. */
  readonly accepts?: boolean;
  /** The terms that they put forward, those that they ask in return, and those that they speak against. */
  readonly offered: readonly Term[];
  readonly required: readonly Term[];
  readonly opposed: readonly Term[];
  /** The conditions that no listed term covers. Each becomes a rider. */
  readonly conditions: readonly string[];
  /** Riders to add to the draft or to drop from it, as +R1 or -R1. */
  readonly riders: readonly string[];
  /** Whom they address or agree with. */
  readonly target?: string;
  /** Moves that need no terms, such as a question or a promise. */
  readonly others: readonly WrittenMove[];
  /** The entry without the keyword that began it, which is not for the room to hear. */
  readonly aloud?: string;
  /** They keep their position, and say no more. */
  readonly passes?: boolean;
}

/** Speech that makes no move. */
export const TALK: Meaning = { offered: [], required: [], opposed: [], conditions: [], riders: [], others: [] };
