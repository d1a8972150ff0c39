import type { CheckResult } from "../app/check.js";
import { costWords, counted } from "./text.js";

export function checkLines({ title, models, baseline, estimate, summary }: CheckResult): string[] {
  const { requests, inputTokens, outputTokens, seconds, cost } = estimate;
  const time = seconds < 90 ? counted(seconds, "second") : counted(seconds / 60, "minute");
  const hardware = models.some((model) => model.startsWith("local:"))
    ? " at the default model's pace on two cores"
    : "";
  const run = baseline
    ? "With no model it plays as a baseline: 0 requests, at no cost."
    : `On ${models.join(", ")}, roughly: ${counted(requests, "request")}, ` +
      `${counted(inputTokens + outputTokens, "token")}, ${time}${hardware}, ${costWords(cost)}.`;
  return [`"${title}" is valid.`, ...summary, run];
}
