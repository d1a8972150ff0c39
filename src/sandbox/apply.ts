import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { DissensusError } from "../core/errors.js";
import type { Snapshot } from "../core/sandbox.js";
import { getContent, getKind, isStorable } from "./capture.js";
import { computeHash } from "./objects.js";
import { isSame, listParentFolders, type TreeEntry, type Trees } from "./trees.js";

/** A patch, and the user's folder that it is for. */
export interface PatchTarget {
  readonly folder: string;
  readonly from: Snapshot;
  readonly to: Snapshot;
  /** The file in which applying notes what undoing needs. */
  readonly receipt: string;
}

/** What the snapshots do not say about the folder as it was. */
interface Receipt {
  /** The paths that applying changed, with the permissions and owner of each file that was there. */
  readonly files: readonly (readonly [string, Permissions | null])[];
  /** The folders that applying made. */
  readonly folders: readonly string[];
}

type Permissions = Pick<fs.Stats, "mode" | "uid" | "gid">;

/** What is at a path in the user's folder. A link or a file where a folder should be blocks it, unless the patch removes that. */
function inspectPath(folder: string, path: string, going: ReadonlySet<string>): TreeEntry | "blocked" | undefined {
  const parts = path.split("/");
  for (let depth = 1; ; depth++) {
    const part = parts.slice(0, depth).join("/");
    const stats = fs.lstatSync(join(folder, part), { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (depth < parts.length) {
      if (!stats.isDirectory()) return going.has(part) ? undefined : "blocked";
    } else if (stats.isDirectory()) {
      const within = fs.readdirSync(join(folder, path), { recursive: true, encoding: "utf8" });
      const isOurs = (each: string): boolean =>
        going.has(`${path}/${each}`) || fs.lstatSync(join(folder, path, each)).isDirectory();
      return within.every(isOurs) ? undefined : "blocked";
    } else if (!isStorable(stats)) return "blocked";
    else return { kind: getKind(stats), hash: computeHash(getContent(join(folder, path), stats)), bytes: stats.size };
  }
}

function readRights(path: string): Permissions | null {
  const stats = fs.existsSync(path) ? fs.lstatSync(path) : undefined;
  return stats?.isFile() ? { mode: stats.mode, uid: stats.uid, gid: stats.gid } : null;
}

function writeEntry(trees: Trees, target: string, { kind, hash }: TreeEntry, rights: Permissions | null): void {
  fs.mkdirSync(dirname(target), { recursive: true });
  if (fs.lstatSync(target, { throwIfNoEntry: false })?.isDirectory()) fs.rmSync(target, { recursive: true });
  const partial = join(dirname(target), `.${basename(target).slice(0, 50)}.${randomUUID()}`);
  try {
    if (kind === "link") fs.symlinkSync(trees.objects.get(hash), partial);
    else {
      const isProgram = kind === "program";
      fs.writeFileSync(partial, trees.objects.get(hash), { mode: rights ? 0o600 : isProgram ? 0o777 : 0o666 });
      if (rights) {
        const { mode, uid, gid } = rights;
        if (process.getuid?.() === 0) fs.chownSync(partial, uid, gid);
        // Whoever may read a file that becomes a program may run it.
        const changed = isProgram ? mode | ((mode & 0o444) >> 2) : mode & ~0o111;
        fs.chmodSync(partial, isProgram === Boolean(mode & 0o100) ? mode : changed);
      }
    }
    fs.renameSync(partial, target);
  } finally {
    fs.rmSync(partial, { force: true });
  }
}

/** Gives the paths that still match `from` and so are due, and names those that the user has edited since. */
function sortPaths(
  trees: Trees,
  { folder, from, to }: PatchTarget,
  paths: Iterable<string>,
): { due: string[]; edited: string } {
  const going = new Set(trees.changes(from, to).map(({ path }) => path));
  const due: string[] = [];
  const edited: string[] = [];
  for (const path of paths) {
    const now = inspectPath(folder, path, going);
    if (now !== "blocked" && isSame(now, trees.find(to, path))) continue;
    (now !== "blocked" && isSame(now, trees.find(from, path)) ? due : edited).push(path);
  }
  const more = edited.length > 5 ? ` and ${edited.length - 5} more` : "";
  return { due: due.sort(), edited: edited.slice(0, 5).join(", ") + more };
}

function writeFiles(trees: Trees, folder: string, snapshot: Snapshot, files: Receipt["files"]): void {
  // Reading checks each stored file, so a damaged one stops the work before anything is written.
  for (const entry of files.flatMap(([path]) => trees.find(snapshot, path) ?? [])) trees.objects.get(entry.hash);
  for (const [path] of files) if (!trees.find(snapshot, path)) fs.rmSync(join(folder, path));
  for (const [path, rights] of files) {
    const entry = trees.find(snapshot, path);
    if (entry) writeEntry(trees, join(folder, path), entry, rights);
  }
}

function readReceipt(path: string): Receipt {
  return fs.existsSync(path) ? JSON.parse(fs.readFileSync(path, "utf8")) : { files: [], folders: [] };
}

function explainFailure(done: "applied" | "undone", act: () => string[]): string[] {
  try {
    return act();
  } catch (cause) {
    if (cause instanceof DissensusError) throw cause;
    const message = `The patch could not be ${done} in full: ${(cause as Error).message}.`;
    throw new DissensusError("apply.unwritable", message, "Put that right, and repeat the command to finish.", {
      cause,
    });
  }
}

/**
 * Changes the user's folder to the snapshot `to`, and gives the paths that it wrote. Every file of either snapshot must still be as it
 * is in one of them, so a second call writes nothing, and one after a crash finishes the first.
 */
export function apply(trees: Trees, target: PatchTarget): string[] {
  const { folder, from, to, receipt } = target;
  return explainFailure("applied", () => {
    const paths = new Set([...trees.files(from).keys(), ...trees.files(to).keys()]);
    const { due, edited } = sortPaths(trees, target, paths);
    if (edited) {
      throw new DissensusError(
        "apply.changed",
        `Nothing was applied, because files changed after the run copied them: ${edited}.`,
        'Carry the work over to them, and verify it again, with: dissensus solve "GOAL" --from RUN_ID --apply',
      );
    }
    if (due.length === 0) return due;
    const earlier = readReceipt(receipt);
    const files = due.map((path) => [path, readRights(join(folder, path))] as const);
    const folders = [...listParentFolders(due)].filter((path) => !fs.existsSync(join(folder, path)));
    const noted: Receipt = {
      files: [...new Map([...earlier.files, ...files])],
      folders: [...earlier.folders, ...folders],
    };
    fs.mkdirSync(dirname(receipt), { recursive: true, mode: 0o700 });
    fs.writeFileSync(receipt, JSON.stringify(noted));
    writeFiles(trees, folder, to, files);
    return due;
  });
}

/** Puts back what `apply` changed, and gives those paths. The user's other files may have changed since. */
export function undo(trees: Trees, { folder, from, to, receipt }: PatchTarget): string[] {
  return explainFailure("undone", () => {
    const { files, folders } = readReceipt(receipt);
    const rights = new Map(files);
    const { due, edited } = sortPaths(trees, { folder, from: to, to: from, receipt }, rights.keys());
    if (edited) {
      throw new DissensusError(
        "apply.changed",
        `Nothing was undone, because files changed after the patch was applied: ${edited}.`,
        "Put your changes to them aside first. `git apply --reverse` on patch.diff may undo the rest around them.",
      );
    }
    const restored = due.map((path) => [path, rights.get(path) ?? null] as const);
    writeFiles(trees, folder, from, restored);
    const made = folders.map((each) => join(folder, each));
    for (const path of made.sort().reverse()) {
      const isFolder = fs.existsSync(path) && fs.lstatSync(path).isDirectory();
      if (isFolder && fs.readdirSync(path).length === 0) fs.rmdirSync(path);
    }
    fs.rmSync(receipt, { force: true });
    return due;
  });
}
