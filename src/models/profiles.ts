import { type Profile, SMALLEST_WINDOW } from "../core/profile.js";
import type { ModelName } from "./name.js";

/** Models sold as "3B" have up to 3.8 billion parameters. */
const GUIDED_BELOW_BILLIONS = 3.9;

/** For a model whose window cannot be learned: small enough for nearly every one of the kind. */
const WINDOWS = { openai: 32_768, anthropic: 32_768, google: 32_768, ollama: 8192, "openai-compatible": 8192 };

/** A small model loses its way in a long prompt. Past 200,000 tokens, providers charge more for each. */
const MOST_USED = { guided: 4096, free: 200_000 };

/**
 * Parameters, in billions, as a name states them: `qwen3:1.7b`, `SmolLM2-360M`, `mixtral:8x7b`. The largest figure
 * counts, since `30B-A3B` also states the active part and `7B-1M` the window.
 */
function measureSize(id: string): number | undefined {
  const file = id.split(/[\\/]/).findLast((part) => part.match(SIZE)) ?? "";
  const sizes = [...file.matchAll(SIZE)]
    .map(([, experts = 1, size, unit]) => (Number(experts) * Number(size)) / (unit?.toLowerCase() === "m" ? 1000 : 1))
    .filter((billions) => billions >= 0.01);
  return sizes.length > 0 ? Math.max(...sizes) : undefined;
}

const SIZE = /(?<![a-z\d]|\d\.)(?:(\d+)x|e)?(\d+(?:\.\d+)?)([bm])(?![a-z\d])/gi;

/** `learned` is the window that a server or the catalogue states. */
export function defaultProfile(name: Exclude<ModelName, { kind: "none" }>, learned?: number): Profile {
  if (name.kind === "local") {
    // Weights of unknown size are guided, which works for any model, where free play fails on a small one.
    const guided = (measureSize(name.source ?? "") ?? 0) < GUIDED_BELOW_BILLIONS;
    const sharp = /smollm3/i.test(name.source ?? "") && { sharp: true };
    return { ...latitude(guided), weighing: "tokens", window: guided ? 4096 : 8192, ...sharp };
  }
  const guided = (measureSize(name.id) ?? Number.POSITIVE_INFINITY) < GUIDED_BELOW_BILLIONS;
  // Every model of these families takes that much, though the catalogue lacks some.
  const assumed = /^(claude|gemini)-/.test(name.id) && name.kind !== "ollama" ? MOST_USED.free : WINDOWS[name.kind];
  const window = Math.min(Math.max(learned ?? assumed, SMALLEST_WINDOW), MOST_USED[guided ? "guided" : "free"]);
  return { ...latitude(guided), weighing: "stated", window };
}

function latitude(guided: boolean): Pick<Profile, "latitude" | "challenge"> {
  return guided ? { latitude: "guided", challenge: 3 } : { latitude: "free", challenge: 2 };
}
