import { posix } from "node:path";
import type { Snapshot } from "../core/sandbox.js";
import type { Objects } from "./objects.js";

/** A link's content is its target. */
export interface TreeEntry {
  readonly kind: "file" | "program" | "link" | "folder";
  readonly hash: string;
  readonly bytes: number;
}

export interface FileChange {
  readonly path: string;
  readonly before?: TreeEntry;
  readonly after?: TreeEntry;
}

/** Snapshots as trees of hashes, one object a folder, so that an edit stores only the folders above it. */
export interface Trees {
  readonly objects: Objects;
  entry(kind: TreeEntry["kind"], content: Buffer): TreeEntry;
  find(snapshot: Snapshot, path: string): TreeEntry | undefined;
  files(snapshot: Snapshot): Map<string, TreeEntry>;
  /** An entry of `undefined` deletes. A file takes the place of a folder of its name, and a folder that of a file. */
  edit(snapshot: Snapshot | null, edits: Iterable<readonly [string, TreeEntry | undefined]>): Snapshot;
  changes(from: Snapshot, to: Snapshot): FileChange[];
}

type Folder = ReadonlyMap<string, TreeEntry>;

const FOLDERS_REMEMBERED = 20_000;

export function isSame(a: TreeEntry | undefined, b: TreeEntry | undefined): boolean {
  return a?.hash === b?.hash && a?.kind === b?.kind;
}

export function listParentFolders(paths: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const path of paths) {
    for (let up = posix.dirname(path); up !== "." && !folders.has(up); up = posix.dirname(up)) folders.add(up);
  }
  return folders;
}

export function createTrees(objects: Objects): Trees {
  const remembered = new Map<string, Folder>();
  const entry: Trees["entry"] = (kind, content) => ({ kind, hash: objects.put(content), bytes: content.length });
  const asFolder = (found: TreeEntry | undefined): string | null => (found?.kind === "folder" ? found.hash : null);
  const asFile = (found: TreeEntry | undefined): TreeEntry | undefined =>
    found?.kind === "folder" ? undefined : found;

  function open(hash: string | null): Folder {
    if (hash === null) return new Map();
    if (remembered.size > FOLDERS_REMEMBERED) remembered.clear();
    const folder = remembered.get(hash) ?? new Map<string, TreeEntry>(JSON.parse(objects.get(hash).toString()));
    remembered.set(hash, folder);
    return folder;
  }

  function edit(hash: string | null, edits: Iterable<readonly [string, TreeEntry | undefined]>): Snapshot {
    const folder = new Map(open(hash));
    const deeper = new Map<string, [string, TreeEntry | undefined][]>();
    for (const [path, wanted] of edits) {
      const slash = path.indexOf("/");
      if (slash >= 0) {
        const under = deeper.get(path.slice(0, slash)) ?? [];
        deeper.set(path.slice(0, slash), under);
        under.push([path.slice(slash + 1), wanted]);
      } else if (wanted) folder.set(path, wanted);
      else if (asFile(folder.get(path))) folder.delete(path);
    }
    for (const [name, under] of deeper) {
      const child = edit(asFolder(folder.get(name)), under);
      if (open(child).size > 0) folder.set(name, { kind: "folder", hash: child, bytes: 0 });
      else if (asFolder(folder.get(name))) folder.delete(name);
    }
    return objects.put(Buffer.from(JSON.stringify([...folder].sort(([a], [b]) => (a < b ? -1 : 1)))));
  }

  function changes(from: string | null, to: string | null, prefix: string, found: FileChange[]): FileChange[] {
    if (from === to) return found;
    const [old, now] = [open(from), open(to)];
    for (const name of [...new Set([...old.keys(), ...now.keys()])].sort()) {
      const [before, after] = [asFile(old.get(name)), asFile(now.get(name))];
      if (!isSame(before, after)) found.push({ path: prefix + name, before, after });
      changes(asFolder(old.get(name)), asFolder(now.get(name)), `${prefix}${name}/`, found);
    }
    return found;
  }

  function files(hash: string, prefix: string, found: Map<string, TreeEntry>): Map<string, TreeEntry> {
    for (const [name, each] of open(hash)) {
      if (each.kind === "folder") files(each.hash, `${prefix}${name}/`, found);
      else found.set(prefix + name, each);
    }
    return found;
  }

  return {
    objects,
    entry,
    edit,
    find(snapshot, path) {
      const root: TreeEntry = { kind: "folder", hash: snapshot, bytes: 0 };
      return asFile(path.split("/").reduce<TreeEntry | undefined>((at, name) => open(asFolder(at)).get(name), root));
    },
    files: (snapshot) => files(snapshot, "", new Map()),
    changes: (from, to) => changes(from, to, "", []),
  };
}

/** Null for a link, and for a file that is not UTF-8 text. A byte order mark is kept. */
export function getText({ objects }: Trees, entry: TreeEntry | undefined): string | null {
  if (!entry || entry.kind === "link") return null;
  const bytes = objects.get(entry.hash);
  const text = bytes.toString();
  return text.includes("\0") || !Buffer.from(text).equals(bytes) ? null : text;
}
