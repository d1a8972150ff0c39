import { DissensusError } from "../core/errors.js";
import type { Effort, Model, OnProgress } from "../core/model.js";
import type { Profile } from "../core/profile.js";
import { NO_MODEL } from "../core/settings.js";
import { type Endpoint, resolveEndpoint, type SavedKey } from "./endpoint.js";
import { guessReasoner, willReason } from "./hosted/effort.js";
import { readLimits } from "./hosted/limits.js";
import { parseName } from "./name.js";
import { findListedWindow, loadPricer, type Tokens } from "./prices.js";
import { defaultProfile } from "./profiles.js";

export interface ResolvedModel {
  /** The full name, to store with a run: plain `local` has become `local:<source>`. */
  readonly name: string;
  /** Null for `none`. */
  readonly profile: Profile | null;
  /** The price is known, so a limit on cost can be kept. */
  readonly priced: boolean;
  /** Where a hosted model is served, since one name can mean another model at another address. */
  readonly address?: string;
}

/**
 * Checks a model's name, address and key without asking any model. Throws only `input.` errors. With `askServer`, a
 * server is asked for the model's window.
 */
export async function resolveModel(
  name: string,
  options: {
    readonly baseUrl?: string;
    readonly skipKeyCheck?: boolean;
    readonly askServer?: boolean;
    readonly saved?: readonly SavedKey[];
  } = {},
): Promise<ResolvedModel> {
  const parsed = parseName(name);
  if (parsed.kind === "none") return { name: NO_MODEL, profile: null, priced: true };
  if (parsed.kind === "local") {
    const { defaultSource, isStudent, parseSource } = await import("./local/source.js");
    const source = parsed.source ?? (await defaultSource());
    const found = parseSource(source);
    const weights = found.kind !== "hub" && {
      weights: await (await import("./local/fingerprint.js")).fingerprint(found),
    };
    const distilled = isStudent(found) && { distilled: true };
    const profile = { ...defaultProfile({ kind: "local", source }), ...weights, ...distilled };
    return { name: `local:${source}`, profile, priced: true };
  }
  const endpoint = resolveEndpoint(parsed, options);
  const address = endpoint.url;
  // A malformed proxy is refused before anything starts.
  (await import("./proxy.js")).findProxy(address);
  const price = await loadPricer(parsed, address);
  return {
    address,
    name: `${parsed.kind}:${parsed.id}`,
    profile: defaultProfile(parsed, await learnWindow(endpoint, options.askServer)),
    priced: price({ inputTokens: 1, outputTokens: 1 }) !== null,
  };
}

async function learnWindow(endpoint: Endpoint, askServer = false): Promise<number | undefined> {
  const listed = await findListedWindow(endpoint, endpoint.url);
  const mayTell =
    endpoint.kind === "ollama" || endpoint.kind === "openai-compatible" || (endpoint.kind === "openai" && !listed);
  if (!askServer || !mayTell) return listed;
  return (await (await import("./hosted/describe.js")).fetchWindow(endpoint)) ?? listed;
}

/** Tokens that reasoning is assumed to add to one request. */
const REASONING_TOKENS: Readonly<Record<Effort, number>> = { none: 100, low: 500, medium: 1500, high: 4000 };

/** Goes by the model's name alone. */
export function estimateReasoning(name: string, effort: Effort): number {
  const parsed = parseName(name);
  if (parsed.kind === "none" || parsed.kind === "local") return 0;
  return willReason(guessReasoner(parsed), effort) ? REASONING_TOKENS[effort] : 0;
}

/** `folder` holds downloaded models. */
export async function openModel(
  name: string,
  options: {
    readonly profile: Profile;
    readonly baseUrl?: string;
    readonly saved?: readonly SavedKey[];
    readonly folder: string;
    /** How many requests the user has asked to make together. */
    readonly atOnce?: number;
    readonly onProgress?: OnProgress;
  },
): Promise<Model> {
  const parsed = parseName(name);
  const { profile, folder, onProgress } = options;
  if (parsed.kind === "none") {
    throw new DissensusError("input.model", `This needs a model, and "${NO_MODEL}" is not one.`, "Use --model local.");
  }
  if (parsed.kind === "local") {
    const [{ openLocal }, { defaultSource }] = await Promise.all([
      import("./local/open.js"),
      import("./local/source.js"),
    ]);
    const limits = { window: profile.window, concurrency: readLimits("local").concurrency, atOnce: options.atOnce };
    return openLocal(parsed.source ?? (await defaultSource()), { ...limits, folder, onProgress });
  }
  const endpoint = resolveEndpoint(parsed, options);
  const { openHosted } = await import("./hosted/open.js");
  return openHosted(endpoint, { window: profile.window, atOnce: options.atOnce, onProgress });
}

/** US dollars for the tokens: 0 for `local`, `ollama` and `none`, null when unknown. Spreads them over `requests`. */
export async function readPrice(
  name: string,
  tokens: Tokens & { readonly requests?: number },
  options: { readonly baseUrl?: string } = {},
): Promise<number | null> {
  const price = await loadPricer(parseName(name), options.baseUrl);
  // Some models charge more for a long prompt, which a whole run's total must not be taken for.
  const requests = Math.max(1, tokens.requests ?? 1);
  const each = price({
    inputTokens: tokens.inputTokens / requests,
    outputTokens: tokens.outputTokens / requests,
    cachedTokens: (tokens.cachedTokens ?? 0) / requests,
    cacheWriteTokens: (tokens.cacheWriteTokens ?? 0) / requests,
  });
  return each === null ? null : each * requests;
}
