import { sample, seeded } from "../src/core/random.js";
import type { Received } from "../src/models/server.fixture.js";
import { writeFreeReply } from "../src/protocols/conference/free.fixture.js";
import { steady } from "./mock.fixture.js";

/** Writes its own moves in a conference or a wargame, as a capable model would. It depends only on the prompt. */
export function negotiator(request: Received): string {
  const { prompt, body } = request;
  const schema = JSON.stringify(body.response_format ?? {});
  const random = seeded(1, prompt);
  const weighed = { reason: "It serves my side.", probability: 0.5, point: steady(request) };
  const inConference = writeFreeReply({ messages: body.messages, schema: body.response_format });
  if (inConference) return inConference;
  const actions = [...prompt.matchAll(/^- ([a-z][\w-]*)[:( ]/gm)].map(([, id]) => id);
  const action = actions.length > 0 ? sample(random, actions) : "";
  if (schema.includes('"plans"')) return JSON.stringify({ plans: [{ orders: [{ action }], ...weighed }] });
  if (schema.includes('"moves"'))
    return JSON.stringify({ moves: [{ action, side: "for", to: "", text: weighed.point, ...weighed }] });
  return steady(request);
}
