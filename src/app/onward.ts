import type { PlayOptions } from "./options.js";
import { resume } from "./study/either.js";
import type { Watcher } from "./watcher.js";

/** Goes on with whatever has the id. */
export function goOn(id: string, options: PlayOptions, watcher?: Watcher): ReturnType<typeof resume> {
  return resume(id, options, watcher);
}
