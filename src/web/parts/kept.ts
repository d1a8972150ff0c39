import { useState } from "react";

/** State that outlasts a reload. Setting it to undefined forgets it. The key must not change while it is mounted. */
export function useKept<Value>(
  key: string,
  storage: Storage = sessionStorage,
): [Value | undefined, (value: Value | undefined) => void] {
  const name = `dissensus.${key}`;
  const [value, setValue] = useState<Value | undefined>(() => JSON.parse(storage.getItem(name) ?? "null") ?? undefined);
  function keep(next: Value | undefined): void {
    setValue(next);
    if (next === undefined) storage.removeItem(name);
    else storage.setItem(name, JSON.stringify(next));
  }
  return [value, keep];
}
