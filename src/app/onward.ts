import type { Watcher } from "../core/watcher.js";
import { DRAFT } from "../scenario/draft/protocol.js";
import { resumeDraft } from "./draft/draft.js";
import type { PlayOptions } from "./options.js";
import { withStore } from "./store.js";
import { resume } from "./study/either.js";

/** Goes on with whatever has the id: a draft, a run or a study. */
export async function resumeAny(id: string, options: PlayOptions, watcher?: Watcher): ReturnType<typeof resume> {
  const drafted = await withStore(async (store) => {
    const run = await store.run(id);
    return run.protocol === DRAFT ? resumeDraft(store, run, options, watcher) : undefined;
  });
  return drafted ?? resume(id, options, watcher);
}
