import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DissensusError } from "../core/errors.js";

/** Bytes under the hash of their content. Synchronous, since a snapshot is thousands of very small reads. */
export interface Objects {
  put(bytes: Buffer): string;
  get(hash: string): Buffer;
}

export function computeHash(bytes: Buffer): string {
  return createHash("sha256").update(bytes).digest("hex").slice(0, 32);
}

export function openObjects(folder: string): Objects {
  const getPath = (hash: string): string => join(folder, hash.slice(0, 2), hash.slice(2));
  return {
    put(bytes) {
      const hash = computeHash(bytes);
      const path = getPath(hash);
      if (existsSync(path)) return hash;
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      // A kill must never leave half an object under a whole one's name.
      const partial = `${path}.${randomUUID()}`;
      writeFileSync(partial, bytes);
      renameSync(partial, path);
      return hash;
    },
    get(hash) {
      const bytes = /^[0-9a-f]{32}$/.test(hash) && existsSync(getPath(hash)) ? readFileSync(getPath(hash)) : undefined;
      if (bytes && computeHash(bytes) === hash) return bytes;
      throw new DissensusError(
        "sandbox.snapshot",
        `The stored files of this run are missing or damaged in ${folder}.`,
        "Restore that folder from a backup, or delete it and start the task again.",
      );
    },
  };
}
