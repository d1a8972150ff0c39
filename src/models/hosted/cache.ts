import { createHash } from "node:crypto";
import type { Message } from "../../core/model.js";
import type { Endpoint } from "../endpoint.js";

type RequestBody = Record<string, unknown>;

interface MarkedMessage {
  readonly role: string;
  readonly content: unknown;
}

/**
 * Claude keeps only what is marked, also behind a gateway such as OpenRouter. OpenAI needs a key to send a chat back to
 * the machine that has it. The others cache unasked, or not at all.
 */
export function needsAsking({ kind, id }: Endpoint): boolean {
  return kind === "anthropic" || kind === "openai" || (kind === "openai-compatible" && /^~?anthropic\//.test(id));
}

/** Asks such a provider to keep a chat, in the body of its request. */
export function askToCache({ kind }: Endpoint, body: RequestBody, messages: readonly Message[]): RequestBody {
  if (kind !== "openai") return markChat(body);
  const key = createHash("sha256").update(messages[0]?.content ?? "");
  return { ...body, prompt_cache_key: key.digest("hex").slice(0, 32) };
}

/** The next request finds the mark on the last turn by looking back. The one on the system text outlives a summary. */
function markChat(body: RequestBody): RequestBody {
  const turns = body.messages as readonly MarkedMessage[];
  const messages = turns.map((turn, at) =>
    turn.role === "system" || at === turns.length - 1 ? { ...turn, content: markEnd(turn.content) } : turn,
  );
  return { ...body, messages, ...(body.system !== undefined && { system: markEnd(body.system) }) };
}

function markEnd(content: unknown): object[] {
  const parts = Array.isArray(content) ? content : [{ type: "text", text: content }];
  return parts.with(-1, { ...parts.at(-1), cache_control: { type: "ephemeral" } });
}
