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

/** Something that a person can pick. An option is named in a sentence; actions are listed with semicolons. */
export interface MenuChoice {
  readonly kind: "option" | "action";
  readonly words: string;
  /** A short form to type in place of the words. */
  readonly id?: string;
  readonly note?: string;
}

export type CueLine = string | MenuChoice;

/** All that a person is shown for one act. It is made from their view, so it holds nothing that they may not know. */
export interface Cue<E extends Event = Event> {
  readonly question: string;
  /** How things stand, apart from this question. */
  readonly background: readonly CueLine[];
  /** What bears on this question, with the choices. */
  readonly menu: readonly CueLine[];
  /** Their own card. */
  readonly brief: readonly string[];
  /** What they might type. */
  readonly help: readonly string[];
  /** The entries that answer a question of yes or no outright. */
  readonly answers?: readonly string[];
  /** The default or the least binding reading first, or why there is none and what to do about it. */
  read(typed: string): readonly Reading<E>[] | string;
}

export function formatCueLine(line: CueLine): string {
  if (typeof line === "string") return line;
  const { kind, words, id, note } = line;
  if (kind === "action") return `- ${id ? `${id}: ` : ""}${words}${note ? ` (${note})` : ""}`;
  return `- ${words}${id ? ` [${id}]` : ""}${note ? `: ${note}` : ""}`;
}

/** The background and the menu as text, for a terminal and for the API's `room`. */
export function formatRoom({ background, menu }: Pick<Cue, "background" | "menu">): string[] {
  return [...background, "", ...menu].map(formatCueLine);
}

/** A person's confirmed act, posted to the run's inbox. Only the first for a step counts. */
export interface Entered {
  readonly type: "entered";
  readonly audience?: never;
  /** The id of the step. */
  readonly for: string;
  readonly events: readonly Event[];
}
