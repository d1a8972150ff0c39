import type { Settings } from "./settings.js";

/** The version of the log's format, recorded in every run's first event. */
export const LOG_FORMAT = 1;

/** Who may know of an event: everyone, or the named actors. */
export type Audience = "all" | readonly string[];

/** An immutable fact, as plain JSON. Without an audience, no actor knows of it. */
export interface Event {
  readonly type: string;
  readonly audience?: Audience;
}

/** An event in a log: `seq` counts from 0, and `step` is the id of the step that made it. */
export type Logged<E extends Event = Event> = E & { readonly seq: number; readonly step: string };

/** Where a fork came from. */
export interface Parent {
  readonly id: string;
  /** The fork's log begins with the parent's events before this one. */
  readonly seq: number;
  /** The first turn that was played again, or "0" for the start. */
  readonly turn: string;
  /** What the fork changed, a sentence each. */
  readonly changes: readonly string[];
}

/** The title of the first run, given that of any fork of it. */
export function withoutForkMark(title: string): string {
  return title.replace(/ \(fork of \w+\)$/, "");
}

/** The first event of every run. */
export interface Started<Scenario = unknown> {
  readonly type: "started";
  readonly audience?: never;
  readonly format: number;
  readonly protocol: string;
  readonly scenario: Scenario;
  readonly settings: Settings;
  readonly parent?: Parent;
}

/** Replaces the settings from here on, as when a run is resumed on another model. */
export interface Reconfigured {
  readonly type: "reconfigured";
  readonly audience?: never;
  readonly settings: Settings;
}

/** A model or a provider's filter refused one of an act's calls. No protocol folds it. */
export interface ModelRefused {
  readonly type: "model-refused";
  readonly audience?: never;
  readonly actor: string;
  readonly purpose: string;
  readonly by: string;
}

export function isModelRefused(event: Event): event is ModelRefused {
  return event.type === "model-refused";
}

export type EngineEvent<Scenario = unknown> = Started<Scenario> | Reconfigured;

/** The scenario that a run began with, and each later form of it, such as a fork's. */
export function listScenarios(log: readonly Event[]): unknown[] {
  return log.flatMap((event) => ("scenario" in event ? [event.scenario] : []));
}
