import type { DraftQuestion } from "./draft.js";
import type { OnProgress } from "./model.js";
import type { Reading, SeatTurn } from "./person.js";
import type { Usage } from "./usage.js";

/** How an event reads to the operator. Its text comes from users and models, so a display must treat it as text. */
export type Line =
  | { readonly kind: "heading" | "subheading" | "note"; readonly text: string }
  | { readonly kind: "speech"; readonly actor: string; readonly text: string; readonly aside?: string };

export interface Beginning {
  readonly id: string;
  readonly title: string;
  readonly models: readonly string[];
  readonly baseline: boolean;
  readonly seed: number;
  readonly resumed: boolean;
}

/** Follows a run as it is played. */
export interface Watcher {
  begin(run: Beginning): void;
  /** A stored event, which supersedes any text that was streaming. `stage` says how far the run has come. */
  event(lines: readonly Line[], stage: string): void;
  /** The whole text so far of a speech that has not been checked. */
  text(actor: string, text: string): void;
  usage(usage: Usage): void;
  progress: OnProgress;
  /** Puts one of `prepare`'s questions to the user. Null leaves it to its assumption. */
  question?(question: DraftQuestion, number: number, total: number): Promise<string | null>;
  /** Puts a cue to the person in a seat, and gives the reading that they confirm. Null when they leave. */
  ask?(turn: SeatTurn): Promise<Reading | null>;
}
