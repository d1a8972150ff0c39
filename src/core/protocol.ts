import type { ZodType } from "zod";
import type { EngineEvent, Event } from "./event.js";
import type { Answer, Question, Reply, SayRequest } from "./model.js";
import type { Cue } from "./person.js";
import type { Profile } from "./profile.js";
import type { Random } from "./random.js";
import type { Command, Ran, Sandbox } from "./sandbox.js";
import type { EscalationPolicy, Mechanism } from "./settings.js";
import type { Stop } from "./store.js";
import type { Folding } from "./view.js";

/**
 * Plain data that names a piece of work. With an actor it is an act, without one a ruling. Its id is unique in the
 * run and the same on every replay. An act carries no content: whatever it knows comes from its actor's view.
 */
export interface Step {
  readonly id: string;
  readonly actor?: string;
}

/** A request as a protocol writes it. The engine adds the seed, and keeps `purpose` with the recorded call. */
export interface VoiceRequest extends Omit<SayRequest, "seed" | "schema"> {
  readonly purpose: string;
  /** Streams the text to the operator as it is written. */
  readonly live?: boolean;
  /** If this one request is refused, as for its length, the reply is empty and says why, and the run goes on. */
  readonly mayFail?: boolean;
}

/** An actor's model, as an act sees it: every call is budgeted and recorded, and replayed on resumption. */
export interface Voice {
  readonly profile: Profile;
  say(asking: VoiceRequest): Promise<Reply>;
  /** Asks for an object, and once more with the error if the reply does not fit. Null when neither fits. */
  sayObject<T>(asking: VoiceRequest, schema: ZodType<T>): Promise<T | null>;
  /** Answers are cached by model and question. An empty batch costs nothing. */
  weigh(purpose: string, questions: readonly Question[]): Promise<Answer[]>;
}

export interface ActContext {
  /** Seeded by the run's seed and the step's id. */
  readonly random: Random;
  /** Null when the actor's model is `none`. */
  readonly voice: Voice | null;
  /** Make the move, and ask the model for no speech. */
  readonly silent: boolean;
  /** The run's `Settings.off`. */
  readonly off?: readonly Mechanism[];
  /** The run's `Settings.escalation`. */
  readonly escalation?: EscalationPolicy;
  /** A person has the seat, and this step has no cue. */
  readonly person?: boolean;
  /** Runs a command in the protocol's sandbox. It is recorded, and replayed on resumption. */
  readonly run?: (purpose: string, command: Command) => Promise<Ran>;
}

/** Who acts when, and what takes effect. */
export interface Protocol<
  Scenario = unknown,
  State = unknown,
  E extends Event = Event,
  S extends Step = Step,
  Outcome = unknown,
> extends Folding<State, E | EngineEvent<Scenario>> {
  readonly name: string;
  /** Where its acts run commands. */
  readonly sandbox?: Sandbox;
  /** The next batch of steps, which run concurrently from the same state. Empty when the run is over. */
  next(state: State): readonly S[];
  /** What an actor attempts, knowing only its view. */
  act(step: S & { readonly actor: string }, view: State, context: ActContext): Promise<E[]>;
  /** What a person in the seat is asked in place of the act. Null for a step that needs nothing from them. */
  cue?(step: S & { readonly actor: string }, view: State): Promise<Cue<E> | null>;
  /** What takes effect: a pure function of the state and the seed. */
  rule(step: S, state: State, random: Random): E[];
  /** What it means that someone has resumed the run from this pause, once the inbox has been read. */
  resumed?(pause: Stop, state: State): E[];
  outcome(state: State): Outcome;
}
