import { DissensusError } from "../../core/errors.js";
import type { HostedKind } from "../name.js";

type Kind = HostedKind | "local";

/** What one address may be sent, by all the processes that share a store. */
export interface ProviderLimits {
  readonly concurrency: number;
  readonly perMinute: number;
}

/** Ollama answers one request at a time unless it is set up otherwise. */
const CONCURRENCY: Readonly<Record<Kind, number>> = {
  openai: 8,
  anthropic: 8,
  google: 8,
  ollama: 1,
  "openai-compatible": 4,
  local: 8,
};

/** Reads `16`, `openai=32,ollama=2`, or both, in which case the bare number is for the rest. */
function asked(variable: string, kind: Kind): number | undefined {
  const items = (process.env[variable] ?? "").split(",").filter((item) => item.trim() !== "");
  const numbers = items.map((item): [string, number] => {
    const [, name = "", number] = /^\s*(?:([\w-]+)\s*=\s*)?([1-9]\d{0,6})\s*$/.exec(item) ?? [];
    if (number && (name === "" || Object.hasOwn(CONCURRENCY, name))) return [name, Number(number)];
    throw new DissensusError(
      "input.usage",
      `${variable} holds ${JSON.stringify(item.trim())}, which is not a limit.`,
      `Give a whole number from 1, or one for any of ${Object.keys(CONCURRENCY).join(", ")}, as in openai=32,ollama=2.`,
    );
  });
  return new Map(numbers).get(kind) ?? new Map(numbers).get("");
}

/** `atOnce` is how many requests the user has asked to make together. It raises the default, but never their own limit. */
export function readLimits(kind: Kind, atOnce = 1): ProviderLimits {
  const usual = kind === "ollama" ? CONCURRENCY[kind] : Math.max(CONCURRENCY[kind], atOnce);
  return {
    concurrency: asked("DISSENSUS_CONCURRENCY", kind) ?? usual,
    perMinute: asked("DISSENSUS_REQUESTS_PER_MINUTE", kind) ?? Infinity,
  };
}
