import type { OnProgress } from "../../core/model.js";
import type { Watcher } from "../../core/watcher.js";

/** What is happening in a run this moment. None of it lasts, and nothing depends on it. */
export interface Live {
  /** Speeches that are being written, and have not been checked. */
  readonly texts: readonly { readonly actor: string; readonly text: string }[];
  /** Slow preparation, such as a download, or how many of a study's runs are done. */
  readonly progress: Parameters<OnProgress>[0] | null;
}

export const QUIET: Live = { texts: [], progress: null };

export function createWatcher(sitting: { live: Live }): Watcher {
  return {
    begin() {},
    usage() {},
    event() {
      const { progress } = sitting.live;
      sitting.live = { texts: [], progress: progress?.total === undefined ? null : progress };
    },
    text(actor, text) {
      const texts = new Map(sitting.live.texts.map((each) => [each.actor, each])).set(actor, { actor, text });
      sitting.live = { texts: [...texts.values()], progress: null };
    },
    progress(progress) {
      sitting.live = { ...sitting.live, progress };
    },
  };
}
