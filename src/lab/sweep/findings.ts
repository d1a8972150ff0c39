import { sum } from "../../core/groups.js";
import { Z_95 } from "../../core/wilson.js";
import { computeDifference, computeMean, computeShare, type Estimate, SIGNIFICANCE } from "../findings/estimates.js";
import { computeRedundancy, countVoices } from "./outputs.js";
import type { SweepPlan, SweepTrial, TrialPerformance, Varied } from "./trials.js";

/** Means over trials. */
export interface Performance {
  readonly score: Estimate;
  readonly success: Estimate;
  /** The effective number of different outputs. */
  readonly voices: Estimate;
  readonly redundancy: number | null;
  readonly tokens: Estimate;
  readonly cost: number | null;
  /** All that was spent, failures included, over the successes. Null with none. */
  readonly perSuccess: { readonly tokens: number; readonly cost: number | null } | null;
  readonly turns: number;
  readonly attempts: number;
}

/** How much higher one score is than another, on the same tasks and seeds. */
export interface Lead extends Estimate {
  /** By a one-sided sign test at 5%, allowing for the number of levels. */
  readonly measurable: boolean;
}

/** The measures of Kim et al. (arXiv 2512.08296), against one actor at the team's budget. Null where one divides by 0. */
export interface LevelFindings {
  readonly level: string;
  readonly team: Performance;
  readonly alone: Performance;
  readonly gain: Lead;
  /** (T − T₁) / T₁, in turns. */
  readonly overhead: number | null;
  /** Success / (T / T₁). */
  readonly efficiency: number | null;
  /** The team's rate of failure over one actor's. */
  readonly failureRatio: number | null;
}

export interface TeamRecommendation {
  /** Null for one actor. */
  readonly level: string | null;
  /** How many attempts one actor needs, on average. 1 for a team. */
  readonly attempts: number;
  readonly score: number;
  /** The team with the highest mean score. */
  readonly best: string;
  /** That team's lead over what is recommended. */
  readonly shortfall: Estimate;
}

export interface Sweep {
  readonly vary: Varied;
  /** Pairs of a task and a seed. */
  readonly trials: number;
  /** One actor's first attempt. */
  readonly once: Performance;
  /** The leanest first. */
  readonly levels: readonly LevelFindings[];
  /** Null when the trials are too few for any difference to be measurable. */
  readonly recommendation: TeamRecommendation | null;
}

const NOTHING: Estimate = { value: 0, low: 0, high: 0 };

/** The fewest trials in which one side's winning every time would be measurable. */
export function countFewestTrials(levels: number): number {
  return Math.floor(Math.log2(levels / SIGNIFICANCE)) + 1;
}

const mean = (values: readonly number[]): number => sum(values) / values.length;
const ratio = (over: number, under: number): number | null => (under === 0 ? null : over / under);

/** Wilson's interval for wins and losses, and for the halves that ties make. Resampling would give 8 of 8 no width. */
function computeRate(values: readonly number[]): Estimate {
  const { value, low, high } = computeShare(sum(values), values.length);
  return { value, low, high };
}

function computePerformance(efforts: readonly TrialPerformance[], isBinary: boolean): Performance {
  const scores = efforts.map(({ score }) => score);
  const redundancies = efforts.flatMap(({ outputs }) => computeRedundancy(outputs) ?? []);
  const costs = efforts.flatMap(({ cost }) => cost ?? []);
  const cost = costs.length < efforts.length ? null : mean(costs);
  const success = computeRate(efforts.map((each) => each.success));
  const tokens = computeMean(efforts.map((each) => each.tokens)) ?? NOTHING;
  return {
    score: isBinary ? computeRate(scores) : (computeMean(scores) ?? NOTHING),
    success,
    voices: computeMean(efforts.map(({ outputs }) => countVoices(outputs))) ?? NOTHING,
    redundancy: redundancies.length === 0 ? null : mean(redundancies),
    tokens,
    cost,
    perSuccess:
      success.value === 0 ? null : { tokens: tokens.value / success.value, cost: cost && cost / success.value },
    turns: mean(efforts.map(({ turns }) => turns)),
    attempts: mean(efforts.map(({ attempts }) => attempts)),
  };
}

/** The interval is Bonett and Price's (2012), widened to any scores from 0 to 1: each side wins one imaginary trial. */
function computeLead(ahead: readonly TrialPerformance[], behind: readonly TrialPerformance[], looks: number): Lead {
  const gaps = ahead.map(({ score }, at) => score - (behind[at]?.score ?? 0));
  const padded = [...gaps, 1, -1];
  const centre = mean(padded);
  const spread = Z_95 * Math.sqrt((mean(padded.map((gap) => gap ** 2)) - centre ** 2) / padded.length);
  const signs = computeDifference(gaps.map((gap) => [gap < 0, gap > 0]));
  const value = mean(gaps);
  return {
    value,
    low: Math.max(-1, Math.min(value, centre - spread)),
    high: Math.min(1, Math.max(value, centre + spread)),
    measurable: value > 0 && signs.value > 0 && (signs.p / 2) * looks < SIGNIFICANCE,
  };
}

/** Null with no trial. */
export function buildSweep(
  { vary, levels: planned }: Pick<SweepPlan, "vary" | "levels">,
  trials: readonly SweepTrial[],
): Sweep | null {
  if (trials.length === 0) return null;
  const isBinary = trials.every(({ teams, matched }) =>
    [...teams, ...matched].every(({ score, success }) => score === success),
  );
  const arms = planned.map(({ name }, at) => {
    const [teams, matched] = [
      trials.flatMap((each) => each.teams[at] ?? []),
      trials.flatMap((each) => each.matched[at] ?? []),
    ];
    const [team, alone] = [computePerformance(teams, isBinary), computePerformance(matched, isBinary)];
    const turns = ratio(team.turns, alone.turns);
    const findings: LevelFindings = {
      level: name,
      team,
      alone,
      gain: computeLead(teams, matched, planned.length),
      overhead: turns === null ? null : turns - 1,
      efficiency: ratio(team.success.value, turns ?? 0),
      failureRatio: ratio(1 - team.success.value, 1 - alone.success.value),
    };
    return { ...findings, teams, matched };
  });
  // Mixes of models have no natural order, so the cheapest comes first.
  const priced = arms.every(({ team }) => team.cost !== null);
  if (vary === "models")
    arms.sort(
      (a, b) => (priced && (a.team.cost ?? 0) - (b.team.cost ?? 0)) || a.team.tokens.value - b.team.tokens.value,
    );

  const firsts = trials.map(({ once }) => once);
  const best = arms.reduce((most, arm) => (arm.team.score.value > most.team.score.value ? arm : most));
  const bestAlone = arms.reduce((most, arm) => (arm.alone.score.value > most.alone.score.value ? arm : most));
  const candidates = [
    { level: null, attempts: 1, efforts: firsts },
    { level: null, attempts: bestAlone.alone.attempts, efforts: bestAlone.matched },
    ...arms.map(({ level, teams }) => ({ level, attempts: 1, efforts: teams })),
  ];
  // One actor that tries again may beat every team, so a candidate must match that too.
  const leanest = candidates.find(({ efforts }) =>
    [best.teams, bestAlone.matched].every((standard) => !computeLead(standard, efforts, planned.length).measurable),
  );
  const toRecommendation = ({ efforts, ...candidate }: (typeof candidates)[number]): TeamRecommendation => {
    const { measurable: _measurable, ...lead } = computeLead(best.teams, efforts, planned.length);
    const score = mean(efforts.map((effort) => effort.score));
    return { ...candidate, score, best: best.level, shortfall: candidate.level === best.level ? NOTHING : lead };
  };
  return {
    vary,
    trials: trials.length,
    once: computePerformance(firsts, isBinary),
    levels: arms.map(({ teams: _teams, matched: _matched, ...findings }) => findings),
    recommendation: leanest && trials.length >= countFewestTrials(planned.length) ? toRecommendation(leanest) : null,
  };
}
