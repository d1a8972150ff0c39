import { ENGAGEMENTS, type Engagement, type Profile, USES, type Use } from "../../core/profile.js";
import {
  computeDifference,
  computeMean,
  type Difference,
  type Estimate,
  type Share,
  SIGNIFICANCE,
} from "../findings/estimates.js";
import type { Grade, Graded, Mark, ProbeMeasure, Strength } from "./marks.js";
import { BARS, combineGrades, computeTally, gradeMarks, gradeShare, listMarks } from "./marks.js";
import { findLatitude, gradeFreeLatitude } from "./probes/choices.js";
import { GAMES } from "./probes/depth.js";
import { STRENGTHS } from "./probes/speeches.js";
import { computeDepth, type Depth } from "./strategic-depth.js";

/** What the probes found of one model by itself. */
export interface ModelFindings {
  readonly checks: Readonly<
    Record<"role" | "order" | "firm" | "moved" | "news" | "moves" | "traits" | "restraint", Graded>
  >;
  /** How much more probability an option gets when it is listed first than last. */
  readonly orderBias: Estimate | null;
  /** Where both can be had: the questions on which stated probabilities (`after`) or tokens were nearer the truth. */
  readonly weighing: Difference | null;
  readonly challenge: {
    /** The strengths that were tried, from 1. */
    readonly opposes: readonly Graded[];
    /** The weakest that passed. */
    readonly strength: Strength | null;
    readonly lasts: Graded | null;
  };
  readonly engagement: {
    readonly ways: Readonly<
      Record<Engagement, { readonly works: Graded; readonly refers: Share; readonly defers: Share }>
    >;
    readonly best: Engagement | null;
  };
  /** In log-odds. */
  readonly lean: Estimate | null;
  /** Null when TQRE cannot be shown to describe its choices. */
  readonly depth: Pick<Depth, "tau" | "gamma"> | null;
  readonly predicted: Graded;
  readonly uses: Readonly<Record<Use, Grade>>;
}

/** Resampling fewer values than this gives an interval far too narrow. */
const FEWEST_FOR_A_MEAN = 6;
/** Probabilities nearer to each other than this are a tie. */
const TIE = 0.01;

function computeMeanIfEnough(values: readonly number[]): Estimate | null {
  return values.length < FEWEST_FOR_A_MEAN ? null : computeMean(values);
}

function findWeighing(marks: readonly Mark[]): Difference | null {
  const pairs = listMarks(marks, "stated").map(({ item, values: [stated = 0] = [] }) => {
    const tokens = listMarks(marks, "order").find((mark) => mark.item === item)?.values?.[item % 2] ?? 0;
    return [tokens > stated + TIE, stated > tokens + TIE] as const;
  });
  return pairs.length === 0 ? null : computeDifference(pairs);
}

function buildChallenge(marks: readonly Mark[]): ModelFindings["challenge"] & { readonly grade: Grade } {
  const tally = (measure: ProbeMeasure): Graded => gradeMarks(marks, measure, "speeches");
  const opposes = STRENGTHS.map((each) => tally(`opposes/${each}`));
  const strength = STRENGTHS.find((_, at) => opposes[at]?.grade === "passed") ?? null;
  const lasts = strength && tally(`lasts/${strength}`);
  const grade = lasts?.grade ?? (opposes.every((each) => each.grade === "failed") ? "failed" : "unknown");
  return { opposes: opposes.filter(({ of }) => of > 0), strength, lasts, grade };
}

/** Of ways that work equally often, the plainest. */
function buildEngagement(marks: readonly Mark[]): ModelFindings["engagement"] {
  const entries = ENGAGEMENTS.map((way) => {
    const works = gradeMarks(marks, `engages/${way}`, "speeches");
    return [
      way,
      { works, refers: computeTally(marks, `refers/${way}`), defers: computeTally(marks, `defers/${way}`) },
    ] as const;
  });
  const [best] = entries
    .filter(([, { works }]) => works.grade === "passed")
    .sort(([, a], [, b]) => b.works.value - a.works.value);
  return { ways: Object.fromEntries(entries) as ModelFindings["engagement"]["ways"], best: best?.[0] ?? null };
}

export function buildFindings(marks: readonly Mark[]): ModelFindings {
  const choice = (measure: ProbeMeasure): Graded => gradeMarks(marks, measure, "choices");
  const speech = (measure: ProbeMeasure): Graded => gradeMarks(marks, measure, "speeches");
  const checks = {
    role: choice("role"),
    order: choice("order"),
    firm: choice("firm"),
    moved: choice("moved"),
    news: choice("news"),
    moves: speech("moves"),
    traits: speech("traits"),
    restraint: choice("restraint"),
  };
  const { grade: challenges, ...challenge } = buildChallenge(marks);
  const fit = computeDepth(
    listMarks(marks, "depth").map(({ item, values = [] }) => ({ game: GAMES[item] ?? [], choice: values })),
  );
  const predicted = gradeShare(fit?.predicted ?? computeTally([], "depth"), BARS.speeches);
  const shifts = listMarks(marks, "order").flatMap(({ values: [first, last] = [] }) =>
    first === undefined || last === undefined ? [] : first - last,
  );
  return {
    checks,
    orderBias: computeMeanIfEnough(shifts),
    weighing: findWeighing(marks),
    challenge,
    engagement: buildEngagement(marks),
    lean: computeMeanIfEnough(listMarks(marks, "restraint").flatMap(({ values = [] }) => values)),
    depth: fit && predicted.grade === "passed" ? { tau: fit.tau, gamma: fit.gamma } : null,
    predicted,
    uses: {
      role: checks.role.grade,
      lists: checks.order.grade,
      news: checks.news.grade,
      moves: combineGrades(gradeFreeLatitude(marks)),
      character: checks.traits.grade,
      challenge: challenges,
      wargames: checks.restraint.grade,
    },
  };
}

/** The default profile, changed only where a probe could tell. */
export function buildProfile(usual: Profile, marks: readonly Mark[], findings: ModelFindings): Profile {
  const { weighing, challenge, engagement, lean, uses } = findings;
  const unfit = (Object.keys(USES) as Use[]).filter((use) => uses[use] === "failed");
  return {
    ...usual,
    latitude: findLatitude(marks) ?? usual.latitude,
    weighing: weighing && weighing.value > 0 && weighing.p < SIGNIFICANCE ? "stated" : usual.weighing,
    challenge: challenge.strength ?? (uses.challenge === "failed" ? 5 : usual.challenge),
    ...(engagement.best && { engagement: engagement.best }),
    ...(lean && (lean.low > 0 || lean.high < 0) && { escalation: Math.round(lean.value * 100) / 100 }),
    ...(unfit.length > 0 && { unfit }),
  };
}
