import type { RunEstimate } from "../../app/estimate.js";
import type { Usage } from "../../core/usage.js";

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount.toLocaleString("en")} ${amount === 1 ? noun : plural}`;
}

export function capitalised(text: string): string {
  return text.replace(/^./u, (first) => first.toUpperCase());
}

export function list(items: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

export function percent(share: number): string {
  return share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
}

export function describeWait(seconds: number): string {
  if (seconds < 10) return "a few seconds";
  if (seconds < 55) return `about ${Math.round(seconds / 10) * 10} seconds`;
  if (seconds < 5400) return `about ${count(Math.round(seconds / 60), "minute")}`;
  return `about ${count(Math.round(seconds / 3600), "hour")}`;
}

export function describeCost(cost: RunEstimate["cost"]): string {
  if (cost === null) return "price unknown";
  if (cost === 0) return "no charge";
  return cost < 0.01 ? "under $0.01" : cost.toLocaleString("en", { style: "currency", currency: "USD" });
}

export function describeSpend({ requests, inputTokens, outputTokens, cost }: Omit<Usage, "cachedTokens">): string {
  const tokens = (inputTokens + outputTokens).toLocaleString("en", { notation: "compact" });
  return `${count(requests, "request")} · ${tokens} tokens · ${describeCost(cost)}`;
}

/** Without the provider, or the folder that a model came from. */
export function modelName(model: string): string {
  return model === "none"
    ? "No model (baseline)"
    : (model
        .replace(/^[^:]*:/, "")
        .split(/[/\\]/)
        .at(-1) ?? model);
}

export function formatDate(stamp: string): string {
  return new Date(stamp).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

/** A move, where its actor is named already. */
export function withoutName(move: string, actor: string): string {
  return capitalised(move.startsWith(`${actor} `) ? move.slice(actor.length + 1) : move);
}
