import { expect, test } from "vitest";
import { findLatestError } from "./latest-error.js";
import { Refusal, UNREACHABLE } from "./request.js";

const NETWORK = new Refusal(UNREACHABLE, "The server does not answer.", "Try again.");
const REFUSAL = new Refusal("run.too-late", "It is too late.", "Fork the run.");

const sent = (submittedAt: number, error: Refusal | null = null) => ({ submittedAt, error });
const queried = (errorUpdatedAt: number, error: Refusal | null = null) => ({ errorUpdatedAt, error });

test.each([
  ["a new refusal takes the place of an old network error", [sent(1, NETWORK), sent(2, REFUSAL)], REFUSAL],
  ["and of a query's", [queried(1, NETWORK), sent(2, REFUSAL)], REFUSAL],
  ["a query's new error takes the place of an old refusal", [sent(1, REFUSAL), queried(2, NETWORK)], NETWORK],
  ["a later request that succeeds ends an old error", [sent(1, NETWORK), sent(2)], null],
  ["but not that of a query which still fails", [queried(1, NETWORK), sent(2)], NETWORK],
  ["what was never sent, or has recovered, hides nothing", [sent(0), sent(1, REFUSAL), queried(2)], REFUSAL],
])("%s", (_, attempts, shown) => {
  expect(findLatestError(...attempts)).toBe(shown);
  expect(findLatestError(...attempts.toReversed())).toBe(shown);
});
