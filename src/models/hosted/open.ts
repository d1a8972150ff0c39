import type { CallContext, Model, OnProgress } from "../../core/model.js";
import type { Endpoint } from "../endpoint.js";
import { loadPricer } from "../prices.js";
import type { Patience, ProviderConnection } from "./attempt.js";
import { fetchOllamaReasoner, fetchTakesPrefill } from "./describe.js";
import { guessReasoner } from "./effort.js";
import { joinGate } from "./gate.js";
import { say } from "./say.js";
import { openTransport } from "./transport.js";
import { weigh } from "./weigh.js";

const PATIENCE: Patience = { firstWait: 500, longestWait: 120_000, deadline: 900_000 };

/** These services always send reasoning apart from the answer. */
const SEPARATING = /^https:\/\/(api\.openai\.com|api\.anthropic\.com|generativelanguage\.googleapis\.com)\//;

export async function openHosted(
  endpoint: Endpoint,
  options: {
    readonly window: number;
    readonly atOnce?: number;
    readonly onProgress?: OnProgress;
    readonly patience?: Partial<Patience>;
  },
): Promise<Model> {
  const transport = openTransport();
  const send =
    endpoint.kind === "ollama"
      ? (await import("./ollama.js")).ollamaSender(endpoint, transport, options.window)
      : await (await import("./sdk.js")).sdkSender(endpoint, transport);
  const price = await loadPricer(endpoint, endpoint.url);
  const reasoner = endpoint.kind === "ollama" ? await fetchOllamaReasoner(endpoint) : guessReasoner(endpoint);
  const takesPrefill = await fetchTakesPrefill(endpoint);
  const { gate, leave } = joinGate(endpoint, options.atOnce);
  const noted = new Set<string>();
  const connection: ProviderConnection = {
    endpoint,
    window: options.window,
    longestReply: Infinity,
    send,
    price,
    gate,
    patience: { ...PATIENCE, ...options.patience },
    changes: new Set(),
    refusedSchemas: new Set(),
    sentSchemas: new Set(),
    reasoningRoom: 0,
    reasoner,
    takesPrefill,
    style: SEPARATING.test(endpoint.url) ? "apart" : "unknown",
    hasSpoken: false,
    note(text) {
      if (!noted.has(text)) options.onProgress?.({ task: `${endpoint.kind}:${endpoint.id} ${text}` });
      noted.add(text);
    },
  };
  const tellWindow = ({ onWindow }: CallContext): void => {
    if (connection.window < options.window) onWindow?.(connection.window);
  };
  let closed: Promise<void> | undefined;
  return {
    say: (request, context) => say(connection, request, context).finally(() => tellWindow(context)),
    weigh: (questions, context) => weigh(connection, questions, context).finally(() => tellWindow(context)),
    close() {
      closed ??= transport.close().finally(leave);
      return closed;
    },
  };
}
