import { CONTROLS, type Control } from "../../lab/controls/names.js";
import { suggestion } from "../../scenario/file/names.js";
import { checkNumbers, listed, type RunOptions, usage } from "../options.js";

/** A limit is a total for the whole study. `seed` is that of its first run. */
export interface StudyOptions extends RunOptions {
  /** How many seeds to play; 10 by default. */
  readonly runs?: number;
  /** Variants of the scenario to play beside it, on the same seeds. */
  readonly variants?: readonly string[];
  /** Models to play it with beside `model`. Without `model`, the first of them is the study's own. */
  readonly models?: readonly string[];
  /** Any of `plain`, `masks`, `alone`, `twins` and `none`, or a mechanism switched off, such as `no-trust`. */
  readonly controls?: readonly string[];
  /** Makes every move and writes no speeches, except in the first runs. */
  readonly silent?: boolean;
  /** How many runs of a silent study have speeches: by default one, or two from 12 runs on. */
  readonly spoken?: number;
  /** Looks for the smallest change to the scenario's numbers that flips the result. */
  readonly sensitivity?: boolean;
}

const DEFAULT_RUNS = 10;
const MOST_RUNS = 10_000;

export function computeCounts(options: StudyOptions): { runs: number; spoken: number } {
  checkNumbers(options);
  const { runs = DEFAULT_RUNS, silent, spoken, seed = 0 } = options;
  if (!Number.isInteger(runs) || runs < 1 || runs > MOST_RUNS) {
    throw usage(`--runs must be a whole number from 1 to ${MOST_RUNS}.`, "For example: --runs 20");
  }
  if (!Number.isSafeInteger(seed + MOST_RUNS))
    throw usage("--seed is too large for a study.", "For example: --seed 500");
  if (spoken === undefined) return { runs, spoken: silent ? Math.min(2, Math.ceil((runs - 1) / 10)) : runs };
  if (!silent) throw usage("--spoken only means something with --silent.", "Add --silent, or leave out --spoken.");
  if (!Number.isInteger(spoken) || spoken < 0 || spoken > runs) {
    throw usage(`--spoken must be a whole number from 0 to ${runs}, the number of runs.`, "For example: --spoken 1");
  }
  return { runs, spoken };
}

export function listControls({ controls }: StudyOptions): Control[] {
  const typed = listed(
    "--controls",
    controls?.map((name) => name.toLowerCase()),
  );
  return typed.map((name) => {
    const control = CONTROLS.find((each) => each === name);
    if (control) return control;
    throw usage(`${JSON.stringify(name)} is not a control.`, suggestion(name, [...CONTROLS]));
  });
}
