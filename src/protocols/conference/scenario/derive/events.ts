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
  /** In the order of the seats. */
  readonly names: readonly string[];
  readonly stances: readonly string[];
}

export interface DerivedOptions {
  readonly topic: string;
  readonly options: Readonly<Record<string, string>>;
  readonly doubtful: boolean;
  /** For each of the first stances, the option that was drawn from it alone; null where none was. */
  readonly demands?: readonly (string | null)[];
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
  /** By topic, the option that was drawn from this actor's own stance. */
  readonly demanded: Readonly<Record<string, string>>;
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
