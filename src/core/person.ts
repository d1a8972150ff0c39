import type { Event } from "./event.js";

/** The `model` of a seat that a person takes. */
export const HUMAN = "human";

export function isHuman(model: string): boolean {
  return model.trim().toLowerCase() === HUMAN;
}

/** The code of the pause in which a run waits for a person. */
export const WAITING = "run.person";

/** The most characters that a person may enter at once. */
export const LONGEST_ENTRY = 600;

/** One way to read what a person typed: in words, for them to confirm, and as the events of their act. */
export interface Reading<E extends Event = Event> {
  readonly words: string;
  readonly events: readonly E[];
  /** The words could mean something else, so it is never the default: the person must pick it. */
  readonly guessed?: boolean;
}

/** All that a person is shown for one act. It is made from their view, so it holds nothing that they may not know. */
export interface Cue<E extends Event = Event> {
  readonly question: string;
  /** How things stand. What follows its last blank line bears on this very question. */
  readonly room: readonly string[];
  /** Their own card. */
  readonly brief: readonly string[];
  /** What they might type. */
  readonly help: readonly string[];
  /** The entries that answer a question of yes or no outright. */
  readonly answers?: readonly string[];
  /** The default or the least binding reading first, or why there is none and what to do about it. */
  read(typed: string): readonly Reading<E>[] | string;
}

/** A person's confirmed act, posted to the run's inbox. Only the first for a step counts. */
export interface Entered {
  readonly type: "entered";
  readonly audience?: never;
  /** The id of the step. */
  readonly for: string;
  readonly events: readonly Event[];
}
