import { useState } from "react";

const PREFIX = "dissensus.";

/** Keeps a value for `useKept` to find. Undefined forgets it. */
export function keep(key: string, value: unknown, storage: Storage = sessionStorage): void {
  if (value === undefined) storage.removeItem(PREFIX + key);
  else storage.setItem(PREFIX + key, JSON.stringify(value));
}

/** State that outlasts a reload. Setting it to undefined forgets it. The key must not change while it is mounted. */
export function useKept<Value>(
  key: string,
  storage: Storage = sessionStorage,
): [Value | undefined, (value: Value | undefined) => void] {
  const [value, setValue] = useState<Value | undefined>(
    () => JSON.parse(storage.getItem(PREFIX + key) ?? "null") ?? undefined,
  );
  function set(next: Value | undefined): void {
    setValue(next);
    keep(key, next, storage);
  }
  return [value, set];
}
