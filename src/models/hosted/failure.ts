import type { RequestChange } from "./wire.js";

export type Cause =
  /** No connection could be made. */
  | "unreachable"
  /** Something answered, but not in this provider's format. */
  | "foreign"
  /** The reply broke off, so it may have been billed. */
  | "broken"
  | "overloaded"
  /** A rate limit, or a model that is still loading: worth a longer wait. */
  | "limited"
  /** Too many of our own requests are in flight. */
  | "crowded"
  | "quota"
  | "too-long"
  /** Reasoning used up the cap, which OpenAI may report as an error. */
  | "starved"
  | "filtered"
  | "key"
  | "not-found"
  | "rejected";

interface Details {
  readonly wait?: number;
  readonly change?: RequestChange;
  readonly window?: number;
  readonly longestReply?: number;
  readonly filter?: string;
}

/** Why one request failed. Its message is the server's, so it may hold a key and never leaves this folder as it is. */
export class Failure extends Error {
  readonly why: Cause;
  /** Milliseconds that the server asked us to wait. */
  readonly wait: number | undefined;
  /** What might make a rejected request acceptable. */
  readonly change: RequestChange | undefined;
  /** The limits that the server stated, in tokens. */
  readonly window: number | undefined;
  readonly longestReply: number | undefined;
  /** The provider's own name for what stopped the request. */
  readonly filter: string | undefined;

  constructor(why: Cause, message: string, details: Details = {}) {
    super(message);
    this.why = why;
    this.wait = details.wait;
    this.change = details.change;
    this.window = details.window;
    this.longestReply = details.longestReply;
    this.filter = details.filter;
  }
}

export function nameFilter(code: string | undefined): string {
  return `the provider's content filter${code && /^[\w ]{1,40}$/.test(code) ? ` (${code})` : ""}`;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The value at a path in data of unknown shape. */
export function at(value: unknown, ...path: readonly (string | number)[]): unknown {
  return path.reduce<unknown>(
    (inner, key) =>
      inner && typeof inner === "object" && Object.hasOwn(inner, key) ? Reflect.get(inner, key) : undefined,
    value,
  );
}

/** How OpenRouter, vLLM and DeepSeek end a reply that they could not finish. */
const BROKEN_OFF = new Set<unknown>(["error", "abort", "insufficient_system_resource"]);

/** A failure reported inside a successful response, or inside one event of a stream. */
export function findFailure(body: unknown, headers?: Headers): Failure | undefined {
  const choice = at(body, "choices", 0);
  const error = at(body, "error") || at(choice, "error");
  if (!error && !BROKEN_OFF.has(at(choice, "finish_reason"))) return undefined;
  return classify(200, JSON.stringify({ error: error || "The provider ended its reply with an error." }), headers);
}

const FILTER =
  /content_?filter|content_?policy_?violation|violates usage guidelines|unsafe or sensitive content|may contain inappropriate content|ResponsibleAIPolicyViolation|content (management|filtering) policy|invalid_prompt|data_?inspection_?failed|content exists risk|PROHIBITED_CONTENT|moderation(?=.*flagged)|flagged(?=.*(moderation|usage polic))/i;

const WINDOW =
  /(?:n_ctx"?\s*[:=]|context (?:length|size|window)(?: is| of)?(?: only)?|maximum (?:model|prompt) length(?: of| is)?|model token limit:|max_new_tokens. must be <=|input length should be \[1,|context limit: \d+ \+ \d+ >|model with(?= \d+ maximum)|tokens >|tokens allowed) ?\(?(\d+)/i;

const LONGEST_REPLY =
  /supports at most (\d+) completion|max_tokens: \d+ > (\d+)|range of max_tokens (?:is|should be) \[1, ?(\d+)|max_(?:completion_)?tokens. must be less than or equal to .?(\d+)/i;

/** In order: the first that matches decides. Bodies come before statuses, since providers disagree on those. */
const SIGNS: readonly (readonly [RegExp, Cause])[] = [
  [/insufficient_quota|credit balance is too low|spend_limit_reached|billing_hard_limit|billing_error/i, "quota"],
  [/specified (workspace )?API usage limits|AllocationQuota\.FreeTierOnly|free tier.*exhausted|Arrearage/i, "quota"],
  [/insufficient balance|exceeded_current_quota|budget_exceeded|key limit exceeded|free-models-per-day/i, "quota"],
  [/used all available credits|doesn't have any credits|reached your \w+ usage limit/i, "quota"],
  [/"quotaId":\s*"[^"]*PerDay/, "quota"],
  [
    /context size has been exceeded|kv cache is full|(free space|find a slot) in the kv cache|no slot available/i,
    "crowded",
  ],
  [/request.too.large|exceed_context_size|context_length_exceeded|maximum context length/i, "too-long"],
  [/(prompt|input) is too long|exceeds? (the )?(\w+ )?context|input token count.*exceeds/i, "too-long"],
  [/greater than the context length|trying to keep the first \d+ tokens|than the maximum model length/i, "too-long"],
  [/(reached|exceeded) (context length|model token limit)|context length exceeded|maximum prompt length/i, "too-long"],
  [/reduce the length of the messages|range of input length|tokens \+ .max_new_tokens. must be/i, "too-long"],
  [/max completion tokens reached before|could not finish the message because max_tokens/i, "starved"],
  [/invalid_api_key|authentication_error|API_KEY_INVALID|api key not valid|incorrect api key/i, "key"],
  [/model_not_found|not a valid model|model \S+ (not found|does not exist)/i, "not-found"],
  [/loading model|rate_limit|RESOURCE_EXHAUSTED/i, "limited"],
  [/overloaded/i, "overloaded"],
];

const CHANGES: readonly (readonly [RegExp, RequestChange])[] = [
  [/use .?max_completion_tokens/i, "max_completion_tokens"],
  [/max_completion_tokens/, "max_tokens"],
  [/(unsupported|unknown|unrecognized).*max_tokens|max_tokens.*(unsupported|not supported)/i, "max_completion_tokens"],
  [/reasoning.effort|\beffort\b|thinking.?(budget|level|config)/i, "think"],
  [/cache_control|prompt_cache_key/, "cache"],
  [/stream_options|include_usage/, "stream_options"],
  [/response_?format|json_schema|response_?schema|structured output|output_(format|config)|json mode/i, "schema"],
  [/\btemperature\b/i, "temperature"],
  [/\bseed\b/i, "seed"],
  [/\bstream(ing)?\b/i, "stream"],
  [/\bthink(ing)?\b/i, "think"],
];

const ROLES =
  /roles must alternate|system (role|messages?) (is |are )?not supported|jinja exception|developer instruction|not support .(system|developer)/i;

export function classify(httpStatus: number, text: string, headers?: Headers): Failure {
  const parsed = parseJson(text);
  const body = Array.isArray(parsed) ? parsed[0] : parsed;
  const error = at(body, "error") ?? body;
  const code = Number(at(error, "code"));
  const status = code >= 400 && code < 600 ? code : httpStatus;
  const said = [error, at(error, "message"), at(error, "detail")].find((value) => typeof value === "string") ?? text;
  const raw = at(error, "metadata", "raw");
  const detail = typeof raw === "string" ? `${said} ${raw}` : said;
  const message = `${status === 200 ? "" : `HTTP ${status}: `}${detail.trim() || "no reason given"}`;
  const evidence = `${text} ${detail}`;
  const wait = readWait(evidence, headers);

  if (status === 402) {
    const passing = at(error, "metadata", "limit_source") === "openrouter_in_flight_budget" && wait !== undefined;
    return new Failure(passing ? "crowded" : "quota", message, { wait });
  }
  const filter = FILTER.exec(evidence)?.[0];
  if (filter && status < 429) return new Failure("filtered", message, { filter });
  const longestReply = Number(LONGEST_REPLY.exec(evidence)?.slice(1).find(Boolean));
  if (longestReply > 0) return new Failure("rejected", message, { longestReply });
  if (ROLES.test(evidence)) return new Failure("rejected", message, { change: "system" });
  const why = SIGNS.find(([sign]) => sign.test(evidence))?.[1] ?? findCause(status, evidence);
  if (why === "too-long") return new Failure(why, message, { window: Number(WINDOW.exec(evidence)?.[1]) || undefined });
  // Some servers answer an unsupported schema with a 500.
  const change = CHANGES.find(([sign]) => sign.test(`${detail} ${at(error, "param") ?? ""}`))?.[1];
  if (why === "overloaded" && change === "schema") return new Failure("rejected", message, { change });
  return new Failure(why, message, why === "rejected" ? { change } : { wait });
}

function findCause(status: number, evidence: string): Cause {
  if (status === 401 || status === 403) return "key";
  if (status === 407) return "unreachable";
  if (status === 404) return "not-found";
  if (status === 405) return "foreign";
  if (status === 413) return "too-long";
  if (status === 429) return "limited";
  if (status === 200) return /invalid_request_error/.test(evidence) ? "rejected" : "broken";
  return status >= 500 || status === 408 || status === 409 ? "overloaded" : "rejected";
}

const MILLISECONDS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** From `retry-after-ms`, `retry-after` as seconds or a date, Gemini's `retryDelay`, or "try again in 1m30s". */
function readWait(text: string, headers: Headers | undefined): number | undefined {
  const after = headers?.get("retry-after") || undefined;
  const phrase = /(?:"retryDelay":\s*"|(?:try again|retry) in )((?:[\d.]+ ?(?:ms|s|m|h))+)/.exec(text)?.[1];
  const parts = [...(phrase ?? "").matchAll(/([\d.]+) ?(ms|s|m|h)/g)];
  const wait = [
    Number(headers?.get("retry-after-ms") || undefined),
    Number(after) * 1000,
    Date.parse(after ?? "") - Date.now(),
    phrase
      ? parts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * (MILLISECONDS[unit] ?? 0), 0)
      : Number.NaN,
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
