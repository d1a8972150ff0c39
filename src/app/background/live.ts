import { setTimeout } from "node:timers/promises";
import type { OnProgress } from "../../core/model.js";
import { CLAIM_MILLISECONDS, RENEWAL_MILLISECONDS } from "../../core/revise.js";
import type { Store } from "../../core/store.js";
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

const KIND = "live";
const RELAY_MILLISECONDS = 250;

/** Passes what is happening in a run on to the servers, while `work` lasts. A failure to do so stops nothing. */
export async function relayLiveText<T>(
  { notes }: Store,
  id: string,
  read: () => Live,
  work: () => Promise<T>,
): Promise<T> {
  const over = new AbortController();
  async function relay(): Promise<void> {
    const quiet = JSON.stringify(QUIET);
    let [last, at] = [quiet, 0];
    while (await setTimeout(RELAY_MILLISECONDS, true, over).catch(() => false)) {
      const live = read();
      const now = JSON.stringify(live);
      if (now === last && (now === quiet || Date.now() - at < RENEWAL_MILLISECONDS)) continue;
      [last, at] = [now, Date.now()];
      await notes.put(KIND, id, JSON.stringify({ live, at })).catch(() => undefined);
    }
    await notes.remove(KIND, id).catch(() => undefined);
  }
  const relayed = relay();
  try {
    return await work();
  } finally {
    over.abort();
    await relayed;
  }
}

/** The text expires, because its worker may have died. */
export async function readLiveText({ notes }: Store, id: string): Promise<Live> {
  const { live = QUIET, at = 0 } = JSON.parse((await notes.get(KIND, id)) ?? "{}");
  return Date.now() - at < CLAIM_MILLISECONDS ? live : QUIET;
}
