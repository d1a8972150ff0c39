import type { Event } from "./event.js";
import type { Step } from "./protocol.js";

/** One way in which the author's numbers could be wrong. */
export interface Doubt<Scenario> {
  /** Unique, and the same on every resumption. */
  readonly id: string;
  /** `size` is a share of the range of the scores concerned. */
  at(size: number): { readonly words: string; readonly scenario: Scenario };
}

/** What a protocol's scenarios take for granted: how it is filled in before play, listed, and put in doubt. */
export interface Premises<Scenario = unknown> {
  /** Whether the step fills in the scenario, and so comes before play. */
  derives(step: Step): boolean;
  /** The scenario at the end of those steps, with nothing left to derive. */
  derived(log: readonly Event[]): Scenario | undefined;
  /** The variant, with whatever was derived for the original and still holds. */
  carry(original: Scenario, derived: Scenario, variant: Scenario): Scenario;
  assumptions(scenario: Scenario): Assumption[];
  doubts(scenario: Scenario): Doubt<Scenario>[];
  /** What arrives from outside during play. */
  news(scenario: Scenario): ScheduledNews[];
  /** As files: one that can be corrected and studied again, and its public part. */
  saved(scenario: Scenario): { readonly name: string; readonly content: string; readonly editable: true }[];
}

/** Something that the result rests on, and where it came from. */
export interface Assumption {
  /** Null for what concerns the whole scenario. */
  readonly actor: string | null;
  /** Such as "stance", "scores", "walk-away value" or "concern". */
  readonly part: string;
  /** In words. A secret's text is left out. */
  readonly text: string;
  readonly origin: "authored" | "cited" | "derived";
  /** The passage or source of a cited one. */
  readonly source?: string;
  /** Derived, and most in need of checking. */
  readonly doubtful?: boolean;
}

/** Arrives at the start of a round, for everyone unless it says `to` whom. */
export interface ScheduledNews {
  readonly topic: string;
  readonly round: number;
  readonly to?: readonly string[];
  readonly text: string;
}
