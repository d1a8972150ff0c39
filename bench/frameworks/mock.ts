import { setTimeout as sleep } from "node:timers/promises";
import { sample, seeded } from "../../src/core/random.js";
import { modelServer, type Received } from "../../src/models/server.fixture.js";
import { prefixCache } from "./prefixes.js";

/** What the mock counted, the same for every contender. */
export interface Traffic {
  requests: number;
  /** Requests for the words of a speech. */
  speeches: number;
  characters: number;
  /** Characters beyond the longest beginning shared with a recent prompt. */
  uncached: number;
  /** The largest prompt so far, after each speech. */
  readonly largest: number[];
  /** Milliseconds in which any request was waiting for its reply. */
  busy: number;
}

const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));

/** One model for all contenders. Every point and speech is new, so no cache of answers helps. */
export async function openMock(latency: number): Promise<{ url: string; traffic: Traffic; close(): Promise<void> }> {
  const random = seeded(1, "mock");
  const word = (): string => sample(random, SYLLABLES) + sample(random, SYLLABLES) + sample(random, SYLLABLES);
  const sentence = (words: number): string => `The ${Array.from({ length: words }, word).join(" ")}.`;
  const traffic: Traffic = { requests: 0, speeches: 0, characters: 0, uncached: 0, largest: [], busy: 0 };
  const cached = prefixCache();
  let [largest, waiting, since] = [0, 0, 0];

  function reply({ prompt, body }: Received): string {
    const form = body.response_format && /a probability in place of each P:\n(.*)/.exec(prompt)?.[1];
    if (form) return JSON.stringify(answersTo(form));
    if (body.response_format)
      return JSON.stringify({ moves: [{ kind: "argue", point: sentence(14), probability: 1 }] });
    traffic.speeches++;
    traffic.largest.push(largest);
    return [sentence(17), sentence(17), sentence(17)].join(" ");
  }

  const server = await modelServer(async (request) => {
    server.requests.length = 0;
    traffic.requests++;
    traffic.characters += request.prompt.length;
    traffic.uncached += request.prompt.length - cached(request.prompt);
    largest = Math.max(largest, request.prompt.length);
    if (waiting++ === 0) since = performance.now();
    if (latency > 0) await sleep(latency);
    if (--waiting === 0) traffic.busy += performance.now() - since;
    return reply(request);
  });
  return { url: server.url, traffic, close: server.close };
}

/** Equal odds: no point moves anybody, and no speech is read as the wrong side's. */
function answersTo(form: string): object {
  return JSON.parse(form.replace(/: P\b/g, ": 0.5"));
}
