import { useState } from "react";

/** State that outlasts a reload. Setting it to undefined forgets it. The key must not change while it is mounted. */
export function useKept<Value>(
  key: string,
  storage: Storage = sessionStorage,
): [Value | undefined, (value: Value | undefined) => void] {
  const [value, setValue] = useState<Value | undefined>(
    () => JSON.parse(storage.getItem(getKey(key)) ?? "null") ?? undefined,
  );
  return [
    value,
    (next) => {
      setValue(next);
      keep(key, next, storage);
    },
  ];
}

function keep(key: string, value: unknown, storage: Storage): void {
  if (value === undefined) storage.removeItem(getKey(key));
  else storage.setItem(getKey(key), JSON.stringify(value));
}

function getKey(key: string): string {
  return `dissensus.${key}`;
}
