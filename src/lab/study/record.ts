import type { Assumption } from "../../core/premises.js";
import type { RunStatus, Stop } from "../../core/store.js";
import type { Usage } from "../../core/usage.js";
import type { ArmRecord, RunDigest } from "../findings/arm.js";
import type { StoredValidation } from "../validate/validation.js";

/** The `protocol` of a study's own entry in the store. `Store.parts(id)` lists the runs that belong to it. */
export const STUDY = "study";

/** The scenario with one assumption changed, played silently on the first seeds of the study. */
export interface SensitivityTrial {
  /** Such as "Port Authority's walk-away value rises from 45 to 52". */
  readonly change: string;
  /** As a share of the range of that actor's scores. Null for a cast that was derived again. */
  readonly size: number | null;
  /** The most common result, in words. */
  readonly result: string;
  /** Of `runs` finished runs, how many ended as the unchanged scenario mostly did. */
  readonly kept: number;
  readonly runs: number;
  /** Most runs no longer end as the unchanged scenario mostly did. */
  readonly flipped: boolean;
}

export interface Sensitivity {
  /** What counts as the result: the kind of ending alone, and then the very options chosen. */
  readonly findings: readonly {
    readonly of: "ending" | "terms";
    /** The unchanged scenario's most common result, in words, and in how many of `runs` it came. */
    readonly result: string;
    readonly count: number;
    readonly runs: number;
    /** The smallest change that flipped it, or null if none that was tried did. */
    readonly smallest: SensitivityTrial | null;
    /** The same scenario with its cast derived again; null when nothing was derived. */
    readonly rederived: SensitivityTrial | null;
  }[];
  /** How many changes were tried, and the largest size among them. */
  readonly tried: number;
  readonly largest: number;
  /** The findings in plain sentences, or why there are none. */
  readonly summary: readonly string[];
}

/** All that is known of a study, finished or not, as plain data. */
export interface StudyRecord {
  readonly id: string;
  readonly title: string;
  /** Of the scenario. */
  readonly protocol: string;
  readonly status: RunStatus;
  /** Why it paused or failed. */
  readonly stop?: Stop;
  readonly createdAt: string;
  readonly plan: {
    /** The scenario's file or bundled name, as typed, without its folder. */
    readonly file: string;
    readonly runs: number;
    readonly seed: number;
    readonly silent: boolean;
    /** In a silent study, how many of each arm's first runs are spoken all the same. */
    readonly spoken: number;
    readonly sensitivity: boolean;
  };
  /** The scenario itself comes first, and its verdict is the study's. */
  readonly arms: readonly ArmRecord[];
  /** Of the first arm. */
  readonly assumptions: readonly Assumption[];
  /** Null unless it was asked for and is complete. */
  readonly sensitivity: Sensitivity | null;
  /** All of them, so that the report cannot show only the flattering ones. */
  readonly validations?: readonly StoredValidation[];
  /** What in the scenario's documents nobody read, in sentences. */
  readonly unread?: readonly string[];
  /** Of everything: runs, derivations, examinations and trials. */
  readonly usage: Usage;
  /** Distinct multiple-choice questions put to a model, and those answered from the cache, in the arms' runs. */
  readonly questions: RunDigest["questions"];
  /** Time spent playing, over every session. */
  readonly milliseconds: number;
}
