import type { EngineEvent, Event } from "./event.js";
import type { Cue } from "./person.js";
import type { Random } from "./random.js";
import type { Command, Ran, Sandbox } from "./sandbox.js";
import type { Difficulty, EscalationPolicy, Mechanism } from "./settings.js";
import type { Stop } from "./store.js";
import type { Folding } from "./view.js";
import type { Voice } from "./voice.js";

/**
 * Plain data that names a piece of work. With an actor it is an act, without one a ruling. Its id is unique in the
 * run and the same on every replay. An act carries no content: whatever it knows comes from its actor's view.
 */
export interface Step {
  readonly id: string;
  readonly actor?: string;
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
  /** The run's `Settings.difficulty`. */
  readonly difficulty?: Difficulty;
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
