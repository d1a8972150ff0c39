import { setTimeout } from "node:timers/promises";
import { sample, seeded } from "../../src/core/random.js";
import { computeHash } from "../../src/engine/hash.js";
import { completion, modelServer, type Raw, type Received, streamed } from "../../src/models/server.fixture.js";

/** Words drawn at random from 2,000 compress worse than prose does, so sizes are not flattered. */
const WORDS = Array.from({ length: 2000 }, (_, at) => {
  const random = seeded(at);
  return Array.from({ length: 2 + random() * 7 }, () => sample(random, [..."etaoinshrdlucmfwypgb"])).join("");
});

export interface Seen {
  /** The key that it came with. Each process has its own. */
  readonly from: string;
  readonly hash: string;
  readonly weighs: boolean;
  readonly at: number;
  /** When it was answered, or its sender hung up. */
  until?: number;
}

/** Each answer depends on its question alone, whichever others the cache has left in the batch. */
function weighed(prompt: string): string {
  const answers = prompt.split("<group>").flatMap((group) => {
    const background = group.split("<question ")[0];
    return [...group.matchAll(/<question id="(\w+)">\n(.*?)\nChoices: ([^\n]*)\n<\/question>/gs)].map(
      ([, id, text, choices = ""]) => {
        const random = seeded(1, `${background}${text}${choices}`);
        return [id, Object.fromEntries(JSON.parse(choices).map((choice: string) => [choice, 0.1 + random() * 0.8]))];
      },
    );
  });
  return JSON.stringify(Object.fromEntries(answers));
}

/** A model that takes `latency` milliseconds, replies the same to the same request, and counts what is in flight. */
export async function countingModel(latency: number) {
  const seen: Seen[] = [];
  const state = { latency, inFlight: 0, peak: 0, instead: (_: Seen): Raw | undefined => undefined };

  function replyTo({ prompt, body }: Received, { weighs, hash }: Seen): Raw {
    const random = seeded(1, hash);
    const words = (): string => Array.from({ length: 40 }, () => sample(random, WORDS)).join(" ");
    const text = weighs ? weighed(prompt) : `We weigh the ${words()}.`;
    return body.stream ? streamed(text) : completion(text);
  }

  const server = await modelServer((request) => async (response) => {
    server.requests.length = 0;
    const { headers, body, prompt } = request;
    const from = headers.authorization?.replace("Bearer ", "") ?? "";
    const weighs = prompt.includes("in place of each P");
    const own: Seen = { from, weighs, hash: computeHash(body.messages, body.seed), at: Date.now() };
    seen.push(own);
    state.peak = Math.max(state.peak, ++state.inFlight);
    const over = (): void => {
      if (own.until === undefined) state.inFlight -= 1;
      own.until ??= Date.now();
    };
    response.once("close", over);
    const refusal = state.instead(own);
    if (!refusal) await setTimeout(state.latency, undefined, { ref: false });
    const { status = 200, headers: sent, body: reply } = refusal ?? replyTo(request, own);
    over();
    response.writeHead(status, { "content-type": "application/json", ...sent });
    response.end(typeof reply === "string" ? reply : JSON.stringify(reply));
  });
  const flags = ["--model", "openai-compatible:mock-1b", "--base-url", server.url];
  return { seen, state, flags, close: server.close };
}
