import { createHash } from "node:crypto";

function sortKeys(_key: string, value: unknown): unknown {
  if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** 128 bits of the SHA-256 of some JSON values, whatever the order of their keys. */
export function computeHash(...values: readonly unknown[]): string {
  return createHash("sha256").update(JSON.stringify(values, sortKeys)).digest("hex").slice(0, 32);
}
