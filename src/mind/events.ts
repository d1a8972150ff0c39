import type { Document } from "../core/document.js";
import type { Mechanism } from "../core/settings.js";
import type { Actor } from "./actor.js";
import type { Term } from "./topic.js";

interface Private {
  readonly audience: readonly [string];
  readonly actor: string;
}

/** Gives an actor its own card, interests and secrets. A later one changes the card, and keeps what it has heard. */
export interface Briefed extends Private {
  readonly type: "briefed";
  readonly brief: Actor;
  /** The run's `Settings.off`. A later brief that leaves it out keeps it. */
  readonly off?: readonly Mechanism[];
}

/** Tells an actor which documents are for it alone, so that what it says can be checked against them. */
export interface Confided extends Private {
  readonly type: "confided";
  readonly documents: readonly Document[];
}

/** What one point meant to one actor. */
export interface Appraisal {
  readonly point: string;
  /** The event that brought the point. */
  readonly heard: number;
  readonly topic: string;
  readonly option: string;
  /** From -1 to 1: how far the point makes the option bad or good for the actor's goal. Null if the model could not say. */
  readonly effect: number | null;
  readonly trust: number;
  /** The signed pull on belief, where the actor's first view weighs 1. */
  readonly weight: number;
  /** The weight that it would have at full trust, from which it is weighed again when trust changes. */
  readonly force?: number;
}

export interface Appraised extends Private {
  readonly type: "appraised";
  readonly appraisals: readonly Appraisal[];
}

/** What an option that somebody invented is worth to this actor, judged against the listed ones. */
export interface Valued extends Private {
  readonly type: "valued";
  readonly topic: string;
  readonly option: string;
  /** The share of each listed option in the estimate. */
  readonly like: Readonly<Record<string, number>>;
}

/** What an option or a rider is now worth to an actor, in its own points and by its own judgement. */
export interface Revalued extends Private {
  readonly type: "revalued";
  readonly item: (Term & { readonly invented?: true }) | { readonly rider: string };
  readonly points: number;
  readonly reason: string;
}

/** One exchange of an actor's chat with its model. The notes come back to it on every later turn. */
export interface Noted extends Private {
  readonly type: "noted";
  /** What it believes and why, what it thinks that the others want, and its plan. */
  readonly notes: string;
  /** The option that it privately holds best, by topic. */
  readonly holds?: Readonly<Record<string, string>>;
  /** The `seq` of the last event that it had heard. */
  readonly heard: number;
  /** What it was asked after hearing that, and the reply that stood. */
  readonly asked: string;
  readonly reply: string;
}

/** An actor's own summary of its chat, which from now on stands in for everything up to the event `through`. */
export interface Summarised extends Private {
  readonly type: "summarised";
  readonly through: number;
  readonly text: string;
}

/** Code refused something that a model decided. Reports count these. */
export interface Overridden extends Private {
  readonly type: "overridden";
  /** What was refused, such as a move's kind or "speech". */
  readonly what: string;
  readonly reason: string;
  /** The model was asked again; the thing was left out; or code put its own in its place. */
  readonly fate: "sent back" | "dropped" | "replaced";
}

/** A claim or a promise was resolved before this actor's eyes. Holds the speaker's new record, and the trust in it. */
export interface Trusted extends Private, Resolution, TrackRecord {
  readonly type: "trusted";
  readonly before: number;
  readonly after: number;
}

/** The audit trail of one choice. */
export interface Chose<Move = unknown> extends Private {
  readonly type: "chose";
  readonly move: Move;
  readonly reason: string;
  readonly probability: number;
  readonly alternatives: readonly { readonly move: Move; readonly probability: number }[];
  /** The events behind the memories that were recalled. */
  readonly memories: readonly number[];
  /** Who wrote the candidates. `fallback`: the model gave nothing that could be used, so code agreed to nothing for it. */
  readonly by: "code" | "model" | "fallback" | "person";
  /** The move was drawn from a free model's stated alternatives, in place of its first choice, and `reason` is its own. */
  readonly drawn?: true;
  /** Moves that the model wrote and code refused. */
  readonly refused?: readonly Move[];
}

/** Why a speech was rejected. */
export type Fault = "empty" | "garbled" | "off-move" | "repeat" | "secret" | "misquote" | "invented" | "language";

export interface Attempt {
  readonly text: string;
  readonly faults: readonly Fault[];
}

/** Every attempt at one speech, after any point that was withheld from it. No actor knows of it, since a rejected attempt may hold a secret. */
export interface Checked {
  readonly type: "checked";
  readonly audience?: never;
  readonly actor: string;
  readonly attempts: readonly Attempt[];
}

/**
 * Where a speech's words came from: the model's first attempt or its retry; a template, after both failed; or `plain`
 * template words by design, as with no model and in a silent run; or a `person`.
 */
export type Wording = "model" | "retry" | "template" | "plain" | "person";

export type MindEvent<Move = unknown> =
  | Briefed
  | Confided
  | Appraised
  | Valued
  | Revalued
  | Noted
  | Summarised
  | Overridden
  | Trusted
  | Chose<Move>
  | Checked;

/** How often one speaker has proved right and wrong on one topic, with older cases faded. */
export interface TrackRecord {
  readonly speaker: string;
  /** Null for what concerns no one topic, which then counts on all of them. */
  readonly topic: string | null;
  readonly right: number;
  readonly wrong: number;
}

/** How something that a speaker said has turned out. */
export interface Resolution {
  readonly speaker: string;
  readonly topic: string | null;
  readonly result: "confirmed" | "refuted" | "kept" | "broken";
  /** The id of the promise, or of the point that made the claim, which from now on counts in full or not at all. */
  readonly point?: string;
  /** The id of the news that settled a claim. */
  readonly news?: string;
}
