import { NO_MODEL } from "../../core/settings.js";
import { checkNumbers, type PlayOptions, refuseFlag, usage } from "../options.js";

/** `model` answers alone and judges the test. By default it is the model of most of the debates, at its stored address. */
export interface DistilOptions extends Omit<PlayOptions, "escalation" | "out"> {
  /** The folder for the student, its card and its data. */
  readonly out: string;
  /** The model to train: a hub repo or a folder of safetensors. SmolLM2-360M-Instruct by default. */
  readonly base?: string;
  /** Each step learns from one example. By default there are enough for three passes over them all. */
  readonly steps?: number;
  /** The runs or studies to test on, in place of a fifth of the questions. */
  readonly holdOut?: readonly string[];
  /** False leaves the student untested, and asks the teacher nothing. */
  readonly test?: boolean;
  /** Writes the examples, as for a hosted provider's fine-tuning, and trains nothing. */
  readonly dataOnly?: boolean;
}

export function checkOptions(ids: readonly string[], options: DistilOptions): void {
  const { out, steps = 1, dataOnly, base } = options;
  if (ids.length === 0) throw usage("No run was named.", "`dissensus runs` lists the ids.");
  if (typeof out !== "string") throw usage("A student needs a folder of its own.", "Add --out DIR.");
  if (!Number.isSafeInteger(steps) || steps < 1) refuseFlag("--steps", "a whole number, 1 or more", "100");
  if (dataOnly && (base ?? options.steps) !== undefined)
    throw usage("--data-only trains nothing, so it takes no --base or --steps.", "Leave out one or the other.");
  if (options.model?.trim() === NO_MODEL)
    throw usage(
      `"${NO_MODEL}" cannot answer or mark a test.`,
      "Name a capable model, or skip the test with --no-test.",
    );
  checkNumbers(options);
}
