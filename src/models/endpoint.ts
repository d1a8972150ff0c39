import { DissensusError } from "../core/errors.js";
import { HOSTED_KINDS, type HostedKind, type HostedName } from "./name.js";

/** Where a hosted model is reached. `url` never holds a key, so it may be shown and stored. */
export interface Endpoint extends HostedName {
  readonly url: string;
  readonly key: string | undefined;
  /** The variable that the key came from, or should come from. Null where it is a saved one. */
  readonly keyVariable: string | null;
}

/** A key that was saved for one model at one address, and goes to no other. */
export interface SavedKey {
  readonly name: string;
  readonly url: string;
  readonly key?: string;
}

/** What a person must give to use a provider's model. */
export interface Provider {
  readonly kind: HostedKind;
  /** False too where a variable holds one. */
  readonly needsKey: boolean;
  readonly needsAddress: boolean;
}

interface Convention {
  readonly keyVariables: readonly [string, ...string[]];
  readonly needsKey: boolean;
  readonly urlVariable?: string;
  readonly url?: string;
  /** Added to an address that has no path. */
  readonly path: string;
}

const CONVENTIONS: Readonly<Record<HostedKind, Convention>> = {
  openai: {
    keyVariables: ["OPENAI_API_KEY"],
    needsKey: true,
    urlVariable: "OPENAI_BASE_URL",
    url: "https://api.openai.com",
    path: "/v1",
  },
  anthropic: {
    keyVariables: ["ANTHROPIC_API_KEY"],
    needsKey: true,
    urlVariable: "ANTHROPIC_BASE_URL",
    url: "https://api.anthropic.com",
    path: "/v1",
  },
  google: {
    keyVariables: ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY", "GOOGLE_API_KEY"],
    needsKey: true,
    url: "https://generativelanguage.googleapis.com",
    path: "/v1beta",
  },
  ollama: {
    keyVariables: ["OLLAMA_API_KEY"],
    needsKey: false,
    urlVariable: "OLLAMA_HOST",
    url: "http://127.0.0.1:11434",
    path: "",
  },
  // Never OPENAI_API_KEY: that key must not go to somebody else's server unasked.
  "openai-compatible": { keyVariables: ["OPENAI_COMPATIBLE_API_KEY"], needsKey: false, path: "/v1" },
};

export function describeProviders(): Provider[] {
  return HOSTED_KINDS.map((kind) => {
    const { needsKey, keyVariables, url } = CONVENTIONS[kind];
    return { kind, needsKey: needsKey && !keyVariables.some(read), needsAddress: url === undefined };
  });
}

export function resolveEndpoint(
  name: HostedName,
  options: { readonly baseUrl?: string; readonly skipKeyCheck?: boolean; readonly saved?: readonly SavedKey[] },
): Endpoint {
  const { keyVariables, needsKey } = CONVENTIONS[name.kind];
  const url = getAddress(name.kind, options.baseUrl);
  const saved = options.saved?.find((each) => each.name === `${name.kind}:${name.id}` && each.url === url);
  // A variable's key never goes to an address that was typed into a page.
  if (saved && (saved.key || name.kind === "openai-compatible"))
    return { ...name, url, key: saved.key, keyVariable: null };
  const keyVariable = keyVariables.find((variable) => read(variable)) ?? keyVariables[0];
  const key = read(keyVariable);
  if (!options.skipKeyCheck && needsKey && key === undefined) {
    throw new DissensusError(
      "input.key",
      `${name.kind}:${name.id} needs a key, and ${keyVariable} is not set.`,
      `Set ${keyVariable}, or use --model local, which needs no key.`,
    );
  }
  if (!options.skipKeyCheck && key !== undefined && /[^\x21-\x7e]/.test(key)) {
    throw new DissensusError(
      "input.key",
      `${keyVariable} holds a space, a line break or another character that no key has.`,
      `Copy the key into ${keyVariable} again.`,
    );
  }
  return { ...name, url, key, keyVariable };
}

/** Whether a text names a model whose requests carry a key. */
export function sendsKey(model: string): boolean {
  const kind = /^\s*([\w-]+)\s*:/.exec(model)?.[1];
  return Object.entries(CONVENTIONS).some(
    ([each, { needsKey, keyVariables }]) => each === kind && (needsKey || keyVariables.some(read)),
  );
}

function read(variable: string | undefined): string | undefined {
  return (variable && process.env[variable]?.trim()) || undefined;
}

/** No message here repeats the address, which may hold a key. */
function getAddress(kind: HostedKind, baseUrl: string | undefined): string {
  const convention = CONVENTIONS[kind];
  const origin = baseUrl === undefined ? (convention.urlVariable ?? "--base-url") : "--base-url";
  const given = baseUrl?.trim() ?? read(convention.urlVariable) ?? convention.url;
  const example = "such as http://localhost:8000/v1";
  if (given === undefined) {
    throw new DissensusError("input.base-url", `An ${kind} model needs --base-url.`, `Give its address, ${example}.`);
  }
  const text = origin === "OLLAMA_HOST" ? completeOllamaHost(given) : given;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url === undefined || !/^https?:$/.test(url.protocol)) {
    const remedy = `Give one that begins with http:// or https://, ${example}.`;
    throw new DissensusError("input.base-url", `${origin} is not a web address.`, remedy);
  }
  const keys = Object.values(CONVENTIONS).flatMap(({ keyVariables }) => keyVariables.map(read));
  if (url.username || url.password || url.search || url.hash || keys.some((key) => isSecretKey(url.pathname, key))) {
    throw new DissensusError(
      "input.base-url",
      `${origin} holds a login, a query or a key, and addresses are stored with each run.`,
      `Give the plain address, and put the key in ${convention.keyVariables[0]}.`,
    );
  }
  const path = url.pathname.replace(/\/+$/, "").replace(/\/(chat\/completions|messages|api\/chat)$/, "");
  if (kind === "ollama") return url.origin + path.replace(/\/(v1|api)$/, "");
  // Anthropic's own clients take an address without the version, whatever its path.
  if (kind === "anthropic" && !path.endsWith(convention.path)) return url.origin + path + convention.path;
  return url.origin + (url.pathname === "/" ? convention.path : path);
}

/** Shorter keys are placeholders for servers that want none, such as `EMPTY`. */
export function isSecretKey(text: string, key: string | undefined): key is string {
  return key !== undefined && key.length >= 8 && text.includes(key);
}

/** Ollama's variable may leave out the scheme, the host or the port, and often names the address that it listens on. */
function completeOllamaHost(host: string): string {
  const reachable = host.replace(/^(https?:\/\/)?(0\.0\.0\.0|\[::\]|(?=:\d))/, "$1127.0.0.1");
  if (reachable.includes("://")) return reachable;
  return `http://${/:\d+(\/|$)/.test(reachable) ? reachable : reachable.replace(/\/|$/, ":11434$&")}`;
}
