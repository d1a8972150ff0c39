import type { OnProgress } from "../../core/model.js";
import type { Watcher } from "../../core/watcher.js";

/** What is happening in a run right now, for display only. It is not kept. */
export interface Live {
  /** Speeches that are being written, and have not been checked. */
  readonly texts: readonly { readonly actor: string; readonly text: string }[];
  /** Slow preparation, such as a download, or how many of a study's runs are done. */
  readonly progress: Parameters<OnProgress>[0] | null;
}

export const QUIET: Live = { texts: [], progress: null };

export function createWatcher(current: { live: Live }): Watcher {
  return {
    begin() {},
    usage() {},
    event() {
      const { progress } = current.live;
      current.live = { texts: [], progress: progress?.total === undefined ? null : progress };
    },
    text(actor, text) {
      const texts = new Map(current.live.texts.map((each) => [each.actor, each])).set(actor, { actor, text });
      current.live = { texts: [...texts.values()], progress: null };
    },
    progress(progress) {
      current.live = { ...current.live, progress };
    },
  };
}
