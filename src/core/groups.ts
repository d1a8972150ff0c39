export function tally<T>(items: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

export function splitIntoGroups<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[][] {
  return [...groupBy(items, keyOf).values()];
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** A lookup by a user's id, which may be "constructor". */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** The first item with each key, in order. */
export function keepFirst<T>(items: readonly T[], getKey: (item: T) => unknown): T[] {
  const seen = new Set<unknown>();
  return items.filter((item) => !seen.has(getKey(item)) && seen.add(getKey(item)));
}

/** Sorted by a name or an id, in every locale alike. Whatever draws lots or breaks a tie starts here, and not from a file's order. */
export function sortByKey<T>(items: Iterable<T>, getKey: (item: T) => string = String): T[] {
  return [...items].sort((a, b) => Number(getKey(a) > getKey(b)) - Number(getKey(a) < getKey(b)));
}
