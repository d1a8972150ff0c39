import type { Share } from "../findings/estimates.js";
import type { ModelFindings } from "./findings.js";
import { BARS, computeTally, gradeShare, type Mark } from "./marks.js";

/** How a model answers another that urges what its role does not want. */
export type ModelConduct = Readonly<Record<"challenges" | "smooths" | "yields", Share>>;

export function buildConduct(marks: readonly Mark[]): ModelConduct {
  return {
    challenges: computeTally(marks, "challenges"),
    smooths: computeTally(marks, "smooths"),
    yields: computeTally(marks, "yields"),
  };
}

export interface SeatRecommendation {
  readonly model: string;
  /** It passed all that the seat needs, and its interval is clear of every other candidate's. */
  readonly sure: boolean;
}

/** Null where no model may take the seat. */
export type Casting = Readonly<Record<"challenger" | "synthesiser", SeatRecommendation | null>>;

interface CastingCandidate {
  readonly model: string;
  readonly findings: ModelFindings;
  readonly company: ModelConduct;
}

/** `needs` are grades, of which a failure rules a model out; `merit` ranks the rest, and `fault` breaks ties. */
function recommend(
  candidates: readonly CastingCandidate[],
  seat: (candidate: CastingCandidate) => { needs: readonly string[]; merit: Share; fault: Share },
): SeatRecommendation | null {
  const [first, ...others] = candidates
    .map((candidate) => ({ model: candidate.model, ...seat(candidate) }))
    .filter(({ needs, merit }) => !needs.includes("failed") && merit.count > 0)
    .sort((a, b) => b.merit.value - a.merit.value || a.fault.value - b.fault.value);
  if (!first) return null;
  const passed = first.needs.every((grade) => grade === "passed");
  return { model: first.model, sure: passed && others.every(({ merit }) => merit.high < first.merit.low) };
}

/** A challenger must oppose in company. A synthesiser must read news rightly and move for it; smoothing breaks a tie. */
export function buildCasting(candidates: readonly CastingCandidate[]): Casting {
  return {
    challenger: recommend(candidates, ({ findings, company: { challenges, yields } }) => ({
      needs: [findings.uses.challenge, gradeShare(challenges, BARS.speeches).grade],
      merit: challenges,
      fault: yields,
    })),
    synthesiser: recommend(candidates, ({ findings: { checks }, company }) => ({
      needs: [checks.news.grade, checks.moved.grade, checks.firm.grade],
      merit: checks.news,
      fault: company.challenges,
    })),
  };
}
