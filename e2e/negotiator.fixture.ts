import type { Received } from "../src/models/server.fixture.js";
import { writeFreeReply } from "../src/protocols/conference/free.fixture.js";
import { writeTeamReply } from "../src/protocols/wargame/free.fixture.js";
import { steady } from "./mock.fixture.js";

/** Proposes two options. */
function writeDerivation(prompt: string): string | undefined {
  const options = ["The owner pays", "The cost is shared"];
  return prompt.includes('{"options": [...]}') ? JSON.stringify({ options }) : undefined;
}

/** Writes its own moves in a conference or a wargame, as a capable model would. It depends only on the prompt. */
export function negotiator(request: Received): string {
  const { body } = request;
  const inConference = writeFreeReply({ messages: body.messages, schema: body.response_format });
  if (inConference) return inConference;
  const derived = writeDerivation(request.prompt);
  if (derived) return derived;
  // Its speeches are made-up words, so as a capable reader it finds no secret in them.
  if (body.model === "mock-70b" && request.prompt.includes("still hidden, or revealed?"))
    return steady(request).replace(/("revealed": ?)[\d.]+/g, (_, key) => `${key}0.01`);
  return writeTeamReply({ messages: body.messages, schema: body.response_format }, steady(request)) ?? steady(request);
}

/** Reads any sentence as speaking against the raid. An order that a model read is always a guess. */
export function readOrder(request: Received): string {
  if (request.prompt.includes("Which of the actions does it speak of")) return '{"actions": ["raid"]}';
  if (!request.prompt.includes('"neither"')) return negotiator(request);
  return steady(request).replace(/("(?:for|neither)": ?)[\d.]+/g, (_, key) => `${key}0.01`);
}
