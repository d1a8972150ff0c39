import { sum } from "../../core/groups.js";
import { computeDifference, computeShare, type Difference, type Share, SIGNIFICANCE } from "../findings/estimates.js";
import type { Mark } from "./exam.js";
import type { Work } from "./work.js";

/** The trained model, the model that it was trained from, the teacher in one pass, and the teacher's whole deliberation. */
export const CONTENDERS = ["student", "base", "teacher", "team"] as const;

export type Contender = (typeof CONTENDERS)[number];

/** One held-out question, with what each contender wrote. A mark is null where the judge gave none. */
export interface MarkedQuestion {
  readonly question: string;
  readonly conclusion: string;
  readonly replies: Readonly<Record<Contender, { readonly text: string; readonly mark: Mark | null }>>;
}

/** All but `found` are means for a question. */
export interface Score {
  readonly found: Share;
  readonly objections: number;
  readonly requests: number;
  readonly tokens: number;
  readonly seconds: number;
}

export interface Scores {
  readonly judge: string;
  /** Against its base. It is `better` or `worse` only if a paired test says so. */
  readonly verdict: "better" | "no better" | "worse";
  readonly gain: Difference;
  readonly contenders: Readonly<Record<Contender, Score>>;
  /** Questions on which the judge left a reply unmarked. They count for nobody. */
  readonly unmarked: number;
}

export function mapContenders<T>(make: (contender: Contender, at: number) => T): Record<Contender, T> {
  return Object.fromEntries(CONTENDERS.map((each, at) => [each, make(each, at)])) as Record<Contender, T>;
}

export function computeScores(
  questions: readonly MarkedQuestion[],
  works: Readonly<Record<Contender, Work>>,
  judge: string,
): Scores {
  const marked = questions.filter(({ replies }) => CONTENDERS.every((each) => replies[each].mark));
  const gain = computeDifference(
    marked.map(({ replies: { base, student } }) => [base.mark?.found === true, student.mark?.found === true]),
  );
  const contenders = mapContenders((contender): Score => {
    const marks = marked.flatMap(({ replies }) => replies[contender].mark ?? []);
    const work = works[contender];
    return {
      found: computeShare(marks.filter(({ found }) => found).length, marks.length),
      objections: sum(marks.map(({ objections }) => objections)) / Math.max(1, marks.length),
      requests: work.requests / questions.length,
      tokens: work.tokens / questions.length,
      seconds: work.seconds / questions.length,
    };
  });
  const verdict = gain.p >= SIGNIFICANCE ? "no better" : gain.value > 0 ? "better" : "worse";
  return { judge, verdict, gain, contenders, unmarked: questions.length - marked.length };
}
