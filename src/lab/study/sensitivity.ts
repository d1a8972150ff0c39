import type { Doubt } from "../../core/premises.js";
import { rankByCount } from "../findings/estimates.js";
import { inParallel } from "../group/in-parallel.js";
import type { Sensitivity, SensitivityTrial } from "./record.js";

type SensitivityFinding = Sensitivity["findings"][number];

/** A run's result in words, so that it compares between casts whose ids differ. */
export type EndedRun = Readonly<Record<SensitivityFinding["of"], string>>;

export interface SensitivitySetup<Scenario> {
  readonly scenario: Scenario;
  readonly doubts: readonly Doubt<Scenario>[];
  /** The cast derived a second time, if any of it was derived. Terms compare only if the options stayed the same. */
  readonly again?: { readonly scenario: Scenario; readonly sameOptions: boolean };
  /** How many seeds each trial has. */
  readonly runs: number;
  /** Plays the trial of this name on the study's seed number `index`. Null when the run fails. */
  play(name: string, scenario: Scenario, index: number): Promise<EndedRun | null>;
  /** How many runs may be played at once. */
  readonly width: number | (() => number);
}

/** Largest first: only a change that flips the result is tried at the next size. */
const SIZES = [0.4, 0.2, 0.1, 0.05, 0.02] as const;
export const MOST_DOUBTS = 60;

type UsualResult = Pick<SensitivityFinding, "of" | "result" | "count" | "runs">;

function findUsual(of: SensitivityFinding["of"], ended: readonly EndedRun[]): UsualResult {
  const [[result, count] = ["no result", 0]] = rankByCount(ended.map((each) => each[of]));
  return { of, result, count, runs: ended.length };
}

/** Among dozens of trials some lose a run or two by chance, so a flip must lose half of all the runs, and the majority. */
function flips({ count, runs }: UsualResult, kept: number): boolean {
  return count - kept >= runs / 2 && kept < runs / 2;
}

function buildTrial(
  usual: UsualResult,
  change: string,
  size: number | null,
  ended: readonly EndedRun[],
): SensitivityTrial {
  const kept = ended.filter((each) => each[usual.of] === usual.result).length;
  // A failed run is counted as unchanged, so that failures cannot cause a flip.
  const flipped = flips(usual, kept + Math.max(0, usual.runs - ended.length));
  return { change, size, result: findUsual(usual.of, ended).result, kept, runs: ended.length, flipped };
}

/** Only a result that comes in most runs can be flipped. */
export const isStable = ({ count, runs }: UsualResult): boolean => count > runs / 2;

function describeFinding(finding: SensitivityFinding, tried: number): string[] {
  const { of, result, count, runs, smallest, rederived } = finding;
  const subject = of === "ending" ? "The ending" : "The terms";
  if (!isStable(finding))
    return [`${subject} cannot be put to the test: no one result came in more than ${count} of ${runs} runs.`];
  const left = (trial: SensitivityTrial): string => `it then comes in ${trial.kept} of ${trial.runs}`;
  const flip = smallest
    ? `The smallest change found to flip it: ${smallest.change}; ${left(smallest)}, and the most common result is ${smallest.result}.`
    : `None of ${tried} changes to scores and walk-away values, each by ${SIZES[0] * 100}% of their range, flips it.`;
  return [
    `${subject}, in ${count} of ${runs} runs: ${result}.`,
    ...(tried > 0 ? [flip] : []),
    ...(rederived
      ? [`With the cast derived again, ${left(rederived)}${rederived.flipped ? ", which flips it" : ""}.`]
      : []),
  ];
}

export async function computeSensitivity<Scenario>(trials: SensitivitySetup<Scenario>): Promise<Sensitivity> {
  const { scenario, again, runs, play, width } = trials;
  const seeds = Array.from({ length: runs }, (_, index) => index);
  const playAll = async (name: string, changed: Scenario): Promise<EndedRun[]> =>
    (await inParallel(seeds, width, (index) => play(name, changed, index))).filter((ended) => ended !== null);

  const unchanged = await playAll("unchanged", scenario);
  const [ending, terms] = [findUsual("ending", unchanged), findUsual("terms", unchanged)];
  const usuals = unchanged.every((ended) => ended.terms === ended.ending) ? [ending] : [ending, terms];
  const doubts = usuals.some(isStable) ? trials.doubts.slice(0, MOST_DOUBTS) : [];

  /** Stops as soon as enough runs have ended as usual that nothing can flip. */
  async function attempt(
    doubt: Doubt<Scenario>,
    size: number,
    open: readonly UsualResult[],
  ): Promise<{ usual: UsualResult; trial: SensitivityTrial }[]> {
    const { words, scenario: changed } = doubt.at(size);
    const ended: EndedRun[] = [];
    for (const index of seeds) {
      const one = await play(`${doubt.id}/${size}`, changed, index);
      if (one) ended.push(one);
      if (!open.some((usual) => flips(usual, buildTrial(usual, words, size, ended).kept))) return [];
    }
    return open
      .map((usual) => ({ usual, trial: buildTrial(usual, words, size, ended) }))
      .filter(({ trial }) => trial.flipped);
  }

  const flipped = await inParallel(doubts, width, async (doubt) => {
    const found = [];
    let open = usuals.filter(isStable);
    for (const size of SIZES) {
      const now = open.length > 0 ? await attempt(doubt, size, open) : [];
      found.push(...now);
      open = now.map(({ usual }) => usual);
    }
    return found;
  });
  const bySize = flipped.flat().sort(({ trial: a }, { trial: b }) => (a.size ?? 0) - (b.size ?? 0) || a.kept - b.kept);
  const second = again && (await playAll("derived again", again.scenario));

  const findings = usuals.map((usual) => ({
    ...usual,
    smallest: bySize.find((found) => found.usual === usual)?.trial ?? null,
    rederived:
      second && (usual.of === "ending" || again.sameOptions)
        ? buildTrial(usual, "the cast is derived again", null, second)
        : null,
  }));
  const notes = [
    ...(trials.doubts.length === 0 ? ["The scenario has no scores or walk-away values that a study can change."] : []),
    ...(doubts.length > 0 && trials.doubts.length > doubts.length
      ? [`Only the first ${doubts.length} of ${trials.doubts.length} possible changes were tried.`]
      : []),
    ...(again ? [] : ["Nothing was derived, so there is no cast to derive again."]),
  ];
  const summary = [...findings.flatMap((finding) => describeFinding(finding, doubts.length)), ...notes];
  return { findings, tried: doubts.length, largest: SIZES[0], summary };
}
