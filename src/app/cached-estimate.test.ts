import { expect, test } from "vitest";
import { check } from "./check.js";

test.each(["summit", "strait"])("the estimate for %s prices a chat's repeated part as cached", async (name) => {
  const { estimate } = await check(name, { model: "anthropic:claude-sonnet-4-5" });
  const { inputTokens, cachedTokens, outputTokens, cost } = estimate;
  expect(cachedTokens).toBeGreaterThan(inputTokens / 2);
  const price = (fresh: number): number =>
    ((inputTokens - cachedTokens) * fresh + cachedTokens * 0.3 + outputTokens * 15) / 1e6;
  expect(cost).toBeGreaterThan(price(3));
  expect(cost).toBeLessThan(price(3.75));
});
