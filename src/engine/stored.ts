/**
 * What a resumed run would read back, so that a live run folds exactly the same. Plain data is copied directly, which
 * takes a fifth of the time of printing and parsing it.
 */
export function asStored<T>(value: T): T {
  return copyAsStored(value) as T;
}

function copyAsStored(value: unknown): unknown {
  if (typeof value === "string" || typeof value === "boolean" || value === null || value === undefined) return value;
  // JSON has no negative zero.
  if (typeof value === "number") return Number.isFinite(value) ? value + 0 : null;
  if (Array.isArray(value)) return Array.from(value, (item) => copyAsStored(item) ?? null);
  if (Object.getPrototypeOf(value) !== Object.prototype || Object.hasOwn(value, "__proto__"))
    return JSON.parse(JSON.stringify({ value })).value;
  const copy: Record<string, unknown> = {};
  for (const key in value) {
    const own = copyAsStored(value[key as keyof typeof value]);
    if (own !== undefined) copy[key] = own;
  }
  return copy;
}
