import { APICallError, simulateStreamingMiddleware, wrapLanguageModel } from "ai";
import type { Endpoint } from "../endpoint.js";
import { at, classify, Failure, failureIn } from "./failure.js";
import { isStrict } from "./schema.js";
import { isEventStream, type Transport } from "./transport.js";
import type { Change, Incoming, Outgoing, Send } from "./wire.js";

type LanguageModel = ReturnType<typeof wrapLanguageModel>;
type CallOptions = Parameters<LanguageModel["doStream"]>[0];
type Fetch = typeof globalThis.fetch;

/**
 * Speaks through the AI SDK's providers. Their models are called directly, below `generateText`, so that none of the
 * SDK's retries, telemetry or console warnings is in the path.
 */
export async function sdkSender(endpoint: Endpoint, transport: Transport): Promise<Send> {
  const create = await loadProvider(endpoint);
  return async (request) => {
    let sent = false;
    let streaming = request.stream;
    let unread: Response | undefined;

    const model = create(async (url, init) => {
      if (sent) throw new Failure("broken", "The reply needed a further request to finish it.");
      sent = true;
      const body = changeBody(JSON.parse(String(init?.body)), request.changes);
      const headers = new Headers(init?.headers);
      const response = await transport.post(String(url), { headers, body, signal: request.signal });
      if (isEventStream(response) === streaming) return response;
      unread = response;
      throw new Error("The reply came in the other form.");
    });

    try {
      return await read(model, streaming, request).catch((error: unknown) => {
        // Plain JSON for a stream request, or the reverse: the same response goes to the other parser.
        const response = unread;
        if (!response) throw error;
        streaming = !streaming;
        const answer = [response];
        const replay = create(
          async () => answer.pop() ?? Promise.reject(new Failure("broken", "The reply is unfinished.")),
        );
        return read(replay, streaming, request);
      });
    } catch (error) {
      throw toFailure(error, streaming);
    }
  };
}

async function loadProvider({
  kind,
  id,
  url: baseURL,
  key: apiKey,
}: Endpoint): Promise<(fetch: Fetch) => LanguageModel> {
  if (kind === "openai") {
    const { createOpenAI } = await import("@ai-sdk/openai");
    // Chat Completions, since proxies speak it too, and the Responses API takes no seed.
    return (fetch) => createOpenAI({ baseURL, apiKey, fetch }).chat(id);
  }
  if (kind === "anthropic") {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    return (fetch) => createAnthropic({ baseURL, apiKey, fetch })(id);
  }
  if (kind === "google") {
    const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
    return (fetch) => createGoogleGenerativeAI({ baseURL, apiKey, fetch })(id);
  }
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  const abilities = { includeUsage: true, supportsStructuredOutputs: true };
  return (fetch) => createOpenAICompatible({ name: "server", baseURL, apiKey, fetch, ...abilities })(id);
}

function changeBody(body: Record<string, unknown>, changes: ReadonlySet<Change>): Record<string, unknown> {
  const { max_tokens, max_completion_tokens, ...rest } = body;
  const cap = max_tokens ?? max_completion_tokens;
  // Only OpenAI's format has two names for the cap.
  const name = (["max_completion_tokens", "max_tokens"] as const).find((candidate) => changes.has(candidate));
  const capped = name ? { ...rest, [name]: cap } : body;
  return changes.has("stream_options") ? { ...capped, stream_options: undefined } : capped;
}

function callOptions({ messages, maxTokens, temperature, seed, schema, signal }: Outgoing): CallOptions {
  const strictness = { strictJsonSchema: isStrict(schema) };
  return {
    prompt: messages.map(({ role, content }) =>
      role === "system" ? { role, content } : { role, content: [{ type: "text", text: content }] },
    ),
    maxOutputTokens: maxTokens,
    temperature,
    seed,
    responseFormat: schema && { type: "json", schema },
    providerOptions: { openai: strictness, server: strictness },
    includeRawChunks: true,
    abortSignal: signal,
  };
}

async function read(model: LanguageModel, streaming: boolean, request: Outgoing): Promise<Incoming> {
  const source = streaming ? model : wrapLanguageModel({ model, middleware: simulateStreamingMiddleware() });
  const { stream } = await source.doStream(callOptions(request));
  let text = "";
  let reasoning = "";
  for await (const part of stream) {
    if (part.type === "raw") {
      const failure = failureIn(part.rawValue);
      if (failure) throw failure;
    } else if (part.type === "error") {
      throw part.error;
    } else if (part.type === "reasoning-delta") {
      reasoning += part.delta;
    } else if (part.type === "text-delta") {
      text += part.delta;
      request.onPiece(part.delta);
    } else if (part.type === "finish" && (!streaming || part.finishReason.raw !== undefined)) {
      const { inputTokens: input, outputTokens: output } = part.usage;
      const tokens = {
        inputTokens: input.total,
        outputTokens: output.total,
        cachedTokens: input.cacheRead,
        cacheWriteTokens: input.cacheWrite,
      };
      return { text, reasoning, reasoned: !!output.reasoning, cut: part.finishReason.unified === "length", tokens };
    }
  }
  throw new Failure("broken", "The stream ended before the reply did.");
}

function toFailure(error: unknown, streaming: boolean): Failure {
  if (error instanceof Failure) return error;
  // The SDK turns an error in a stream's first event into one of these, with a status of its own choosing.
  if (APICallError.isInstance(error) && error.statusCode && error.statusCode >= 400) {
    return classify(error.statusCode, error.responseBody ?? error.message);
  }
  const message = String(at(error, "message") ?? error);
  return new Failure(streaming ? "broken" : "foreign", message);
}
