import { z } from "zod";
import type { Actor } from "../../../mind/actor.js";
import type { Temper } from "../../../mind/choose.js";
import type { Mind } from "../../../mind/mind.js";
import type { Term } from "../../../mind/topic.js";
import type { Package } from "./move.js";
import type { Stage, Talks } from "./talks.js";

/** A field of text in a written move. One that is missing or of another type is read as empty. */
export const textField = z.string().catch("");

/** A move as a model or a person wrote it, in names and not ids. `Fields` are those of one kind's schema. */
export type Written<Fields extends z.ZodRawShape> = z.infer<z.ZodObject<Fields>> & {
  readonly kind: string;
  /** The one claim that the actor makes aloud. */
  readonly point: string;
};

/** Whose turn it is, and how the talks stand. */
export interface Speaker {
  readonly mind: Mind;
  readonly talks: Talks;
  /** The package that code advises. It fills the terms that an opening offer leaves out. */
  readonly advised?: Package;
  /** The riders that the speaker has proposed earlier in this turn. */
  readonly proposed?: readonly string[];
}

/** Gives the words of an option. */
export type NameTerm = (term: Term) => string;

/** All that the conference knows about one kind of move. `M` is the move as the log records it. */
export interface MoveDefinition<M, Fields extends z.ZodRawShape = z.ZodRawShape> {
  /** The fields that an actor writes, besides `kind` and `point`. */
  readonly schema: Fields;
  /** The stages at which it is legal, with the lines that explain it there to a model and to a person. */
  readonly stages: Partial<Record<Stage, { readonly prompt?: string; readonly menu?: readonly string[] }>>;
  /** A person makes the move by typing this, a colon, and their words. */
  readonly keyword?: string;
  /** Gives the move if that is what was written. Writers mistake kinds, so it is shown moves of every kind. */
  read(written: Written<Fields>, speaker: Speaker): M | undefined;
  /** Why the move is illegal, even at one of its stages. */
  forbid?(talks: Talks, actor: string, move: M): string | undefined;
  /** Whether it would commit the actor to something that the actor may not agree to. */
  breaksMandate?(actor: Actor, move: M): boolean;
  /** The terms that it puts forward for their own sake, which the escalation filter checks. */
  listUrged?(move: M): readonly Term[];
  /** What it changes, besides using a turn and being heard. */
  apply?(talks: Talks, actor: string, move: M): void;
  readonly temper: Temper;
  /** What a report calls one of them. */
  readonly noun: string;
  /** In the first person: the speech when no model words it. */
  say(move: M, name: NameTerm): string;
  /** In the past tense, to follow the actor's name: what a listener remembers. */
  recount(move: M, name: NameTerm): string;
  /** In the present tense, to follow the actor's name: the transcript's stage direction. */
  caption(move: M, name: NameTerm): string;
}

/** The `stages` of a move that is always legal. */
export function atEveryStage(prompt: string, ...menu: string[]): MoveDefinition<unknown>["stages"] {
  return { topic: { prompt, menu }, trade: { prompt }, draft: { prompt, menu } };
}
