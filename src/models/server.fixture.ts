import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Message } from "../core/model.js";

export interface Received {
  readonly path: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: { readonly messages: Message[]; readonly [field: string]: unknown };
  /** The content of every message, joined. */
  readonly prompt: string;
}

/** Sent exactly as given: a string body as it is, anything else as JSON. */
export interface Raw {
  readonly status?: number;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body: unknown;
}

/** A string is the model's reply, sent in OpenAI's format, streamed if asked. A function takes over the response. */
export type Served = string | Raw | ((response: ServerResponse) => void);

export interface ModelServer {
  /** For `--base-url`. */
  readonly url: string;
  readonly requests: Received[];
  close(): Promise<void>;
}

/** A model server on a free loopback port. A list is served in order, and then its last item for ever. */
export async function modelServer(
  script: readonly Served[] | ((request: Received) => Served | Promise<Served>),
  /** What the server says of itself, by path. Such look-ups are not among its `requests`. */
  about: Readonly<Record<string, unknown>> = {},
): Promise<ModelServer> {
  const requests: Received[] = [];
  const server = createServer(async (incoming, response) => {
    if (incoming.method === "GET" || incoming.url === "/api/show") {
      const body = about[incoming.url ?? ""];
      return send(response, body ? { body } : { status: 404, body: "Not found" });
    }
    try {
      const body = (await json(incoming)) as Received["body"];
      const prompt = (body.messages ?? []).map((message) => message.content).join("\n");
      const request = { path: incoming.url ?? "", headers: incoming.headers, body, prompt };
      const index = requests.push(request) - 1;
      const served = typeof script === "function" ? await script(request) : (script[index] ?? script.at(-1) ?? "");
      if (typeof served === "function") return served(response);
      send(response, typeof served !== "string" ? served : body.stream ? streamed(served) : completion(served));
    } catch (error) {
      send(response, { status: 400, body: { error: { message: `The test server failed: ${error}` } } });
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

function send(response: ServerResponse, { status = 200, headers, body }: Raw): void {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}

const USAGE = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 };

/** An OpenAI chat completion, of 100 tokens in and 10 out unless `usage` says otherwise. */
export function completion(
  content: string | null,
  { finish = "stop", usage = USAGE, message }: { finish?: string; usage?: object | null; message?: object } = {},
): Raw {
  const choice = { index: 0, message: { role: "assistant", content, ...message }, finish_reason: finish };
  return { body: { id: "reply", object: "chat.completion", created: 1, model: "test", choices: [choice], usage } };
}

export function streamed(text: string): Raw {
  return events([
    ...(text.match(/\s*\S+/g) ?? []).map((content) => ({ choices: [{ index: 0, delta: { content } }] })),
    { choices: [{ index: 0, delta: {}, finish_reason: "stop" }] },
    { choices: [], usage: USAGE },
    "data: [DONE]",
  ]);
}

/** Server-sent events: a string as it is, an object as data. */
export function events(items: readonly (string | object)[]): Raw {
  const lines = items.map((item) => (typeof item === "string" ? item : `data: ${JSON.stringify(item)}`));
  return { headers: { "content-type": "text/event-stream" }, body: `${lines.join("\n\n")}\n\n` };
}
