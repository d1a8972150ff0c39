import { DissensusError } from "../core/errors.js";
import type { Journal } from "./journal.js";

/** Stores the windows that have turned out smaller than the settings say. False when there is none. */
async function narrow(journal: Journal<unknown>, windows: ReadonlyMap<string, number>): Promise<boolean> {
  const { settings } = journal;
  const narrowed = Object.entries(settings.profiles).flatMap(([model, profile]) => {
    const window = windows.get(model) ?? Infinity;
    return window < profile.window ? [[model, { ...profile, window }] as const] : [];
  });
  if (narrowed.length === 0) return false;
  await journal.reconfigure({ ...settings, profiles: { ...settings.profiles, ...Object.fromEntries(narrowed) } });
  return true;
}

/** Plays a batch again, with prompts made to fit, if an overflow in it showed a model's real window. */
export async function withinWindows<T>(
  journal: Journal<unknown>,
  windows: ReadonlyMap<string, number>,
  batch: () => Promise<T>,
): Promise<T> {
  for (;;) {
    try {
      const made = await batch();
      if (!(await narrow(journal, windows))) return made;
    } catch (error) {
      const overflowed = error instanceof DissensusError && error.code === "model.window";
      if (!overflowed || !(await narrow(journal, windows))) throw error;
    }
  }
}
