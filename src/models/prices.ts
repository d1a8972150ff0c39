import type { HostedKind, HostedName, ModelName } from "./name.js";

export interface Tokens {
  /** Includes `cachedTokens` and `cacheWriteTokens`. */
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly cachedTokens?: number;
  readonly cacheWriteTokens?: number;
}

/** US dollars for the tokens of one request, or null when the price is unknown. */
export type Pricer = (tokens: Tokens) => number | null;

/** A self-served model must not be taken for a hosted one that shares its id. */
async function loadCatalogue(name: HostedName, url?: string) {
  const { calcPrice, findProvider } = await import("@pydantic/genai-prices");
  const providerId = name.kind === "openai-compatible" ? url && findProvider({ providerApiUrl: url })?.id : name.kind;
  return (usage: Parameters<typeof calcPrice>[0]) => (providerId ? calcPrice(usage, name.id, { providerId }) : null);
}

/** The price list also has models of sound and pictures, and those that one provider resells for another. */
const FAMILIES: Partial<Record<HostedKind, RegExp>> = {
  openai: /^gpt-[4-9]/,
  anthropic: /^claude-[a-z]/,
  google: /^gemini-[2-9]/,
};
const NOT_FOR_CHAT = /audio|realtime|transcribe|tts|image|live|search|vision|codex/;

/** The ids of a provider's chat models that the price list knows. */
export async function listChatModels(kind: HostedKind): Promise<string[]> {
  const { findProvider } = await import("@pydantic/genai-prices");
  const family = FAMILIES[kind];
  const known = (family && findProvider({ providerId: kind })?.models) ?? [];
  return known.flatMap(({ id, deprecated }) => (family?.test(id) && !deprecated && !NOT_FOR_CHAT.test(id) ? id : []));
}

/** The window that the price list gives. */
export async function findListedWindow(name: HostedName, url: string): Promise<number | undefined> {
  return name.kind === "ollama" ? undefined : (await loadCatalogue(name, url))({})?.model.context_window;
}

/** Uses the price list bundled with the library, so nothing is fetched. */
export async function loadPricer(name: ModelName, url?: string): Promise<Pricer> {
  if (name.kind === "none" || name.kind === "local" || name.kind === "ollama") return () => 0;
  const lookUp = await loadCatalogue(name, url);
  return ({ inputTokens, outputTokens, cachedTokens = 0, cacheWriteTokens = 0 }) => {
    const usage = {
      input_tokens: Math.max(inputTokens, cachedTokens + cacheWriteTokens),
      output_tokens: outputTokens,
      cache_read_tokens: cachedTokens,
      cache_write_tokens: cacheWriteTokens,
    };
    return lookUp(usage)?.total_price ?? null;
  };
}
