import type { Event } from "../../core/event.js";
import type { Step } from "../../core/protocol.js";
import type { ChatNews } from "../controls/state.js";
import type { Assumption } from "./record.js";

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
  news(scenario: Scenario): ChatNews[];
  /** As files: one that can be corrected and studied again, and its public part. */
  saved(scenario: Scenario): { readonly name: string; readonly content: string; readonly editable: true }[];
}
