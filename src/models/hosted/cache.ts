import { createHash } from "node:crypto";
import type { Endpoint } from "../endpoint.js";
import type { Outgoing } from "./wire.js";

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
export function askToCache({ kind }: Endpoint, body: RequestBody, { messages, sharedLength }: Outgoing): RequestBody {
  if (kind !== "openai") return markChat(body, sharedLength);
  const key = createHash("sha256").update(messages[0]?.content ?? "");
  return { ...body, prompt_cache_key: key.digest("hex").slice(0, 32) };
}

/** The next request finds the mark on the last turn by looking back. The one on the system text outlives a summary. */
function markChat(body: RequestBody, sharedLength?: number): RequestBody {
  const turns = body.messages as readonly MarkedMessage[];
  const messages = turns.map((turn, at) => {
    if (turn.role === "system") return { ...turn, content: markEnd(turn.content, sharedLength) };
    return at === turns.length - 1 ? { ...turn, content: markEnd(turn.content) } : turn;
  });
  return { ...body, messages, ...(body.system !== undefined && { system: markEnd(body.system, sharedLength) }) };
}

/** What other seats share gets a mark of its own, since Claude finds only what ends at one. */
function markEnd(content: unknown, sharedLength?: number): object[] {
  const parts: { text: string }[] = Array.isArray(content) ? content : [{ type: "text", text: content }];
  const last = parts.at(-1) as { text: string };
  const texts = sharedLength ? [last.text.slice(0, sharedLength), last.text.slice(sharedLength)] : [last.text];
  return [...parts.slice(0, -1), ...texts.map((text) => ({ ...last, text, cache_control: { type: "ephemeral" } }))];
}
