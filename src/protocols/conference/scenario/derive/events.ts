import type { Actor } from "../../../../mind/actor.js";
import type { Topic } from "../../../../mind/topic.js";

/** What everyone knows before play. */
export interface Background {
  readonly situation: string;
  readonly language: string;
  readonly topics: readonly Topic[];
}

/** Asks the chair for the options that topics lack. */
export interface OptionsAsked {
  readonly type: "options-asked";
  readonly audience: readonly [string];
  readonly background: Background;
  readonly stances: readonly string[];
}

export interface DerivedOptions {
  readonly topic: string;
  readonly options: Readonly<Record<string, string>>;
  readonly doubtful: boolean;
}

export interface OptionsDerived {
  readonly type: "options-derived";
  readonly audience: readonly [string];
  readonly topics: readonly DerivedOptions[];
}

/** Deals an actor its own card. Secrets stay out of it, so none can become a concern, which is said aloud. */
export interface CardAsked {
  readonly type: "card-asked";
  readonly audience: readonly [string];
  readonly background: Background;
  readonly card: Actor;
}

/** The parts that replace the card's own. */
export type Filling = Pick<Actor, "positions" | "scores" | "concerns" | "derived" | "doubtful">;

export interface CardDerived {
  readonly type: "card-derived";
  readonly audience: readonly [string];
  readonly actor: string;
  readonly filling: Filling;
}

export type DerivationEvent = OptionsAsked | OptionsDerived | CardAsked | CardDerived;
