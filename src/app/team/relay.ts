import { setTimeout } from "node:timers/promises";
import { CLAIM_MILLISECONDS, RENEWAL_MILLISECONDS } from "../../core/revise.js";
import type { Store } from "../../core/store.js";
import { type Live, QUIET } from "../background/live.js";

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
