import { APICallError, type LanguageModelV3 as LanguageModel } from "@ai-sdk/provider";
import type { Endpoint } from "../endpoint.js";
import { MODEL_REFUSED } from "../refusal.js";
import { askToCache, needsAsking } from "./cache.js";
import { commonLevel, geminiThinking, openaiLevel, willReason } from "./effort.js";
import { at, classify, Failure, findFailure, nameFilter } from "./failure.js";
import { isStrict } from "./schema.js";
import { isEventStream, type Transport } from "./transport.js";
import type { Incoming, Outgoing, RequestChange, Send } from "./wire.js";

type CallOptions = Parameters<LanguageModel["doStream"]>[0];
type ReplyEnding = Pick<Awaited<ReturnType<LanguageModel["doGenerate"]>>, "usage" | "finishReason">;
type Fetch = typeof globalThis.fetch;

/**
 * Speaks through the AI SDK's providers. Their models are called directly, below `generateText`, so that none of the
 * SDK's retries, telemetry or console warnings is in the path.
 */
export async function sdkSender(endpoint: Endpoint, transport: Transport): Promise<Send> {
  // Creating a provider's model is slow, so one serves every request, and tells them apart by their signals.
  const fetches = new WeakMap<object, Fetch>();
  const model = await loadModel(endpoint, (url, init) =>
    (fetches.get(init?.signal as AbortSignal) as Fetch)(url, init),
  );
  return async (request) => {
    let streaming = request.stream;
    let unread: Response | undefined;

    function readFrom(fetch: Fetch): Promise<Incoming> {
      fetches.set(request.signal, (url, init) => {
        fetches.set(request.signal, () =>
          Promise.reject(new Failure("broken", "The reply needed a further request to finish it.")),
        );
        return fetch(url, init);
      });
      return (streaming ? readStream : readWhole)(model, callOptions(endpoint.id, request), request.onPiece);
    }

    try {
      return await readFrom(async (url, init) => {
        const body = editBody(String(init?.body), endpoint, request);
        const headers = new Headers(init?.headers);
        const response = await transport.post(String(url), { headers, body, signal: request.signal });
        if (isEventStream(response) === streaming) return response;
        unread = response;
        throw new Error("The reply came in the other form.");
      }).catch((error: unknown) => {
        // Plain JSON for a stream request, or the reverse: the same response goes to the other parser.
        const response = unread;
        if (!response) throw error;
        streaming = !streaming;
        return readFrom(async () => response);
      });
    } catch (error) {
      throw toFailure(error, streaming);
    }
  };
}

async function loadModel({ kind, id, url: baseURL, key: apiKey }: Endpoint, fetch: Fetch): Promise<LanguageModel> {
  if (kind === "openai") {
    const { createOpenAI } = await import("@ai-sdk/openai");
    // Chat Completions, since proxies speak it too, and the Responses API takes no seed.
    return createOpenAI({ baseURL, apiKey, fetch }).chat(id);
  }
  if (kind === "anthropic") {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    return createAnthropic({ baseURL, apiKey, fetch })(id);
  }
  if (kind === "google") {
    const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
    return createGoogleGenerativeAI({ baseURL, apiKey, fetch })(id);
  }
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  const abilities = { includeUsage: true, supportsStructuredOutputs: true };
  return createOpenAICompatible({ name: "server", baseURL, apiKey, fetch, ...abilities })(id);
}

/** Most requests go as the SDK wrote them, and a long chat is slow to parse and print again. */
function editBody(json: string, endpoint: Endpoint, request: Outgoing): string {
  const { isChat, changes } = request;
  const asksToCache = isChat && needsAsking(endpoint);
  if (!asksToCache && changes.size === 0) return json;
  const body = changeBody(JSON.parse(json), changes);
  return JSON.stringify(asksToCache ? askToCache(endpoint, body, request) : body);
}

function changeBody(body: Record<string, unknown>, changes: ReadonlySet<RequestChange>): Record<string, unknown> {
  const { max_tokens, max_completion_tokens, ...rest } = body;
  const cap = max_tokens ?? max_completion_tokens;
  // Only OpenAI's format has two names for the cap.
  const name = (["max_completion_tokens", "max_tokens"] as const).find((candidate) => changes.has(candidate));
  const capped = name ? { ...rest, [name]: cap } : body;
  return changes.has("stream_options") ? { ...capped, stream_options: undefined } : capped;
}

/** The least that Anthropic takes as a budget for thinking. */
const LEAST_THINKING = 1024;

function callOptions(id: string, request: Outgoing): CallOptions {
  const { messages, maxTokens, temperature, seed, schema, signal, effort, reasoner } = request;
  const strictness = { strictJsonSchema: isStrict(schema) };
  const asksEffort = willReason(reasoner, effort) && !request.changes.has("think");
  // The SDK adds a budget for thinking to the cap, which has room for it already.
  const isBudgeted = asksEffort && reasoner === "switch" && id.startsWith("claude") && maxTokens > 2 * LEAST_THINKING;
  const budgetTokens = isBudgeted ? Math.floor(maxTokens / 2) : 0;
  const efforts = {
    openai: { ...strictness, reasoningEffort: openaiLevel(id, effort) },
    server: { ...strictness, reasoningEffort: commonLevel(effort) },
    google: { thinkingConfig: geminiThinking(id, effort) },
    anthropic: isBudgeted ? { thinking: { type: "enabled", budgetTokens } } : { effort: commonLevel(effort) },
  };
  return {
    prompt: messages.map(({ role, content }) =>
      role === "system" ? { role, content } : { role, content: [{ type: "text", text: content }] },
    ),
    maxOutputTokens: maxTokens - budgetTokens,
    temperature,
    seed,
    responseFormat: schema && { type: "json", schema },
    providerOptions: asksEffort ? efforts : { openai: strictness, server: strictness },
    includeRawChunks: true,
    abortSignal: signal,
  };
}

/** Endings that OpenAI-compatible servers pass on in their own words, and that the SDK does not know. */
const FILTERED = /^(sensitive|safety|refusal|content_filtered|guardrail_intervened)$/i;
const CUT = /^(model_length|max_tokens|model_context_window_exceeded)$/i;

function incoming(text: string, reasoning: string, { usage, finishReason }: ReplyEnding, refused: boolean): Incoming {
  const { inputTokens: input, outputTokens: output } = usage;
  const tokens = {
    inputTokens: input.total,
    outputTokens: output.total,
    // The SDK does not read DeepSeek's name for the one, or OpenRouter's for the other.
    cachedTokens: input.cacheRead || Number(at(usage.raw, "prompt_cache_hit_tokens")),
    cacheWriteTokens: input.cacheWrite ?? Number(at(usage.raw, "prompt_tokens_details", "cache_write_tokens")),
  };
  const isFiltered = finishReason.unified === "content-filter" || FILTERED.test(finishReason.raw ?? "");
  const cut = finishReason.unified === "length" || CUT.test(finishReason.raw ?? "");
  const refusal = refused ? MODEL_REFUSED : isFiltered ? nameFilter(finishReason.raw) : undefined;
  return { text, reasoning, reasoned: !!output.reasoning, cut, refusal, tokens };
}

/** The SDK passes OpenAI's `refusal` on as text, and calls it a filter's. */
function holdsRefusal(body: unknown): boolean {
  return ["message", "delta"].some((part) => !!at(body, "choices", 0, part, "refusal"));
}

async function readWhole(model: LanguageModel, options: CallOptions): Promise<Incoming> {
  const reply = await model.doGenerate(options);
  const all = (type: "text" | "reasoning"): string =>
    reply.content.map((part) => (part.type === type ? part.text : "")).join("");
  return incoming(all("text"), all("reasoning"), reply, holdsRefusal(reply.response?.body));
}

async function readStream(model: LanguageModel, options: CallOptions, onPiece: Outgoing["onPiece"]): Promise<Incoming> {
  const { stream } = await model.doStream(options);
  let refused = false;
  let text = "";
  let reasoning = "";
  for await (const part of stream) {
    if (part.type === "raw") {
      const failure = findFailure(part.rawValue);
      if (failure) throw failure;
      refused ||= holdsRefusal(part.rawValue);
    } else if (part.type === "error") {
      throw part.error;
    } else if (part.type === "reasoning-delta") {
      reasoning += part.delta;
    } else if (part.type === "text-delta") {
      text += part.delta;
      if (!refused) onPiece(part.delta);
    } else if (part.type === "finish" && part.finishReason.raw !== undefined) {
      return incoming(text, reasoning, part, refused);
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
