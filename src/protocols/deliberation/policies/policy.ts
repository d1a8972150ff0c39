import type { Random } from "../../../core/random.js";
import type { Voice } from "../../../core/voice.js";
import type { DeliberationState } from "../rules/state.js";

/** All that an act has to work with. */
export interface WritingTurn {
  readonly actor: string;
  readonly view: DeliberationState;
  readonly voice: Voice;
  readonly random: Random;
  readonly policy: DeliberationPolicy;
}

/** How much a model is asked for at once. Every model makes the same moves, in its own words. */
export interface DeliberationPolicy {
  readonly temperature: number;
  /** The most words that each kind of text is asked to have. */
  readonly words: Readonly<Record<"objection" | "perspective" | "challenge" | "recommendation", number>>;
  /** How many of each are asked for from one portion of the documents. */
  readonly most: Readonly<Record<"objections" | "conflicts" | "sums" | "claims", number>>;
  /** The longest reply to a portion. */
  readonly readingTokens: number;
  /** The schema holds a list to its length, for a model that would go on until it is cut off. */
  readonly boundsLists: boolean;
  /** Whether later steps see the objections to the documents in full. A small model copies what it is shown. */
  readonly showsObjections: boolean;
  /** Code names the question's language, for a model that would slip into English. */
  readonly namesLanguage: boolean;
  /** The synthesiser's yes or no is weighed before it writes, since a small model follows whatever it read last. */
  readonly weighsDecision: boolean;
}
