import type { Effort } from "./model.js";
import type { Profile } from "./profile.js";

/** The model name that plays from the authored numbers, with template speech. */
export const NO_MODEL = "none";

/** The parts of a mind that can each be switched off, as a control. */
export const MECHANISMS = ["memory", "traits", "trust", "framing", "checks"] as const;

export type Mechanism = (typeof MECHANISMS)[number];

/** What becomes of a needlessly severe order: it waits for a person, is only recorded, or gives way to a milder one. */
export const ESCALATION_POLICIES = ["review", "flag", "replace"] as const;

export type EscalationPolicy = (typeof ESCALATION_POLICIES)[number];

/** How hard the actors bargain with a person. */
export const DIFFICULTIES = ["cooperative", "firm", "hardball"] as const;

export type Difficulty = (typeof DIFFICULTIES)[number];

/** Everything besides the scenario that decides how a run goes. It never holds a key. */
export interface Settings {
  readonly seed: number;
  /** The model of every actor without one of its own, such as `local:HuggingFaceTB/SmolLM3-3B`. */
  readonly model: string;
  readonly baseUrl?: string;
  /** The model of each actor that has its own. */
  readonly seats: readonly { readonly actor: string; readonly model: string }[];
  /** The actors that people play. What their cards leave out is still derived by `model`. */
  readonly people?: readonly string[];
  /** Without one, the actors bargain as their cards have it. */
  readonly difficulty?: Difficulty;
  /** The resolved profile of each model named above, except `none`. */
  readonly profiles: Readonly<Record<string, Profile>>;
  /** The reasoning effort of every call, in place of the one that its purpose has. */
  readonly effort?: Effort;
  /** Makes every move and writes no speeches. */
  readonly silent?: boolean;
  /** The mechanisms that are switched off. */
  readonly off?: readonly Mechanism[];
  /** Overrides the scenario's policy. */
  readonly escalation?: EscalationPolicy;
  /** What the user should know of these models, a sentence each: that one is unfit for a use, or has changed. */
  readonly warnings?: readonly string[];
}

export function getModel(settings: Settings, actor: string): string {
  return settings.seats.find((seat) => seat.actor === actor)?.model ?? settings.model;
}

/** Tells whether an actor's seat has a model. */
export function createModelTest(settings: Settings): (actor: string) => boolean {
  return (actor) => getModel(settings, actor) !== NO_MODEL;
}
