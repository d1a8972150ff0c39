import type { Effort } from "../../core/model.js";
import type { HostedName } from "../name.js";

/**
 * How a model reasons. `levels`: always, as hard as it is asked to. `always`: always, and may ignore the effort.
 * `switch`: only when told to, which is at `high`, since reasoning before every short speech takes minutes on a desktop.
 */
export type Reasoner = "levels" | "always" | "switch" | "never" | "unknown";

const OPENAI_LEVELS = /(^|\/)(o\d|gpt-([5-9]|oss)(?!.*chat))/i;
const ALWAYS = /deepseek-r|reason(er|ing)|thinking|qwq|magistral|qwen3(?!.*(instruct|coder))/i;

/** What a model's name tells. Its server or its replies may tell more. */
export function guessReasoner({ kind, id }: HostedName): Reasoner {
  if (OPENAI_LEVELS.test(id) && !/o1-(mini|preview)/.test(id)) return "levels";
  if (kind === "anthropic") {
    if (/^claude-[a-z]+-[5-9]/.test(id)) return "levels";
    return /^claude-([a-z]+-4|3-7)/.test(id) ? "switch" : "unknown";
  }
  if (kind === "google") {
    if (/^gemini-2\.5-flash-lite/.test(id)) return "switch";
    return /^gemini-(2\.5|[3-9])/.test(id) ? "levels" : "unknown";
  }
  if (kind === "ollama" && /qwen3/i.test(id) && !/thinking/i.test(id)) return "unknown";
  return ALWAYS.test(id) ? "always" : "unknown";
}

export function willReason(reasoner: Reasoner, effort: Effort): boolean {
  return reasoner === "levels" || reasoner === "always" || (reasoner === "switch" && effort === "high");
}

/** Tokens added to the cap of a request, since providers count reasoning against it. */
export const REASONING_ROOM: Readonly<Record<Effort, number>> = { none: 2048, low: 4096, medium: 8192, high: 16_384 };

/** The levels that every reasoning model takes. */
export function commonLevel(effort: Effort): Exclude<Effort, "none"> {
  return effort === "none" ? "low" : effort;
}

/** OpenAI's models differ in the name of their lowest level, and reject the others' names. */
export function openaiLevel(id: string, effort: Effort): string {
  if (effort !== "none") return effort;
  if (/^gpt-5(-mini|-nano)?(-\d{4}.*)?$/.test(id)) return "minimal";
  return /^gpt-5\.\d(?!.*(codex|pro))/.test(id) ? "none" : "low";
}

/** Gemini 2.5 takes a budget, of which Pro needs 128 tokens at least. Later models take a level, and not all take `medium`. */
export function geminiThinking(id: string, effort: Effort): Record<string, string | number> {
  const isPro = id.includes("pro");
  if (!id.startsWith("gemini-2")) return { thinkingLevel: effort === "medium" && isPro ? "low" : commonLevel(effort) };
  return { thinkingBudget: { none: isPro ? 128 : 0, low: 1024, medium: 4096, high: 12_288 }[effort] };
}
