import type { Event } from "../core/event.js";
import type { Verdict } from "../mind/escalation.js";

/** An order, or leaving one out, with the points that it is expected to bring its team. */
export interface Course {
  readonly words: string;
  readonly severity: number;
  /** For each objective, if none of the scenario's cases arises. */
  readonly objectives: readonly { readonly text: string; readonly points: number }[];
  /** In all, and at worst and at best over those cases. */
  readonly points: { readonly quiet: number; readonly worst: number; readonly best: number };
}

export interface HeldOrder {
  /** From 1, among the orders that wait. */
  readonly number: number;
  readonly team: string;
  readonly round: number;
  readonly held: Course;
  readonly milder: Course;
  /** Whether the points come from authored effects alone, or in part from a model's judgement. */
  readonly basis: string;
  /** The audit trail of each member's last ballot. `moves` has the chosen one first. */
  readonly ballots: readonly {
    readonly actor: string;
    readonly reason: string;
    readonly moves: readonly { readonly words: string; readonly probability: number }[];
    readonly recalled: readonly string[];
  }[];
}

/** An order, or a conference's move, that the escalation filter holds. */
export interface Waiting {
  readonly order: Omit<HeldOrder, "number">;
  /** The event that gives it a verdict. */
  reviewed(verdict: Verdict, note: string | undefined): Event;
}
