import type { ModelName } from "./name.js";

export interface Tokens {
  /** Includes `cachedTokens` and `cacheWriteTokens`. */
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly cachedTokens?: number;
  readonly cacheWriteTokens?: number;
}

/** US dollars for the tokens of one request, or null when the price is unknown. */
export type Pricer = (tokens: Tokens) => number | null;

/** Uses the price list bundled with the library, so nothing is fetched. */
export async function loadPricer(name: ModelName, url?: string): Promise<Pricer> {
  if (name.kind === "none" || name.kind === "local" || name.kind === "ollama") return () => 0;
  const { calcPrice, findProvider } = await import("@pydantic/genai-prices");
  // A self-served model must not take the price of a hosted one that shares its id.
  const providerId = name.kind === "openai-compatible" ? url && findProvider({ providerApiUrl: url })?.id : name.kind;
  if (!providerId) return () => null;
  return ({ inputTokens, outputTokens, cachedTokens = 0, cacheWriteTokens = 0 }) => {
    const usage = {
      input_tokens: Math.max(inputTokens, cachedTokens + cacheWriteTokens),
      output_tokens: outputTokens,
      cache_read_tokens: cachedTokens,
      cache_write_tokens: cacheWriteTokens,
    };
    return calcPrice(usage, name.id, { providerId })?.total_price ?? null;
  };
}
