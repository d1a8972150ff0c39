import type { Logged } from "./event.js";

/** An option's id for every topic's id. */
export type Terms = Readonly<Record<string, string>>;

/** A package, weighed for the user over many draws of the guesses. */
export interface WeighedPackage {
  readonly terms: Terms;
  /** In the user's own points. */
  readonly worth: number;
  /** Why the user could not sign it, or no vote could pass it. Null when nothing stands in the way. */
  readonly bar: string | null;
  /** The draws in which it passes, if the user signs. */
  readonly passes: number;
  /** Who could not sign it and in how many draws, the most reluctant first. */
  readonly refusals: readonly { readonly actor: string; readonly draws: number }[];
}

/** Someone at the table, as the scenario has them. */
export interface WeighedParty {
  readonly name: string;
  readonly stance: string;
  /** The ids of the topics, the dearest first. */
  readonly priorities: readonly string[];
  /** In words. */
  readonly redLines: readonly string[];
  readonly fallback: string | null;
  readonly secrets: readonly string[];
  /** Those that tell against the advised opening. */
  readonly concerns: readonly string[];
  /** Nothing passes without it. */
  readonly canBlock: boolean;
  /** The draws in which it prefers no deal to everything that the user could sign. */
  readonly prefersNoDeal: number;
}

/** Giving way on one topic, which is cheap for the user and dear to `partner`, for one on which it is the reverse. */
export interface Trade {
  readonly partner: string;
  readonly give: string;
  readonly get: string;
}

/** A guess on which the advice hangs: an actor's limit or, with a topic, how much it cares about that. */
export interface WeightyGuess {
  readonly actor: string;
  readonly topic: string | null;
  /** Which package it bears on most. */
  readonly bearsOn: "settle" | "opening";
  /** Of the `draws` in which the guess is lowest, and of as many in which it is highest, those in which that passes. */
  readonly low: number;
  readonly high: number;
  readonly draws: number;
}

/** What arithmetic alone says of a scenario, from one actor's side. */
export interface Findings {
  readonly title: string;
  readonly language: string;
  readonly draws: number;
  readonly topics: readonly { readonly id: string; readonly question: string; readonly options: Terms }[];
  /** What a deal needs, in a sentence or two. */
  readonly rule: string;
  readonly user: WeighedParty;
  readonly others: readonly WeighedParty[];
  /** Null when nothing that the user could sign passes in any draw. */
  readonly settle: WeighedPackage | null;
  /** Different ways to open, the advised one first. Empty when the user could sign nothing. */
  readonly openings: readonly WeighedPackage[];
  /** Others that could be settled for: nearly as sure, or surer and worth less. */
  readonly alternatives: readonly WeighedPackage[];
  /** Halfway between the user's favourite and the others', on every topic. */
  readonly split: WeighedPackage;
  /** By topic, the worst option that the user could take while the rest stays as in `settle`, if any is worse than that. */
  readonly limits: Terms;
  readonly trades: readonly Trade[];
  readonly guesses: readonly WeightyGuess[];
}

export interface RehearsedTurn {
  readonly speaker: string;
  readonly text: string;
  /** What the speaker does by it, such as "would refuse". */
  readonly action: string;
  /** `debrief` is what an actor told the user afterwards. */
  readonly kind: "objection" | "assent" | "debrief" | "other";
}

/** A spoken run, as the user needs to know it. */
export interface Rehearsal {
  /** The id of its run. */
  readonly id: string;
  readonly opening: Terms;
  readonly turns: readonly RehearsedTurn[];
  /** The package that was put to the vote. `words` has its options, of which the actors may have invented some. */
  readonly put: {
    readonly terms: Terms;
    readonly words: readonly string[];
    /** To the user, without the riders. Null if it has an invented option. */
    readonly worth: number | null;
    readonly riders: readonly string[];
    readonly passed: boolean;
    readonly refused: readonly string[];
  } | null;
}

/** What `prepare` needs of a protocol. `user` is the name of an actor. */
export interface Adviser<Scenario = unknown> {
  find(scenario: Scenario, user: string, seed: number): Findings;
  /** Over the same draws as `find`. */
  weigh(scenario: Scenario, user: string, seed: number, terms: Terms): WeighedPackage;
  /** The scenario as a short meeting in which the user has opened with these terms. */
  stage(scenario: Scenario, user: string, opening: Terms, turns: number): Scenario;
  read(log: readonly Logged[], user: string): Pick<Rehearsal, "turns" | "put">;
}
