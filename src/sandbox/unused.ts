import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";

/** The snapshots that some stored runs name. It finds them in any record, so it cannot miss one in a new kind of event. */
export function findHashes(records: unknown): string[] {
  return JSON.stringify(records).match(/\b[0-9a-f]{32}\b/g) ?? [];
}

/** The stored objects of all snapshots, for working out which can go. */
export interface StoredObjects {
  /** Those among the hashes that are stored, with all that they hold. */
  reach(hashes: Iterable<string>): Set<string>;
  /** Those first stored in one of these spans of time, half-written ones too. */
  listMadeDuring(spans: readonly { readonly from: number; readonly to: number }[]): string[];
  remove(hashes: Iterable<string>): void;
}

/** `folder` is the workshop's. */
export function listStoredObjects(folder: string): StoredObjects {
  const objects = join(folder, "objects");
  const names = fs.existsSync(objects) ? fs.readdirSync(objects, { recursive: true, encoding: "utf8" }) : [];
  const paths = new Map(
    names.filter((name) => dirname(name) !== ".").map((name) => [dirname(name) + basename(name), join(objects, name)]),
  );
  const changedAt = (path: string): number => fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
  return {
    reach(hashes) {
      const found = new Set([...hashes].filter((hash) => paths.has(hash)));
      for (const hash of found) {
        const bytes = fs.readFileSync(paths.get(hash) as string);
        // A folder is stored as a JSON list of pairs.
        if (bytes.toString("latin1", 0, 3) !== '[["') continue;
        for (const held of findHashes(bytes.toString())) if (paths.has(held)) found.add(held);
      }
      return found;
    },
    listMadeDuring: (spans) =>
      [...paths].flatMap(([hash, path]) => {
        const at = changedAt(path);
        return spans.some(({ from, to }) => from <= at && at <= to) ? hash : [];
      }),
    remove(hashes) {
      for (const hash of hashes) fs.rmSync(paths.get(hash) as string, { force: true });
    },
  };
}
