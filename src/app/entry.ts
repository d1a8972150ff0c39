import type { EngineEvent, Event, Logged } from "../core/event.js";
import type { Protocol, Step } from "../core/protocol.js";
import type { Settings } from "../core/settings.js";
import type { Call, RunRecord } from "../core/store.js";
import type { Line } from "./watcher.js";

export interface Deliverable {
  readonly name: string;
  readonly content: string;
  /** Meant to be edited, so it never replaces a file that differs from it. */
  readonly editable?: boolean;
}

/** All that is stored of a run. */
export interface Stored<E extends Event = Event, Outcome = unknown> {
  readonly run: RunRecord<Outcome>;
  readonly log: readonly Logged<E>[];
  readonly calls: readonly Call[];
}

/** All that the use cases need to know of one protocol. */
export interface Entry<
  Scenario = unknown,
  State = unknown,
  E extends Event = Event,
  S extends Step = Step,
  Outcome = unknown,
> {
  readonly protocol: Protocol<Scenario, State, E, S, Outcome>;
  /** The deliverables that every run writes, so that their folder can be checked before it starts. */
  readonly files: readonly string[];
  /** Throws an `input.` error unless these settings can play the run from this state. */
  admit(state: State, settings: Settings): void;
  /** `state` includes the event. */
  lines(event: Logged<E | EngineEvent<Scenario>>, state: State): Line[];
  /** How far the run has come, in a few words. */
  stage(state: State): string;
  deliverables(stored: Stored<E | EngineEvent<Scenario>, Outcome>): Deliverable[];
  /** The outcome in words, a line each, with whatever the user should check. */
  summary(stored: Stored<E | EngineEvent<Scenario>, Outcome>): string[];
}
