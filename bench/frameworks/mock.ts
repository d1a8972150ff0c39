import { setTimeout as sleep } from "node:timers/promises";
import { modelServer } from "../../src/models/server.fixture.js";
import { createPlayer } from "./player.js";
import { prefixCache } from "./prefixes.js";

/** What the mock counted, the same for every contender. */
export interface Traffic {
  requests: number;
  characters: number;
  /** Characters beyond the longest beginning shared with a recent prompt. */
  uncached: number;
  /** The largest prompt so far, after each speech. */
  readonly largest: number[];
  /** Milliseconds in which any request was waiting for its reply. */
  busy: number;
}

/** A window that large models have, and that the longest chat between summaries does not fill. */
const ABOUT = { "/v1/models": { data: [{ id: "mock-70b", max_model_len: 128_000 }] } };

/** Meetings at once are only timed, so the cache, which would slow the mock, is left out of those that have a latency. */
export async function openMock(latency: number): Promise<{ url: string; traffic: Traffic; close(): Promise<void> }> {
  const traffic: Traffic = { requests: 0, characters: 0, uncached: 0, largest: [], busy: 0 };
  const [answer, cached] = [createPlayer(), prefixCache()];
  let [largest, waiting, since] = [0, 0, 0];

  const server = await modelServer(async (request) => {
    server.requests.length = 0;
    traffic.requests++;
    traffic.characters += request.prompt.length;
    if (latency === 0) traffic.uncached += request.prompt.length - cached(request.prompt);
    largest = Math.max(largest, request.prompt.length);
    if (waiting++ === 0) since = performance.now();
    if (latency > 0) await sleep(latency);
    if (--waiting === 0) traffic.busy += performance.now() - since;
    const { text, isSpeech } = answer(request);
    if (isSpeech) traffic.largest.push(largest);
    return text;
  }, ABOUT);
  return { url: server.url, traffic, close: server.close };
}
