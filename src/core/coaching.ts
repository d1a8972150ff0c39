import type { Event, Logged } from "./event.js";
import type { Protocol, Step } from "./protocol.js";

/** What the coach marks, each with its title. */
export const MISTAKES = {
  "weak-anchor": "A weak or missing anchor",
  "unreturned-concession": "A concession with nothing in return",
  "bid-against-self": "Bidding against yourself",
  "limit-given-away": "Your limit given away",
  "secret-given-away": "A secret given away",
  "question-never-asked": "A question never asked",
  "trade-missed": "A trade missed",
  "no-reason": "An offer with no reason",
  "closed-early": "Closing too early",
  "deal-refused": "A good deal refused",
  "plan-dropped": "Your plan dropped",
} as const;

export const STRENGTHS = {
  "strong-anchor": "An ambitious opening",
  "good-question": "A good question",
  "trade-offered": "A trade, where others would concede",
  "held-firm": "Holding your ground",
} as const;

export type MistakeKind = keyof typeof MISTAKES;
export type StrengthKind = keyof typeof STRENGTHS;

/** How one person came out. Every figure is in the scenario's scores, and null where those cannot say. */
export interface SeatOutcome {
  /** The deal's terms in words. Null without a deal. */
  readonly deal: string | null;
  /** What the result is worth to the person. No deal is worth their walk-away value. */
  readonly worth: number | null;
  readonly walkAway: number | null;
  /** The most that everyone's limits allowed them. */
  readonly best: number | null;
  /** How much of the way from `walkAway` to `best` they came, from 0 to 1. */
  readonly share: number | null;
  /** What they could have had besides, at no cost to anyone. */
  readonly wasted: number | null;
  /** What the deal is worth to the others, on average. */
  readonly others: number | null;
  /** The best possible deals: those that could pass, and could not be bettered for both the person and the others. */
  readonly frontier: readonly { readonly worth: number; readonly others: number }[];
}

/** What the coach says of one of the person's turns. */
export interface TurnNote<Kind> {
  readonly kind: Kind;
  readonly title: string;
  readonly turn: string;
  readonly quotation: string;
  readonly comment: string;
  /** What the others privately made of that turn. */
  readonly theirNotes: readonly { readonly actor: string; readonly text: string }[];
}

/** The person's result in forks that begin with the better words, and in as many that begin with their own. */
export interface WordsTest {
  readonly pairs: number;
  readonly better: number;
  readonly original: number;
}

export interface MistakeNote extends TurnNote<MistakeKind> {
  /** The most that it can have cost, in the person's scores. Null where no figure can be put on it. */
  readonly cost: number | null;
  /** It is of one of the three turns that cost most. */
  readonly leads: boolean;
  readonly betterWords: string;
  readonly test: WordsTest | null;
  /** What the test showed, or why there was none. Empty for a note that does not lead. */
  readonly verdict: string;
}

export interface Coaching {
  readonly actor: string;
  /** The coach's opening words. */
  readonly headline: string;
  readonly outcome: SeatOutcome;
  /** The costliest turn's first. */
  readonly mistakes: readonly MistakeNote[];
  readonly strengths: readonly TurnNote<StrengthKind>[];
  /** Every turn of the person's, from any of which they can try again. */
  readonly turns: readonly string[];
  /** How many hints they asked for. */
  readonly hints: number;
  /** Whether a model has read their words. Until then, the notes are code's alone. */
  readonly wordsRead: boolean;
  /** For a second try: the run that it replays, from which turn, and how that one ended. */
  readonly earlier: { readonly run: string; readonly turn: string; readonly outcome: SeatOutcome } | null;
}

/** What the coach's model answered and wrote, each under the key by which it was asked. */
export interface CoachRemarks {
  readonly answers: Readonly<Record<string, boolean>>;
  readonly words: Readonly<Record<string, string>>;
}

/** What is stored about a person's play outside its own log. */
export interface CoachRecord {
  readonly remarks?: CoachRemarks;
  /** By the key of a `BetterTurn`. */
  readonly tests?: Readonly<Record<string, WordsTest>>;
  /** The finished run of which this one is a fork. */
  readonly parentLog?: readonly Logged[];
}

/** One of the person's turns, as the coach would have played it. */
export interface BetterTurn {
  readonly key: string;
  readonly turn: string;
  readonly events: readonly Event[];
}

/** A protocol's coach. It is given only finished runs. */
export interface Coach<E extends Event = Event> {
  /** The side run in which a model reads the person's words, and writes better ones. */
  createReading(log: readonly Logged<E>[], actor: string): Protocol<unknown, unknown, Event, Step, CoachRemarks>;
  /** The turns that are worth testing in forks. */
  listBetterTurns(log: readonly Logged<E>[], actor: string, remarks?: CoachRemarks): BetterTurn[];
  /** What a run's result is worth to the person. */
  measure(log: readonly Logged<E>[], actor: string): number | null;
}
