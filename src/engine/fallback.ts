import { DissensusError } from "../core/errors.js";
import { FALLBACK } from "../core/model.js";
import type { Settings } from "../core/settings.js";
import type { Journal } from "./journal.js";

const OUTAGES = ["model.quota", "model.rate-limit", "model.unavailable", "model.unreachable", "model.format"];

export function isOutage(error: unknown): boolean {
  return error instanceof DissensusError && OUTAGES.includes(error.code);
}

/** Swaps the two: the fallback takes every seat of the model that is down, and that model becomes the fallback. */
function fallBack(settings: Settings, down: ReadonlySet<string>): Settings | undefined {
  const spare = settings.seats.find(({ actor }) => actor === FALLBACK)?.model;
  const failed = [settings.model, ...settings.seats.map(({ model }) => model)].find((model) => down.has(model));
  if (spare === undefined || failed === undefined || down.has(spare)) return undefined;
  const living = (model: string): string => (down.has(model) ? spare : model);
  const seats = settings.seats.map(({ actor, model }) => ({
    actor,
    model: actor === FALLBACK ? failed : living(model),
  }));
  return { ...settings, model: living(settings.model), seats };
}

/** Plays a batch again on the fallback model, if an outage stopped it and the run has one. */
export async function withFallback<T>(
  journal: Journal<unknown>,
  down: ReadonlySet<string>,
  batch: () => Promise<T>,
): Promise<T> {
  try {
    return await batch();
  } catch (error) {
    const settings = isOutage(error) ? fallBack(journal.settings, down) : undefined;
    if (!settings) throw error;
    await journal.reconfigure(settings);
    return batch();
  }
}
