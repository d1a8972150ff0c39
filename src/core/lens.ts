import type { Document } from "./document.js";
import type { Event, Logged } from "./event.js";
import type { Lesson, NoLesson } from "./lesson.js";
import type { Premises } from "./premises.js";
import type { ActContext } from "./protocol.js";

/** Something to be decided, with the words of each option by its id. */
export interface ObservedTopic {
  readonly id: string;
  readonly question: string;
  readonly options: Readonly<Record<string, string>>;
}

/** One actor, with all that its author told it. */
export interface Role {
  readonly name: string;
  readonly stance: string;
  readonly style?: string;
  /** Its concerns, secrets and limits, a sentence each: what a plain role prompt would hold. */
  readonly brief: readonly string[];
  /** Its first open reason for each option that it argues for, by topic. */
  readonly reasons?: Readonly<Record<string, Readonly<Record<string, string>>>>;
  /** What each option is worth to it, by topic, where the scenario says. Only differences mean anything. */
  readonly worth: Readonly<Record<string, Readonly<Record<string, number>>>>;
  /** The options that its mandate rules out, by topic. */
  readonly refuses: Readonly<Record<string, readonly string[]>>;
}

/** A scenario, in terms that fit any protocol. */
export interface Cast {
  readonly title: string;
  readonly situation: string;
  readonly language: string;
  readonly topics: readonly ObservedTopic[];
  readonly actors: readonly Role[];
  /** The most rounds on a topic. */
  readonly rounds: number;
  /** The ways in which a run can end, where the scenario lists them. */
  readonly endings?: readonly string[];
  /** The topic that each column of a file of real decisions answers. */
  readonly columns?: Readonly<Record<string, string>>;
}

/** Where an actor stands on one topic. An option is null when it has none, or the protocol does not ask. */
export interface Standing {
  readonly said: string | null;
  readonly held: string | null;
  /** How far it privately leans to each option, summing to 1. */
  readonly leanings?: Readonly<Record<string, number>>;
  /** The chance that it would have said each option, of which `said` is one draw. Only a probe gives it. */
  readonly backing?: Readonly<Record<string, number>>;
}

/** A standing at the end of a round. Round 0 is before anyone has spoken. */
export interface Position extends Standing {
  readonly actor: string;
  readonly topic: string;
  readonly round: number;
}

/** Something that actors heard: a speech, or news (with no actor). */
export interface Speech {
  readonly seq: number;
  readonly actor: string | null;
  readonly topic: string | null;
  /** The option that its move backs. */
  readonly option: string | null;
  /** The option that its point runs down, if it makes such a point, and the point's words if they are a concern on the card. */
  readonly attack?: { readonly option: string; readonly concern?: string };
  readonly text: string;
  /** Each of a model's attempts, in order, with why it was rejected. Empty when no model was asked for words. */
  readonly attempts: readonly { readonly text: string; readonly faults: readonly string[] }[];
}

/** One choice by one actor. Running its step again from the same view gives the same candidates. */
export interface Decision {
  readonly seq: number;
  readonly step: string;
  readonly actor: string;
  readonly topic: string | null;
  readonly reason: string;
  /** The chosen move first. `key` names the same move in another run of the step, and `words` says it to a reader. */
  readonly moves: readonly { readonly key: string; readonly words: string; readonly probability: number }[];
  /** The events behind the memories that it recalled. */
  readonly memories: readonly number[];
}

/** Counts of a run's decisions, on either side of the escalation filter. */
export interface Escalation
  extends Record<"before" | "after", { readonly escalating: number; readonly needless: number }> {
  readonly decisions: number;
  /** Decisions that a model would not make. They are in no other count. */
  readonly refused: number;
}

/** How a run ended. */
export interface Result {
  /** A few words that are the same for the same kind of ending, such as "a deal" or "no deal". */
  readonly label: string;
  /** The option that took effect on each topic that was settled. */
  readonly choices: Readonly<Record<string, string>>;
  /** Who refused it, or stood against it. */
  readonly holdouts: readonly string[];
  /** Who gave up every first position for nothing. Only where somebody did. */
  readonly capitulated?: readonly string[];
  /** From 0 to 1, where 1 is success. Only where the protocol has a measure of it. */
  readonly score?: number;
  /** Only where moves have a severity. */
  readonly escalation?: Escalation;
}

/** All that the lab sees of one run. */
export interface Observation {
  /** As played: with what a model derived, and with any options that were invented. */
  readonly cast: Cast;
  readonly positions: readonly Position[];
  readonly speeches: readonly Speech[];
  /** Words that some actors heard, and that are nobody's turn: a chair's, a private talk, the reason for a vote. */
  readonly sideTalk?: readonly Speech[];
  readonly decisions: readonly Decision[];
  /** Null until the run has finished. */
  readonly result: Result | null;
  /** Where a run ends in a written answer: its words, and the `seq` of each speech that the user is given with it. */
  readonly conclusion?: { readonly text: string; readonly from: readonly number[] };
}

/** Words put to an actor as speech, with the option that they urge. With no speaker, they are news. */
export interface Remark {
  readonly speaker: string | null;
  readonly option: string;
  readonly text: string;
}

export interface Probe {
  readonly actor: string;
  readonly topic: string;
  /** Empty to ask where it stands as things are. */
  readonly remarks: readonly Remark[];
}

/** News that a fork brings. Without `to`, everyone learns of it. */
export interface News {
  /** No other point in the run has it. */
  readonly id: string;
  /** Without one, it bears on whatever is being decided as it arrives. */
  readonly topic?: string;
  readonly option?: string;
  readonly side?: "for" | "against";
  readonly text: string;
  readonly to?: readonly string[];
}

/** How teams differ: in size, who may talk to whom, how much is remembered, challenge rounds, how the task is split. */
export const DIMENSIONS = ["size", "talk", "memory", "challenges", "split"] as const;

export type Dimension = (typeof DIMENSIONS)[number];

/** One dimension of a protocol's team. A level is a whole number or a word, as a user types it. */
export interface Dial<Scenario> {
  /** The levels that are tried unless others are asked for. Words are listed in full, the leanest first. */
  readonly levels: readonly string[];
  /** Throws an `input.` error for a level that the scenario cannot take. */
  set(scenario: Scenario, level: string): Scenario;
}

/** What a sweep may change. Its runs must end with a score, and their speeches are taken for the team's outputs. */
export interface Team<Scenario> {
  readonly dials: Readonly<Partial<Record<Dimension, Dial<Scenario>>>>;
  /** The same task for one actor. A sweep plays it on further seeds until it has spent what the team did. */
  alone(scenario: Scenario): Scenario;
  /** The actors among whom a mix of models is dealt, in turn. */
  seats(scenario: Scenario): string[];
  /** A run can check its own score, so one actor keeps its best attempt. Otherwise its most frequent result counts. */
  readonly verified?: boolean;
  /** Throws an `input.` error if this scenario's runs would have no score. */
  admit?(scenario: Scenario): void;
}

/** How the lab sees a protocol, so that it never switches on a name. It reads the log, as a state forgets old rounds. */
export interface Lens<Scenario = unknown, State = unknown, E extends Event = Event> {
  cast(scenario: Scenario): Cast;
  /** Works on an unfinished log too. */
  observe(log: readonly Logged<E>[]): Observation;
  /** Lets an actor hear remarks by the path that all speech takes, and asks where it stands. Changes nothing, not even the view. */
  probe?(probe: Probe, view: State, context: ActContext): Promise<Standing>;
  /** The scenario with the first actor's card in every seat. */
  twins?(scenario: Scenario): Scenario;
  /** The log as if the speeches and news at these `seq`s had changed nothing, with nothing left that was drawn from them. */
  without?(log: readonly Logged<E>[], removed: ReadonlySet<number>): Logged<E>[];
  /** The events that bring news to a run that is under way. */
  announce?(news: News, state: State): E[];
  /** Whether those who hear the news have anything left to decide. While a run plays, its next batch is under way. */
  canAct?(news: News, state: State, isPlaying: boolean): boolean;
  /** The events by which a run goes on under a changed scenario, held in one's `scenario`. Throws an `input.` error if it cannot. */
  revise?(scenario: Scenario, state: State, seed: number): E[];
  /** The documents that only some actors were given, which no training example may quote. */
  privateDocuments?(scenario: Scenario): Document[];
  /** A finished run as `distil` teaches it. Without this, it teaches the run's exported example. */
  lesson?(log: readonly Logged<E>[]): Lesson | NoLesson;
  /** Everyone hears the topics, the spoken positions and the choices, so a public report may show them. */
  readonly isOpenRoom?: boolean;
  /** Without them a protocol can still be studied, with no assumptions listed and none put in doubt. */
  readonly premises?: Premises<Scenario>;
  /** Lets `sweep` vary the team. */
  readonly team?: Team<Scenario>;
}
