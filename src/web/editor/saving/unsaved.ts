import { keep, listKept, readKept } from "../../parts/kept.js";
import type { Keeping, Unsaved } from "./session.js";

/** A page that is still trying to save writes its entry again much sooner than this. */
export const SILENCE_MILLISECONDS = 10_000;

/** Until `heldUntil`, its page is taken to be open, and to save it itself. */
type Entry = Unsaved & { readonly heldUntil: number };

const PREFIX = "unsaved.";

/** The ids of the scenarios of which this browser holds edits. */
export function listHeldScenarios(): string[] {
  return listKept().flatMap((key) => (key.startsWith(PREFIX) ? (key.split(".")[1] ?? []) : []));
}

/** Each page has an entry of its own, so that no tab writes over another's. */
export function holdInBrowser(id: string, writer: string): Pick<Keeping, "hold" | "takeLeftover"> {
  const own = `${PREFIX}${id}.${writer}`;
  const askBeforeLeaving = (event: Event): void => event.preventDefault();
  addEventListener("pagehide", () => {
    const entry = readKept<Entry>(own);
    if (entry) keep(own, { ...entry, heldUntil: 0 });
  });
  return {
    hold(unsaved) {
      try {
        keep(own, unsaved && { ...unsaved, heldUntil: Date.now() + SILENCE_MILLISECONDS });
        removeEventListener("beforeunload", askBeforeLeaving);
      } catch {
        // The browser's storage is full, so until the server has the edit, only this page does.
        addEventListener("beforeunload", askBeforeLeaving);
      }
    },
    takeLeftover() {
      for (const key of listKept()) {
        const entry = key.startsWith(`${PREFIX}${id}.`) && key !== own && readKept<Entry>(key);
        if (!entry || entry.heldUntil > Date.now()) continue;
        keep(key, undefined);
        return entry;
      }
    },
  };
}
