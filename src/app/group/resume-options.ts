import type { Settings } from "../../core/settings.js";
import type { RunRecord } from "../../core/store.js";
import { type PlayOptions, unpriced, usage } from "../options.js";
import { newSettings } from "../settings.js";

/** Checks the flags with which a group is resumed, and gives those that bear on its settings. */
export async function getResumeOptions(
  run: RunRecord,
  stored: Settings,
  options: PlayOptions,
  hasAddress = stored.baseUrl !== undefined,
): Promise<PlayOptions> {
  const { model, seed = stored.seed, baseUrl } = options;
  const named = model === undefined ? stored : await newSettings([], { model, baseUrl: baseUrl ?? stored.baseUrl });
  if (seed !== stored.seed || named.model !== stored.model) {
    const message = `A ${run.protocol} keeps its models and seeds, or its results could not be compared.`;
    throw usage(message, "Resume it without --model and --seed, or start another.");
  }
  if (options.effort !== undefined && options.effort !== stored.effort) {
    throw usage(
      `A ${run.protocol} keeps its effort, or its results could not be compared.`,
      "Resume it without --effort.",
    );
  }
  if (baseUrl !== undefined && !hasAddress)
    throw usage(`The ${run.protocol} has no --base-url to change.`, "Resume it without --base-url.");
  const maxCost = options.maxCost ?? run.budget.maxCost ?? Infinity;
  if (maxCost !== Infinity && run.usage.cost === null) throw unpriced(`what the ${run.protocol} has cost so far`);
  return { model: stored.model, seed, baseUrl: baseUrl ?? stored.baseUrl, window: options.window, maxCost };
}
