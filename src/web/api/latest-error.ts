import type { Refusal } from "./request.js";

/** Something that the user sent, or a query that the page keeps up by itself. */
type Attempt = { readonly error: Refusal | null } & (
  | { readonly submittedAt: number }
  | { readonly errorUpdatedAt: number }
);

function getTime(attempt: Attempt): number {
  return "submittedAt" in attempt ? attempt.submittedAt : attempt.errorUpdatedAt;
}

/**
 * Of requests that share one place for an error, so that an old failure never hides a new one. What the user sent last
 * ends the errors of what they sent before. A query's error stands until the query is answered.
 */
export function findLatestError(...attempts: readonly Attempt[]): Refusal | null {
  const newestFirst = attempts.toSorted((a, b) => getTime(b) - getTime(a));
  const lastSent = newestFirst.find((attempt) => "submittedAt" in attempt);
  const standing = newestFirst.filter((attempt) => attempt === lastSent || "errorUpdatedAt" in attempt);
  return standing.find(({ error }) => error)?.error ?? null;
}
