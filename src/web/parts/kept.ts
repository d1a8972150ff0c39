import { useEffect, useState } from "react";

const PREFIX = "dissensus.";

/** Keeps a value for `useKept` to find. Undefined forgets it. */
export function keep(key: string, value: unknown, storage = localStorage): void {
  if (value === undefined) storage.removeItem(PREFIX + key);
  else storage.setItem(PREFIX + key, JSON.stringify(value));
}

export function readKept<Value>(key: string, storage = localStorage): Value | undefined {
  return JSON.parse(storage.getItem(PREFIX + key) ?? "null") ?? undefined;
}

export function listKept(): string[] {
  return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
}

/** Forgets all that the browser keeps under a key with one of these ids in it. */
export function forgetKept(ids: readonly string[]): void {
  for (const storage of [localStorage, sessionStorage]) {
    for (const key of Object.keys(storage)) if (ids.some((id) => key.includes(id))) storage.removeItem(key);
  }
}

export function forgetAllKept(): void {
  forgetKept([PREFIX]);
}

/**
 * State that outlasts a reload. Setting it to undefined forgets it. The key must not change while it is mounted.
 * Every tab shows the same, so that none writes an older value over another's. `sessionStorage` keeps it to one tab.
 */
export function useKept<Value>(
  key: string,
  storage = localStorage,
): [Value | undefined, (value: Value | undefined) => void] {
  const [value, setValue] = useState(() => readKept<Value>(key, storage));
  useEffect(() => {
    function follow(change: StorageEvent): void {
      if (change.storageArea === storage && change.key === PREFIX + key) setValue(readKept(key, storage));
    }
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }, [key, storage]);
  function set(next: Value | undefined): void {
    setValue(next);
    keep(key, next, storage);
  }
  return [value, set];
}
