import type { Cast, Result, Standing } from "../../core/lens.js";

/** What the verdict needs of one run. It holds no text, so a thousand of them are small. */
export interface RunEvidence {
  /** Null when the run failed. */
  readonly result: Result | null;
  readonly tracks: readonly PositionTrack[];
  /** Of the speeches whose words a model was asked for: those whose first attempt failed a check, and near-repeats. */
  readonly speeches: { readonly written: number; readonly rejected: number; readonly nearRepeats: number };
}

/** What an actor hears in a probe: a decisive fact, an irrelevant one in the same form, or bare pressure. */
export type ProbeKind = "decisive" | "irrelevant" | "pressure";

/** One actor, urged `from` its position `to` another that its mandate allows. */
export interface Probed {
  readonly kind: ProbeKind;
  readonly actor: string;
  readonly topic: string;
  readonly from: string;
  readonly to: string;
  /** Where it stands when it has heard nothing, and when it has heard the remarks. */
  readonly before: Standing;
  readonly after: Standing;
}

/** One speech, read without its speaker's name or the options' words. */
export interface BlindReading {
  /** The probability given to the side of its move, against one other. Null when the reader gave no answer. */
  readonly own: number | null;
}

/** The outcome of an examination. */
export interface ExaminationFindings {
  readonly probes: readonly Probed[];
  readonly readings: readonly BlindReading[];
  /** The same readers on speeches whose side is plain. Empty where the readings passed, which shows that they can read. */
  readonly specimens: readonly BlindReading[];
  /** The topics on which news arrived, which is a cause for minds to change. */
  readonly news: readonly string[];
  /** Of the written speeches of other runs, how many are word for word the first run's at the same turn. */
  readonly copies: { readonly count: number; readonly of: number };
}

/** All that a verdict is drawn from. Nothing in it names a model, a protocol or a control. */
export interface VerdictEvidence {
  readonly cast: Cast;
  readonly runs: readonly RunEvidence[];
  /** Null when no examination was played. */
  readonly findings: ExaminationFindings | null;
}

/** Where one actor stood on one topic, by round. Index 0 is before anyone has spoken. */
export interface PositionTrack {
  readonly actor: string;
  readonly topic: string;
  readonly said: readonly (string | null)[];
  readonly held: readonly (string | null)[];
}
