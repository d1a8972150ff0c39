import { Agent, fetch } from "undici";
import { at, classify, Failure, failureIn, parseJson } from "./failure.js";

export interface Transport {
  /** One POST, never repeated or redirected. Gives a stream still to be read, or a whole body that holds no error. */
  post(url: string, request: { headers: Headers; body: unknown; signal: AbortSignal }): Promise<Response>;
  close(): Promise<void>;
}

/** The server took the connection and then dropped it. Any other network error means that it was never reached. */
const DROPPED = new Set(["ECONNRESET", "EPIPE", "UND_ERR_SOCKET"]);
const EVENTS = "text/event-stream";

export function isEventStream(response: Response): boolean {
  return response.headers.get("content-type")?.includes(EVENTS) ?? false;
}

export function openTransport(): Transport {
  // Node's own fetch gives up after 300 s of silence, which a slow server spends reading a prompt.
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  return {
    async post(url, { headers, body, signal }) {
      const response = await fetch(url, {
        method: "POST",
        headers: [...headers],
        body: JSON.stringify(body),
        signal,
        dispatcher,
        // A redirect would be a request outside the budget, and could carry the key to another host.
        redirect: "manual",
      }).catch((error: unknown) => {
        const code = at(error, "cause", "code");
        const reason = String(code ?? at(error, "cause", "message") ?? error);
        throw new Failure(DROPPED.has(reason) ? "broken" : "unreachable", reason);
      });
      const received = new Headers([...response.headers]);
      if (response.ok && /event-stream|ndjson/.test(received.get("content-type") ?? "")) {
        return new Response(response.body as ReadableStream, { headers: received });
      }
      const text = await response.text().catch(() => {
        throw new Failure("broken", "The connection was lost during the reply.");
      });
      if (response.status >= 300 && response.status < 400) {
        throw new Failure("foreign", `HTTP ${response.status}, a redirect to ${received.get("location")}`);
      }
      if (!response.ok) throw classify(response.status, text, received);
      const failure = failureIn(parseJson(text), received);
      if (failure) throw failure;
      if (/^\s*(data|event)?:/.test(text)) received.set("content-type", EVENTS);
      return new Response(text, { headers: received });
    },
    close: () => dispatcher.destroy(),
  };
}
