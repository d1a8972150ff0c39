import type { CallContext, Message } from "../../core/model.js";
import { SMALLEST_WINDOW } from "../../core/profile.js";
import { attempt, type ProviderConnection } from "./attempt.js";
import { Failure } from "./failure.js";
import { alternateTurns } from "./prompt.js";
import { explain } from "./remedies.js";
import type { Incoming, RequestChange } from "./wire.js";

export interface RetriedRequest {
  readonly messages: readonly Message[];
  /** The first words of the reply, for a server that continues them. */
  readonly opening?: string;
  readonly maxTokens: number;
  readonly temperature: number;
  readonly seed: number;
  readonly schema?: Readonly<Record<string, unknown>> | undefined;
  /** Schemas of one family are taken or refused together. By default each is its own. */
  readonly schemaFamily?: string;
}

const RETRIES = 5;

/** Anthropic compiles each new schema, and allows some accounts only 20 a minute. */
const MOST_SCHEMAS = 12;

const NOTES: Readonly<Record<RequestChange, string>> = {
  max_completion_tokens: "sending max_completion_tokens in place of max_tokens",
  max_tokens: "sending max_tokens in place of max_completion_tokens",
  temperature: "leaving out the temperature",
  seed: "leaving out the seed",
  stream: "no longer streaming",
  stream_options: "leaving out stream_options",
  cache: "no longer asking it to cache prompts",
  think: "leaving out the reasoning effort",
  system: "putting system text in the first user turn",
  schema: "giving the schema in the prompt only",
};

/** The only place that retries: it waits out passing failures, adapts a rejected request, and explains the rest. */
export async function sendWithRetries(
  connection: ProviderConnection,
  asked: RetriedRequest,
  context: CallContext,
): Promise<Incoming> {
  const { gate, patience, refusedSchemas } = connection;
  const family = asked.schemaFamily ?? JSON.stringify(asked.schema ?? null);
  const schema = maySendSchema(connection, asked, family) ? asked.schema : undefined;
  const opening: Message[] = asked.opening ? [{ role: "assistant", content: asked.opening }] : [];
  let retries = 0;
  let answersSeen = gate.answers();

  /** Returns if the request is worth sending again. Each change is tried once, so this cannot go on for ever. */
  function recover(failure: Failure, tried: ReadonlySet<RequestChange>, sentSchema: boolean, cap: number): void {
    const { why, change, wait, window = Infinity, longestReply = Infinity } = failure;
    if (window < connection.window && window >= SMALLEST_WINDOW) {
      connection.window = window;
      connection.note(`has a window of only ${window} tokens`);
    }
    if (longestReply < cap) {
      connection.longestReply = longestReply;
    } else if (why === "rejected" && change && change !== "schema" && !tried.has(change)) {
      connection.changes.add(change);
      connection.note(`rejected a request; ${NOTES[change]}`);
    } else if (why === "rejected" && sentSchema) {
      // Servers refuse a schema in too many wordings to list, so any other rejection is tried once without it.
      if (change === "schema" && !/invalid schema|too (complex|large)/i.test(failure.message)) {
        connection.changes.add("schema");
      }
      refusedSchemas.add(family);
      connection.note(`rejected a request; ${NOTES.schema}`);
    } else if (isTemporary(failure, gate.answers() > 0)) {
      if (why === "crowded" || why === "limited") gate.narrow();
      // Other requests are getting through, so this rate limit does not count against the retries.
      if (why === "limited" && gate.answers() > answersSeen) retries = 0;
      answersSeen = gate.answers();
      const spent = retries === RETRIES || (wait ?? 0) > patience.longestWait;
      const backoff = patience.firstWait * 2 ** retries++ * (why === "limited" ? 4 : 1);
      gate.cool(wait ?? (spent ? 0 : backoff));
      if (spent) throw explain(failure, connection.endpoint, gate.answers() > 0);
      connection.note(why === "limited" ? "is not taking requests; waiting" : "failed to answer; trying again");
    } else {
      throw explain(failure, connection.endpoint, gate.answers() > 0);
    }
  }

  // The request is built, and a rejection handled, inside the gate, so that the next request uses what was learned.
  async function once(): Promise<Incoming | undefined> {
    const changes = new Set(connection.changes);
    const request = {
      messages: [...alternateTurns(asked.messages, !changes.has("system")), ...opening],
      maxTokens: Math.min(asked.maxTokens, connection.longestReply),
      temperature: changes.has("temperature") ? undefined : asked.temperature,
      // Gemini takes only a signed 32-bit seed, and llama.cpp reads -1 as "random".
      seed: changes.has("seed") ? undefined : Math.abs(Math.trunc(asked.seed)) % 2 ** 31,
      schema: changes.has("schema") || refusedSchemas.has(family) ? undefined : schema,
      stream: context.onText !== undefined && !changes.has("stream"),
      isChat: asked.messages[0]?.opensChat === true && !changes.has("cache"),
      sharedLength: asked.messages[0]?.sharedLength,
      effort: context.effort ?? "low",
      reasoner: connection.reasoner,
      changes,
    };
    try {
      const reply = await attempt(connection, request, context);
      gate.answered();
      return reply;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      recover(error, changes, request.schema !== undefined, request.maxTokens);
      return undefined;
    }
  }

  for (;;) {
    const reply = await gate.pass(once, context.signal, patience.longestWait).catch((error: unknown) => {
      context.signal.throwIfAborted();
      throw error instanceof Failure ? explain(error, connection.endpoint, gate.answers() > 0) : error;
    });
    if (reply) return reply;
  }
}

/** Claude gets only a few fixed schemas as such. The rest, and any that differ with each request, are in the prompt. */
function maySendSchema({ endpoint, sentSchemas }: ProviderConnection, asked: RetriedRequest, family: string): boolean {
  if (!asked.schema || (endpoint.kind !== "anthropic" && !/claude/i.test(endpoint.id))) return true;
  if (asked.schemaFamily === undefined && sentSchemas.size < MOST_SCHEMAS) sentSchemas.add(family);
  return sentSchemas.has(family);
}

function isTemporary({ why }: Failure, proven: boolean): boolean {
  if (why === "unreachable" || why === "foreign") return proven;
  return why === "broken" || why === "overloaded" || why === "limited" || why === "crowded";
}
