import type { CheckResult } from "../app/check.js";
import { describeCaching } from "../core/usage.js";
import { describeCost, formatCount } from "./text.js";

export function formatCheck({ title, models, baseline, estimate, summary }: CheckResult): string[] {
  const { requests, inputTokens, outputTokens, seconds, cost } = estimate;
  const time = seconds < 90 ? formatCount(seconds, "second") : formatCount(seconds / 60, "minute");
  const hardware = models.some((model) => model.startsWith("local:"))
    ? " at the default model's pace on two cores"
    : "";
  const run = baseline
    ? "With no model it plays as a baseline: 0 requests, at no cost."
    : `On ${models.join(", ")}, roughly: ${formatCount(requests, "request")}, ` +
      `${formatCount(inputTokens + outputTokens, "token")}${describeCaching(estimate)}, ${time}${hardware}, ${describeCost(cost)}.`;
  return [`"${title}" is valid.`, ...summary, run];
}
