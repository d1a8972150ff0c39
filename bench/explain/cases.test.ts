import { expect, test } from "vitest";
import { tryCases } from "./cases.js";

test("a planted cause outranks its decoy, in cases where guessing by recency fails", async () => {
  const { results } = await tryCases(20);
  expect(results.filter(({ ranked }) => ranked).length).toBeGreaterThanOrEqual(18);
  expect(results.filter(({ byRecency }) => byRecency).length).toBeLessThan(18);
});
