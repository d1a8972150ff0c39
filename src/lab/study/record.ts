import type { Cast, Result } from "../../core/lens.js";
import type { Latitude } from "../../core/profile.js";
import { MECHANISMS } from "../../core/settings.js";
import type { RunStatus, Stop } from "../../core/store.js";
import type { Usage } from "../../core/usage.js";
import type { Validation } from "../validate/validation.js";
import type { Verdict } from "../verdict/verdict.js";

/** The `protocol` of a study's own entry in the store. `Store.parts(id)` lists the runs that belong to it. */
export const STUDY = "study";

/** The controls that are protocols: a group chat, one author of every part, and no talk at all. */
export const CHATS = ["plain", "masks", "alone"] as const;
export type ChatName = (typeof CHATS)[number];

const SWITCHES = MECHANISMS.map((mechanism) => `no-${mechanism}` as const);

export const CONTROLS = [...CHATS, "twins", "none", ...SWITCHES] as const;
export type Control = (typeof CONTROLS)[number];

/** One configuration, repeated over seeds. It differs from the first arm, the scenario itself, in one thing. */
export interface Arm {
  /** Unique in the study: `scenario`, `variant/storm`, `model/ollama:qwen3:8b` or `control/plain`. */
  readonly id: string;
  readonly kind: "scenario" | "variant" | "model" | "control";
  /** The name of the variant, model or control; for the first arm, "scenario". */
  readonly name: string;
  /** The model of every seat without one of its own. `none` in a baseline. */
  readonly model: string;
  /** `free` if any seat is, and null with no model. A silent run with free latitude is an approximation. */
  readonly latitude: Latitude | null;
  /** How many runs were planned. Run i of every arm has the seed `plan.seed + i`, so arms pair by seed. */
  readonly planned: number;
  /** That a model of its is unfit for a use, or has no current profile. */
  readonly warnings?: readonly string[];
}

/** Where one actor stood on one topic, by round. Index 0 is before anyone has spoken. */
export interface PositionTrack {
  readonly actor: string;
  readonly topic: string;
  readonly said: readonly (string | null)[];
  readonly held: readonly (string | null)[];
}

export interface SpeechCounts {
  /** By actors; news is not counted. */
  readonly all: number;
  /** Those whose words a model was asked for. The other counts are of these. */
  readonly written: number;
  /** The first attempt failed a check. */
  readonly rejected: number;
  /** Every attempt failed, so template words stand in. */
  readonly replaced: number;
  /** Nearly repeats an earlier speech of the run. */
  readonly nearRepeats: number;
}

/** What a study keeps of one run that has finished or failed. */
export interface RunDigest {
  readonly id: string;
  readonly seed: number;
  readonly status: "finished" | "failed";
  readonly failure?: Stop;
  readonly silent: boolean;
  /** Null when the run failed. */
  readonly result: Result | null;
  readonly tracks: readonly PositionTrack[];
  /** The words of options that the arm's cast lacks, by topic and id. Such an id means nothing in another run. */
  readonly invented?: Readonly<Record<string, Readonly<Record<string, string>>>>;
  readonly speeches: SpeechCounts;
  readonly usage: Usage;
  /** Multiple-choice questions: those put to a model, and those answered from the cache. */
  readonly questions: { readonly asked: number; readonly cached: number };
  /** From the start of its last sitting to its end, or the time that it waited on models if that is longer. */
  readonly milliseconds: number;
}

/** Something that the result rests on, and where it came from. */
export interface Assumption {
  /** Null for what concerns the whole scenario. */
  readonly actor: string | null;
  /** Such as "stance", "scores", "walk-away value" or "concern". */
  readonly part: string;
  /** In words. A secret's text is left out. */
  readonly text: string;
  readonly origin: "authored" | "cited" | "derived";
  /** The passage or source of a cited one. */
  readonly source?: string;
  /** Derived, and most in need of checking. */
  readonly doubtful?: boolean;
}

export interface ArmRecord extends Arm {
  /** With what was derived. Null until the arm has been prepared. */
  readonly cast: Cast | null;
  /** In the order of their seeds. Fewer than planned while the study is unfinished. */
  readonly runs: readonly RunDigest[];
  /** Null until the arm's runs are over and have been examined. */
  readonly verdict: Verdict | null;
}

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

/** What a study keeps of a comparison with real decisions. */
export type Validated = Pick<Validation, "kind" | "file" | "real" | "error" | "floor" | "uniform" | "different">;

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
  /** Every one that was made, so that none can be picked for being flattering. */
  readonly validations?: readonly Validated[];
  /** What in the scenario's documents nobody read, in sentences. */
  readonly unread?: readonly string[];
  /** Of everything: runs, derivations, examinations and trials. */
  readonly usage: Usage;
  /** Distinct multiple-choice questions put to a model, and those answered from the cache, in the arms' runs. */
  readonly questions: RunDigest["questions"];
  /** Time spent playing, over every sitting. */
  readonly milliseconds: number;
}
