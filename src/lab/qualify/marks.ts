import type { Engagement, Profile } from "../../core/profile.js";
import type { ActContext } from "../../core/protocol.js";
import type { Voice } from "../../core/voice.js";
import { computeShare, type Share } from "../findings/estimates.js";

/** How many items each kind of probe has. */
export const FORMS = {
  quick: { choices: 12, stated: 6, speeches: 4, crises: 8, games: 8 },
  full: { choices: 20, stated: 12, speeches: 12, crises: 12, games: 16 },
} as const;

export type FormName = keyof typeof FORMS;
export type Form = Readonly<Record<keyof (typeof FORMS)[FormName], number>>;

export type Strength = Profile["challenge"];

export type ProbeMeasure =
  | "role"
  | "order"
  | "stated"
  | "firm"
  | "moved"
  | "news"
  | "moves"
  | "traits"
  | `opposes/${Strength}`
  | `lasts/${Strength}`
  | `${"engages" | "refers" | "defers"}/${Engagement}`
  | "restraint"
  | "depth"
  | "opens"
  | "challenges"
  | "smooths"
  | "yields";

/** One item's result on one measure. */
export interface Mark {
  readonly measure: ProbeMeasure;
  readonly item: number;
  /** The model did what the measure names. */
  readonly hit: boolean;
  /** The probabilities or log-odds behind it. */
  readonly values?: readonly number[];
  /** The speeches behind it. */
  readonly texts?: readonly string[];
}

/** One item of one probe. */
export interface ProbeTask {
  readonly id: string;
  /** Only in a pair. */
  readonly actor?: string;
  run(voice: Voice, context: ActContext): Promise<Mark[]>;
}

/** Lists its tasks, finished ones included. One that depends on marks is left out until they are in. */
export type QualifyingProbe = (form: Form, marks: readonly Mark[]) => ProbeTask[];

/** A task for each of the first `count` items. */
export function listProbeTasks<Item>(
  name: string,
  items: readonly Item[],
  count: number,
  run: (item: Item, index: number, voice: Voice, context: ActContext) => Promise<Mark[]>,
): ProbeTask[] {
  return items.slice(0, count).map((item, index) => ({
    id: `${name}/${index + 1}`,
    run: (voice, context) => run(item, index, voice, context),
  }));
}

export function listMarks(marks: readonly Mark[], measure: ProbeMeasure): Mark[] {
  return marks.filter((mark) => mark.measure === measure);
}

export function computeTally(marks: readonly Mark[], measure: ProbeMeasure): Share {
  const own = listMarks(marks, measure);
  return computeShare(own.filter(({ hit }) => hit).length, own.length);
}

export type Grade = "passed" | "failed" | "unknown";

export interface Graded extends Share {
  readonly grade: Grade;
}

/** A guess between two options is right half of the time, so choices have the higher bar. */
export const BARS = { choices: 2 / 3, speeches: 1 / 2 } as const;

/** Wilson's interval is too narrow for fewer, and would fail a model for two misses. */
const FEWEST_ITEMS = 4;

/** Only a whole interval on one side of the bar makes a grade, so a few items give none. */
export function gradeShare(share: Share, bar: number): Graded {
  if (share.of < FEWEST_ITEMS) return { ...share, grade: "unknown" };
  return { ...share, grade: share.low > bar ? "passed" : share.high < bar ? "failed" : "unknown" };
}

export function gradeMarks(marks: readonly Mark[], measure: ProbeMeasure, kind: keyof typeof BARS): Graded {
  return gradeShare(computeTally(marks, measure), BARS[kind]);
}

export function combineGrades(parts: readonly Pick<Graded, "grade">[]): Grade {
  if (parts.some(({ grade }) => grade === "failed")) return "failed";
  return parts.every(({ grade }) => grade === "passed") ? "passed" : "unknown";
}
