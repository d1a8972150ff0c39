import { Pause } from "../../core/errors.js";
import type { CallContext } from "../../core/model.js";
import { estimateTokens, type Usage } from "../../core/usage.js";
import type { Endpoint } from "../endpoint.js";
import type { Pricer, Tokens } from "../prices.js";
import { separateReasoning } from "../reasoning.js";
import { answerSoFar } from "./answer.js";
import type { Reasoner } from "./effort.js";
import { Failure, nameFilter } from "./failure.js";
import type { RateGate } from "./gate.js";
import { promptTokens } from "./prompt.js";
import type { Incoming, Outgoing, RequestChange, Send } from "./wire.js";

/** In milliseconds. */
export interface Patience {
  /** Doubles with each retry. */
  readonly firstWait: number;
  /** A server that asks for more pauses the run. */
  readonly longestWait: number;
  /** For one request, from sending it to the end of its reply. */
  readonly deadline: number;
}

/** One open hosted model, and what has been learnt about it. */
export interface ProviderConnection {
  readonly endpoint: Endpoint;
  window: number;
  /** The highest cap on a reply that the server takes. */
  longestReply: number;
  readonly send: Send;
  readonly price: Pricer;
  readonly gate: RateGate;
  readonly patience: Patience;
  readonly changes: Set<RequestChange>;
  /** Schemas that the server rejected, though it may take others. */
  readonly refusedSchemas: Set<string>;
  /** The schemas sent so far, to a provider that rations new ones. */
  readonly sentSchemas: Set<string>;
  /** Tokens added to each cap for a model that reasons before it answers. */
  reasoningRoom: number;
  reasoner: Reasoner;
  /** What its prose has been seen to begin with: the answer, reasoning that is marked or sent apart, or unmarked reasoning. */
  style: "unknown" | "plain" | "apart" | "unmarked";
  /** The server continues the first words of a reply, where others can only be asked to begin with them. */
  takesPrefill: boolean;
  hasSpoken: boolean;
  /** Tells the operator, once for each text. */
  note(text: string): void;
}

/** What a provider may add to a prompt, such as the preamble of a tool that carries a schema. */
const SCHEMA_OVERHEAD = 400;

const NOTHING: Incoming = { text: "", reasoning: "", reasoned: false, cut: false, tokens: {} };

const ENDED = new DOMException("The request was ended.", "AbortError");

/** Sends one request: reserved before, settled after, whatever happens to it. */
export async function attempt(
  connection: ProviderConnection,
  request: Omit<Outgoing, "signal" | "onPiece">,
  context: CallContext,
): Promise<Incoming> {
  const { endpoint, patience, price } = connection;
  const inputTokens = promptTokens(request.messages);
  const schemaTokens = request.schema ? estimateTokens(JSON.stringify(request.schema)) + SCHEMA_OVERHEAD : 0;
  const usage = (tokens: Tokens, estimated = false): Usage => ({
    requests: 1,
    inputTokens: tokens.inputTokens,
    outputTokens: tokens.outputTokens,
    cachedTokens: tokens.cachedTokens ?? 0,
    ...(tokens.cacheWriteTokens ? { cacheWriteTokens: tokens.cacheWriteTokens } : {}),
    cost: price(tokens),
    ...(estimated ? { estimated } : {}),
  });
  const estimateOutput = (text: string): number => Math.min(request.maxTokens, estimateTokens(text));

  const most = { inputTokens: inputTokens + schemaTokens, outputTokens: request.maxTokens };
  // At worst the cache has lost the chat, and all of it is written again, which costs more than plain input.
  const settle = await context.reserve(usage({ ...most, cacheWriteTokens: request.isChat ? most.inputTokens : 0 }));
  const stop = new AbortController();
  const abort = (): void => stop.abort(ENDED);
  const timer = setTimeout(abort, patience.deadline);
  context.signal.addEventListener("abort", abort);
  let used = usage({ inputTokens: 0, outputTokens: 0 });
  let text = "";
  let shown = "";
  const show = (next: string): void => {
    if (next !== shown) context.onText?.(next);
    shown = next;
  };
  const last = request.messages.at(-1);
  const opening = last?.role === "assistant" ? last.content : "";
  // Some builds of llama.cpp send the opening back, and some only what follows it.
  const withOpening = (reply: string): string => (reply.trimStart().startsWith(opening) ? reply : opening + reply);
  const onPiece = (piece: string): void => {
    text += piece;
    if (!context.onText) return;
    // Until a reply has shown otherwise, text with no mark before it may be reasoning whose closer is still to come.
    const isSafe = ["plain", "apart"].includes(connection.style) || separateReasoning(text).reasoning !== "none";
    if (isSafe && !opening.startsWith(text)) show(answerSoFar(withOpening(text), endpoint.key));
  };

  try {
    context.signal.throwIfAborted();
    const reply = await connection.send({ ...request, signal: stop.signal, onPiece });
    // Some servers fill the usage with zeros, which no real request has.
    const input = countUsage(reply.tokens.inputTokens);
    const output = countUsage(reply.tokens.outputTokens);
    const tokens = {
      cachedTokens: countUsage(reply.tokens.cachedTokens),
      cacheWriteTokens: countUsage(reply.tokens.cacheWriteTokens),
      inputTokens: input || inputTokens,
      outputTokens: output || estimateOutput(reply.reasoning + reply.text),
    };
    used = usage(tokens, tokens.inputTokens !== input || tokens.outputTokens !== output);
    if (wasTruncated(endpoint, request, input)) {
      throw new Failure("too-long", `The server read only ${input} tokens of about ${inputTokens}.`, { window: input });
    }
    return { ...reply, text: withOpening(reply.text) };
  } catch (error) {
    const begun = text !== "" || stop.signal.aborted || (error instanceof Failure && error.why === "broken");
    if (begun && used.inputTokens === 0) used = usage({ inputTokens, outputTokens: estimateOutput(text) }, true);
    show("");
    context.signal.throwIfAborted();
    if (error instanceof Failure && error.why === "filtered") return { ...NOTHING, refusal: nameFilter(error.filter) };
    if (error instanceof Failure && error.why === "starved") {
      used = usage({ inputTokens, outputTokens: request.maxTokens }, true);
      return { ...NOTHING, reasoned: true, cut: true };
    }
    if (!stop.signal.aborted) throw error;
    throw new Pause(
      "model.timeout",
      `${endpoint.kind}:${endpoint.id} did not finish a reply in ${patience.deadline / 1000} s.`,
      "Check the server and resume the run, or resume with a faster --model.",
    );
  } finally {
    clearTimeout(timer);
    context.signal.removeEventListener("abort", abort);
    // Frees the connection of a stream that was left unread.
    abort();
    await settle(used);
  }
}

function countUsage(tokens: number | undefined): number {
  return tokens !== undefined && Number.isFinite(tokens) && tokens > 0 ? Math.round(tokens) : 0;
}

/**
 * A self-served model may drop the start of a prompt and say nothing. A low count alone does not show it, since some
 * servers leave out cached tokens; a count far too low for the text and at the size of a window does.
 */
function wasTruncated({ kind }: Endpoint, { messages }: Pick<Outgoing, "messages">, read: number): boolean {
  if ((kind !== "ollama" && kind !== "openai-compatible") || read < 2000) return false;
  const characters = messages.reduce((sum, { content }) => sum + content.length, 0);
  return Math.abs(read - 2 ** Math.round(Math.log2(read))) <= 8 && characters / read > 6;
}
