import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { z } from "zod";
import type { Endpoint } from "../endpoint.js";
import { commonLevel, willReason } from "./effort.js";
import { Failure, findFailure, parseJson } from "./failure.js";
import type { Transport } from "./transport.js";
import type { Incoming, Outgoing, Send } from "./wire.js";

const Line = z.object({
  message: z.object({ content: z.string().nullish(), thinking: z.string().nullish() }).nullish(),
  done: z.boolean(),
  done_reason: z.string().nullish(),
  prompt_eval_count: z.number().optional(),
  eval_count: z.number().optional(),
});

/** Ollama's own API, since only that can set the window and forbid silent truncation. */
export function ollamaSender(endpoint: Endpoint, transport: Transport, window: number): Send {
  const headers = new Headers({ "content-type": "application/json" });
  if (endpoint.key) headers.set("authorization", `Bearer ${endpoint.key}`);
  return async (request) => {
    const { messages, stream, schema, temperature, seed, signal } = request;
    const body = {
      model: endpoint.id,
      messages,
      stream,
      format: schema,
      truncate: false,
      think: request.changes.has("think") ? undefined : chooseThink(request),
      options: { num_ctx: window, num_predict: request.maxTokens, temperature, seed },
    };
    const response = await transport.post(`${endpoint.url}/api/chat`, { headers, body: JSON.stringify(body), signal });
    return read(response, request).catch((error: unknown) => {
      throw error instanceof Failure ? error : new Failure("broken", "The connection was lost during the reply.");
    });
  };
}

/** A model that reasons anyway must be told to, or Ollama leaves its reasoning in the answer. gpt-oss takes only a level. */
function chooseThink({ reasoner, effort }: Outgoing): boolean | string {
  return reasoner === "levels" ? commonLevel(effort) : willReason(reasoner, effort);
}

/** A whole reply is one line of the same form as a stream's last. */
async function read(response: Response, request: Outgoing): Promise<Incoming> {
  let text = "";
  let reasoning = "";
  const input = Readable.from(response.body ?? []);
  const rows = createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY });
  // Closing the request after this loop has left errors the stream, which with no listener would end the process.
  for (const emitter of [input, rows]) emitter.once("error", () => {});
  for await (const row of rows) {
    if (row.trim() === "") continue;
    const value = parseJson(row);
    const failure = findFailure(value);
    if (failure) throw failure;
    const line = Line.safeParse(value).data;
    if (!line) throw new Failure(text || reasoning ? "broken" : "foreign", row);
    text += line.message?.content ?? "";
    reasoning += line.message?.thinking ?? "";
    request.onPiece(line.message?.content ?? "");
    if (line.done) {
      const tokens = { inputTokens: line.prompt_eval_count, outputTokens: line.eval_count };
      return { text, reasoning, reasoned: false, cut: line.done_reason === "length", tokens };
    }
  }
  throw new Failure("broken", "The stream ended before the reply did.");
}
