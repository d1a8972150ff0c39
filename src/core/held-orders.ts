import type { Event } from "./event.js";

/** An order, or leaving one out, with the points that it is expected to bring its team. */
export interface HeldCourse {
  readonly words: string;
  readonly severity: number;
  /** For each objective, if none of the scenario's cases arises. */
  readonly objectives: readonly { readonly text: string; readonly points: number }[];
  /** In all, and at worst and at best over those cases. */
  readonly points: { readonly quiet: number; readonly worst: number; readonly best: number };
}

export interface HeldOrder {
  /** Its id: its place, from 1, among all the orders that the run has held for review. No other ever has it. */
  readonly number: number;
  readonly team: string;
  readonly round: number;
  readonly held: HeldCourse;
  readonly milder: HeldCourse;
  /** Whether the points come from authored effects alone, or in part from a model's judgement. */
  readonly basis: string;
  /** The audit trail of each member's last ballot. `moves` has the chosen one first. */
  readonly ballots: readonly {
    readonly actor: string;
    /** It voted for the held order. Otherwise its reason is for the first of its `moves`, if it has any. */
    readonly backed: boolean;
    readonly reason: string;
    readonly moves: readonly { readonly words: string; readonly probability: number }[];
    readonly recalled: readonly string[];
  }[];
}

/** Every order, or move in a conference, that the escalation filter has held for review. */
export interface Holds {
  readonly waiting: readonly WaitingOrder[];
  /** `dropped`: its team was asked again about another order. */
  readonly settled: readonly {
    readonly number: number;
    readonly team: string;
    readonly fate: EscalationVerdict | "dropped";
  }[];
}

export interface WaitingOrder {
  readonly order: HeldOrder;
  /** The event that gives it a verdict. */
  reviewed(verdict: EscalationVerdict, note: string | undefined): Event;
}

/** What a reviewer does with a held move. */
export type EscalationVerdict = "approve" | "replace" | "again";
