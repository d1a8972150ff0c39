import { onTestFinished } from "vitest";
import { sample, seeded } from "../src/core/random.js";
import { modelServer, type Received, type Served } from "../src/models/server.fixture.js";
import { NOTHING_FOUND } from "../src/protocols/deliberation/seats.fixture.js";

const WORDS =
  `anchor barley candle harbour ledger meadow orchard pebble quarry ribbon saddle timber valley walnut kettle
  lantern marble needle pepper rafter shovel thistle wagon yarn bridge copper dairy ember fence gravel`.split(/\s+/);

/** Depends only on the prompt, so a request that is repeated gets the same reply. It writes no usable moves. */
export function steady({ prompt }: Received): string {
  const form = prompt.match(/a probability in place of each P:\n(.*)/)?.[1];
  const random = seeded(1, prompt);
  if (form) return form.replace(/: P\b/g, () => `: ${(0.4 + random() / 5).toFixed(2)}`);
  return `We weigh the ${Array.from({ length: 14 }, () => sample(random, WORDS)).join(" ")}.`;
}

/** The same, but it reads a deliberation's documents, and finds nothing wrong in them. */
export function uncritical(request: Received): string {
  return /"(?:objections|conflicts)"/.test(request.prompt) ? NOTHING_FOUND : steady(request);
}

/** A model on a loopback port. Its name's size decides its latitude. */
export async function mock(reply: (request: Received) => Served | Promise<Served> = steady) {
  let hold: { from: number; reached(): void } | undefined;
  const server = await modelServer((request) => {
    if (!hold || server.requests.length < hold.from) return reply(request);
    hold.reached();
    return () => {};
  });
  onTestFinished(() => server.close());
  const flags = (id: string) => ["--model", `openai-compatible:${id}`, "--base-url", server.url];
  return {
    ...server,
    guided: flags("mock-1b"),
    free: flags("mock-70b"),
    /** Leaves the `count`th request from now unanswered, and all after it. Resolves when it arrives. */
    holdAt: (count: number) =>
      new Promise<void>((reached) => {
        hold = { from: server.requests.length + count, reached };
      }),
    release() {
      hold = undefined;
    },
  };
}
