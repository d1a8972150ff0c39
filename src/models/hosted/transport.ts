import { ReadableStream } from "node:stream/web";
import { request } from "undici";
import { describeRoute, openDispatcher } from "../proxy.js";
import { at, classify, Failure, findFailure, parseJson } from "./failure.js";

export interface Transport {
  /** One POST, never repeated or redirected. Gives a stream still to be read, or a whole body that holds no error. */
  post(url: string, request: { headers: Headers; body: string; signal: AbortSignal }): Promise<Response>;
  close(): Promise<void>;
}

/** The server took the connection and then dropped it. Any other network error means that it was never reached. */
const DROPPED = new Set(["ECONNRESET", "EPIPE", "UND_ERR_SOCKET"]);
const EVENTS = "text/event-stream";

export function isEventStream(response: Response): boolean {
  return response.headers.get("content-type")?.includes(EVENTS) ?? false;
}

export function openTransport(): Transport {
  const dispatcher = openDispatcher();
  return {
    async post(url, { headers, body, signal }) {
      // This follows no redirect, which would be a request outside the budget, and could carry the key to another host.
      const response = await request(url, {
        method: "POST",
        headers: Object.fromEntries(headers),
        body,
        signal,
        dispatcher,
        // The default is to give up after 300 s of silence, which a slow server spends reading a prompt.
        headersTimeout: 0,
        bodyTimeout: 0,
      }).catch((error: unknown) => {
        const code = String(at(error, "code") ?? error);
        // A proxy's refusal has no code of its own.
        const reason = /^Proxy .*/.exec(String(at(error, "message")))?.[0] ?? code;
        throw new Failure(DROPPED.has(code) ? "broken" : "unreachable", reason + describeRoute(url));
      });
      const status = response.statusCode;
      const received = new Headers(Object.entries(response.headers).map(([name, value]) => [name, String(value)]));
      if (status < 300 && /event-stream|ndjson/.test(received.get("content-type") ?? "")) {
        // Ending a stream that nobody has begun to read errors it, which with no listener would end the process.
        response.body.on("error", () => {});
        return new Response(ReadableStream.from(response.body) as globalThis.ReadableStream, { headers: received });
      }
      const text = await response.body.text().catch(() => {
        throw new Failure("broken", "The connection was lost during the reply.");
      });
      if (status >= 400) throw classify(status, text, received);
      if (status >= 300) throw new Failure("foreign", `HTTP ${status}, a redirect to ${received.get("location")}`);
      const failure = findFailure(parseJson(text), received);
      if (failure) throw failure;
      if (/^\s*(data|event)?:/.test(text)) received.set("content-type", EVENTS);
      return new Response(text, { headers: received });
    },
    close: () => dispatcher.destroy(),
  };
}
