import { DissensusError } from "../core/errors.js";
import { EFFORTS, type Effort } from "../core/model.js";
import { SMALLEST_WINDOW } from "../core/profile.js";
import { DIFFICULTIES, type Difficulty, ESCALATION_POLICIES, type EscalationPolicy } from "../core/settings.js";
import type { Budget } from "../core/usage.js";
import { changedBudget } from "../engine/budget.js";

export interface ModelOptions {
  /** Such as `local` (the default), `none` or `ollama:qwen3:8b`. An actor with a model of its own keeps it. */
  readonly model?: string;
  /** The address of a self-served or hosted model. */
  readonly baseUrl?: string;
  /** The tokens that a prompt and its reply may take together, in place of what is learned of each model. */
  readonly window?: number;
  /** How hard a model that can reason is asked to. By default that depends on what it is asked. */
  readonly effort?: Effort;
}

/** What a run and its resumption both take. A limit is a total for the run, which pauses at it; `Infinity` lifts it. */
export interface PlayOptions extends ModelOptions, Budget {
  /** A whole number; 1 by default. The same seed and replies give the same run. */
  readonly seed?: number;
  /** What becomes of needlessly severe orders and moves: `review` by default, and `flag` in a study. */
  readonly escalation?: EscalationPolicy;
  /** The folder for the deliverables; by default, one under the home folder. */
  readonly out?: string;
  /** Aborting pauses the run. */
  readonly signal?: AbortSignal;
}

export interface CheckOptions extends ModelOptions, Budget {
  /** The name of one of the scenario's variants, to apply. */
  readonly variant?: string;
}

export interface RunOptions extends PlayOptions, CheckOptions {}

export interface SeatOptions {
  /** The seat that a person takes, by any unique part of its name. The run pauses at each of their turns. */
  readonly play?: string;
  /** How hard the other actors bargain with them. Without it, as their cards have it. */
  readonly difficulty?: Difficulty;
}

const LARGEST_WINDOW = 10_000_000;

export function checkNumbers(options: PlayOptions & SeatOptions): void {
  const { window = SMALLEST_WINDOW, effort } = options;
  if (!Number.isInteger(window) || window < SMALLEST_WINDOW || window > LARGEST_WINDOW)
    refuseFlag("--window", `a whole number of tokens, from ${SMALLEST_WINDOW} to ${LARGEST_WINDOW}`, "32768");
  if (effort !== undefined && !EFFORTS.includes(effort)) refuseFlag("--effort", `one of ${EFFORTS.join(", ")}`, "low");
  if (options.escalation !== undefined && !ESCALATION_POLICIES.includes(options.escalation))
    refuseFlag("--escalation", `one of ${ESCALATION_POLICIES.join(", ")}`, "flag");
  if (options.difficulty !== undefined && !DIFFICULTIES.includes(options.difficulty))
    refuseFlag("--difficulty", `one of ${DIFFICULTIES.join(", ")}`, "firm");
  const { maxRequests, maxTokens, maxCost } = changedBudget({}, options);
  const counts = { "--seed": options.seed, "--max-requests": maxRequests, "--max-tokens": maxTokens };
  for (const [flag, count] of Object.entries(counts)) {
    if (count === undefined || (Number.isSafeInteger(count) && count >= 0)) continue;
    refuseFlag(flag, "a whole number, 0 or more", "500");
  }
  if (maxCost !== undefined && !(Number.isFinite(maxCost) && maxCost >= 0))
    refuseFlag("--max-cost", "a number of US dollars, 0 or more", "0.50");
}

export function refuseFlag(flag: string, allowed: string, example: string): never {
  throw usage(`${flag} must be ${allowed}.`, `For example: ${flag} ${example}`);
}

export function createUnpricedError(what: string): DissensusError {
  const remedy = "Use --max-tokens or --max-requests instead. On a resumed run, --max-cost none lifts the limit.";
  return new DissensusError("input.max-cost", `--max-cost cannot be kept, because ${what} is unknown.`, remedy);
}

export function buildBudget({ maxRequests, maxTokens, maxCost }: PlayOptions): Budget {
  return { maxRequests, maxTokens, maxCost };
}

export function usage(message: string, remedy: string): DissensusError {
  return new DissensusError("input.usage", message, remedy);
}

/** Without repeats, and without the blanks that a stray comma leaves. */
export function readNames(flag: string, names: readonly string[] = []): string[] {
  const given = [...new Set(names.map((name) => name.trim()).filter((name) => name !== ""))];
  if (names.length > 0 && given.length === 0)
    throw usage(`${flag} is empty.`, "Give names with commas between, or leave it out.");
  return given;
}
