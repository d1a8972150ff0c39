import type { Snapshot } from "../core/sandbox.js";
import { addSingleLines, findCredentials, findValues, hide, isCredentialFile } from "./credentials.js";
import { getText, type TreeEntry, type Trees } from "./trees.js";

/** Keeps the credentials in a snapshot's files from a model, and the model's masks out of those files. */
export interface Masks {
  listCredentials(entry: TreeEntry | undefined): readonly string[];
  /** The text of a file, with a numbered mask for each credential. Null if it is not text, or is all credentials. */
  show(path: string, entry: TreeEntry | undefined): string | null;
  /** A new version of what `show` gave, with the real values back in place. */
  restore(text: string, entry: TreeEntry | undefined): string;
  /** What must be hidden in the output of a command that runs on this snapshot. */
  known(snapshot: Snapshot): string[];
}

export const MASK = /\[hidden-\d+\]/g;

/** A larger file is data. What a command prints of it is still scanned. */
const LARGEST_KNOWN = 1_000_000;
const FILES_REMEMBERED = 200_000;

export function createMasks(trees: Trees): Masks {
  const remembered = new Map<string, readonly string[]>();

  function listCredentials(entry: TreeEntry | undefined): readonly string[] {
    if (!entry) return [];
    if (remembered.size > FILES_REMEMBERED) remembered.clear();
    const found = remembered.get(entry.hash) ?? findCredentials(trees.objects.get(entry.hash).toString());
    remembered.set(entry.hash, found);
    return found;
  }

  /** A mask for each credential. A mask that the file already holds is skipped, so that restoring cannot mistake it. */
  function assignMasks(entry: TreeEntry | undefined, text: string): Map<string, string> {
    const taken = new Set(text.match(MASK));
    let number = 0;
    const next = (): string => (taken.has(`[hidden-${++number}]`) ? next() : `[hidden-${number}]`);
    return new Map(listCredentials(entry).map((value) => [value, next()]));
  }

  return {
    listCredentials,
    show(path, entry) {
      const text = isCredentialFile(path) ? null : getText(trees, entry);
      if (text === null) return null;
      const masks = assignMasks(entry, text);
      return hide(text, masks.keys(), (value) => masks.get(value) ?? "");
    },
    restore(text, entry) {
      const values = new Map(
        [...assignMasks(entry, getText(trees, entry) ?? "")].map(([value, mask]) => [mask, value]),
      );
      return text.replace(MASK, (mask) => values.get(mask) ?? mask);
    },
    known: (snapshot) =>
      [...trees.files(snapshot)].flatMap(([path, entry]) => {
        if (entry.bytes > LARGEST_KNOWN) return [];
        return addSingleLines(
          isCredentialFile(path) ? findValues(getText(trees, entry) ?? "") : listCredentials(entry),
        );
      }),
  };
}
