import type { Event } from "./event.js";
import type { Voice } from "./voice.js";

/** The `model` of a seat that a person takes. */
export const HUMAN = "human";

export function isHuman(model: string): boolean {
  return model.trim().toLowerCase() === HUMAN;
}

/** The code of the pause in which a run waits for a person. */
export const WAITING = "run.person";

/** The most characters that a person may enter at once. */
export const LONGEST_ENTRY = 2000;

/** Parts what a person says aloud from the move that they mean by it, as in "Take it or leave it => 44 cents". */
export const MEANS = "=>";

export function splitEntry(typed: string): { readonly speech: string; readonly meant: string } {
  const at = typed.lastIndexOf(MEANS);
  const meant = (at < 0 ? "" : typed.slice(at + MEANS.length).trim()) || typed;
  return { speech: (meant === typed ? "" : typed.slice(0, at).trim()) || meant, meant };
}

/** One way to read what a person typed: in words, for them to confirm, and as the events of their act. */
export interface Reading<E extends Event = Event> {
  readonly words: string;
  readonly events: readonly E[];
  /** The words could mean something else, so it is never the default: the person must pick it. */
  readonly guessed?: boolean;
  /** It binds nobody and is not in doubt, so it is shown and made without being confirmed. */
  readonly harmless?: boolean;
  /** A model read the words. The app sets it, and then takes no binding reading by default. */
  readonly byModel?: boolean;
}

/** The default or the least binding reading first, or why there is none and what to do about it. */
export type Readings<E extends Event = Event> = readonly Reading<E>[] | string;

export const PLAN_PARTS = ["target", "limit", "opening"] as const;

export type PlanPart = (typeof PLAN_PARTS)[number];

/** One part of a person's plan: what they typed, and the option that it names on each topic that it mentions. */
export interface Aim {
  readonly text: string;
  readonly terms: Readonly<Record<string, string>>;
}

/** What a person wrote down before their first move. The last such event counts, and it binds them to nothing. */
export interface PlanWritten extends Partial<Readonly<Record<PlanPart, Aim>>> {
  readonly type: "plan-written";
  readonly audience: readonly [string];
  readonly actor: string;
}

/** Advice that a person asked for. It comes in the log before the move that it was for. */
export interface HintGiven {
  readonly type: "hint-given";
  readonly audience: readonly [string];
  readonly actor: string;
  /** The id of the step, which the events of their move have as `step`. */
  readonly for: string;
  readonly text: string;
}

export function findPlan(log: readonly Event[], actor: string): PlanWritten | undefined {
  return log.findLast(
    (event): event is PlanWritten => event.type === "plan-written" && (event as PlanWritten).actor === actor,
  );
}

export function listHints<E extends Event>(log: readonly E[], actor: string): (E & HintGiven)[] {
  return log.filter(
    (event): event is E & HintGiven => event.type === "hint-given" && (event as E & HintGiven).actor === actor,
  );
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
  /**
   * `voice` is the run's model, and null under `none`. Its calls are budgeted and recorded, and the same request gets
   * the same reply, so words read twice read alike. An entry from the menu should need no call.
   */
  read(typed: string, voice: Voice | null): Readings<E> | Promise<Readings<E>>;
  /** Advice on this act. */
  advise?(plan: PlanWritten | undefined, voice: Voice | null): Promise<string>;
  /** Reads one part of a plan, and says how. Present only while the person may still write one. */
  readAim?(typed: string, voice: Voice | null): Promise<{ readonly aim: Aim; readonly words: string } | string>;
}

/** What a cue shows. */
export type ShownCue = Omit<Cue, "read" | "advise" | "readAim">;

/** A cue, joined to the run's model and its log. */
export interface SeatTurn extends ShownCue {
  readonly step: string;
  readonly actor: string;
  read(typed: string): Promise<Readings>;
  /** Gives advice, and records that it was given. */
  hint?(): Promise<string>;
  /** Records a plan, and gives a line on how each part was read. Throws `input.plan` if one cannot be. */
  plan?(typed: Partial<Record<PlanPart, string>>): Promise<string[]>;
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
