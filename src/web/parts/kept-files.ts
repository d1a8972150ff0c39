import { useEffect, useState } from "react";
import type { Attachment } from "./files.js";

const DATABASE = "dissensus";
const STORE = "files";
const NONE: readonly Attachment[] = [];

/** Carries the key of each change, so that no tab writes an older list over another's. */
const otherTabs = new BroadcastChannel("dissensus.files");

/** Resolves once the change is written. */
function transact<Result>(act: (store: IDBObjectStore) => IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, "readwrite");
      const request = act(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

export interface KeptFiles {
  /** Undefined until the kept ones have been read. */
  readonly files?: readonly Attachment[];
  /** The browser has refused to keep them. */
  readonly isUnkept: boolean;
  setFiles(files: readonly Attachment[]): void;
}

/** Attachments that outlast a reload. They are too large for the storage that keeps text. */
export function useKeptFiles(key: string): KeptFiles {
  const [files, show] = useState<readonly Attachment[]>();
  const [isUnkept, setUnkept] = useState(false);
  useEffect(() => {
    const read = () => transact<Attachment[] | undefined>((store) => store.get(key)).catch(() => undefined);
    void read().then((kept) => show((added) => added ?? kept ?? NONE));
    function follow({ data }: MessageEvent): void {
      if (data === key) void read().then((kept) => show(kept ?? NONE));
    }
    otherTabs.addEventListener("message", follow);
    return () => otherTabs.removeEventListener("message", follow);
  }, [key]);
  function setFiles(next: readonly Attachment[]): void {
    show(next);
    transact<unknown>((store) => (next.length > 0 ? store.put(next, key) : store.delete(key)) as IDBRequest).then(
      () => {
        setUnkept(false);
        otherTabs.postMessage(key);
      },
      () => setUnkept(next.length > 0),
    );
  }
  return { files, isUnkept, setFiles };
}

/** The browser waits until no page has them open. */
export function forgetKeptFiles(): void {
  indexedDB.deleteDatabase(DATABASE);
}
