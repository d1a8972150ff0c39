import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { DissensusError } from "../core/errors.js";
import type { Snapshot } from "../core/sandbox.js";
import { ignoring } from "./ignored.js";
import { hashOf } from "./objects.js";
import { type Entry, isSame, type Trees } from "./trees.js";

const MOST_FILES = 50_000;
export const MOST_BYTES = 500_000_000;

const DEPENDENCIES = new Set(["node_modules", ".venv", "venv", "vendor"]);

export interface Captured {
  readonly snapshot: Snapshot;
  /** The ignored folders that hold installed dependencies. */
  readonly lent: string[];
}

export function kindOf(stats: fs.Stats): Entry["kind"] {
  if (stats.isDirectory()) return "folder";
  return stats.isSymbolicLink() ? "link" : stats.mode & 0o100 ? "program" : "file";
}

/** A link is never followed. */
export function contentOf(path: string, stats: fs.Stats): Buffer {
  return stats.isSymbolicLink() ? fs.readlinkSync(path, "buffer") : fs.readFileSync(path);
}

export function isStorable(stats: fs.Stats): boolean {
  return stats.isFile() || stats.isSymbolicLink();
}

/** Stores the user's folder, without what Git ignores or `omit` names in full. Only reads it. */
export function capture(trees: Trees, folder: string, omit: readonly string[]): Captured {
  const at = (path: string): string => join(folder, path);
  const isIgnored = ignoring((path) => (fs.existsSync(at(path)) ? fs.readFileSync(at(path), "utf8") : null));
  const found = new Map<string, fs.Stats>();
  const lent: string[] = [];
  let bytes = 0;

  function walk(prefix: string): void {
    for (const name of fs.readdirSync(at(prefix)).sort()) {
      const path = prefix + name;
      const stats = fs.lstatSync(at(path));
      if (omit.includes(at(path))) continue;
      if (isIgnored(stats.isDirectory() ? `${path}/` : path)) {
        const isFolder = fs.statSync(at(path), { throwIfNoEntry: false })?.isDirectory();
        if (DEPENDENCIES.has(name) && isFolder) lent.push(path);
      } else if (stats.isDirectory()) walk(`${path}/`);
      else if (isStorable(stats)) {
        found.set(path, stats);
        bytes += stats.size;
      }
      if (found.size <= MOST_FILES && bytes <= MOST_BYTES) continue;
      const limit = bytes > MOST_BYTES ? `${MOST_BYTES / 1e6} MB` : `${MOST_FILES.toLocaleString("en")} files`;
      const remedy = "Give --workspace a smaller folder, or list what the task does not need in .gitignore.";
      throw new DissensusError("input.workspace", `${folder} holds more than ${limit}.`, remedy);
    }
  }

  try {
    walk("");
    const entries = [...found].map(
      ([path, stats]) => [path, trees.entry(kindOf(stats), contentOf(at(path), stats))] as const,
    );
    return { snapshot: trees.edit(null, entries), lent };
  } catch (cause) {
    if (cause instanceof DissensusError) throw cause;
    const remedy = "Make it readable, or list it in .gitignore.";
    throw new DissensusError("input.workspace", `Cannot copy ${folder}: ${(cause as Error).message}.`, remedy, {
      cause,
    });
  }
}

/** What is at a path of the user's. A link or a file where a folder should be is in the way, unless it is to go. */
function standing(folder: string, path: string, going: ReadonlySet<string>): Entry | "blocked" | undefined {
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
    else return { kind: kindOf(stats), hash: hashOf(contentOf(join(folder, path), stats)), bytes: stats.size };
  }
}

function put(trees: Trees, target: string, { kind, hash }: Entry): void {
  fs.mkdirSync(dirname(target), { recursive: true });
  const old = fs.lstatSync(target, { throwIfNoEntry: false });
  if (old?.isDirectory()) fs.rmSync(target, { recursive: true });
  const partial = join(dirname(target), `.${basename(target).slice(0, 50)}.${randomUUID()}`);
  try {
    if (kind === "link") fs.symlinkSync(trees.objects.get(hash), partial);
    else {
      fs.writeFileSync(partial, trees.objects.get(hash), { mode: kind === "program" ? 0o777 : 0o666 });
      if (old && kindOf(old) === kind) fs.chmodSync(partial, old.mode);
      if (old && process.getuid?.() === 0) fs.chownSync(partial, old.uid, old.gid);
    }
    fs.renameSync(partial, target);
  } finally {
    fs.rmSync(partial, { force: true });
  }
}

/**
 * Makes the user's folder `to`, and gives the paths that it wrote. Every file of either snapshot must still be as it
 * is in one of them, so a second call writes nothing, and one after a crash finishes the first.
 */
export function apply(trees: Trees, folder: string, from: Snapshot, to: Snapshot): string[] {
  const [old, wanted] = [trees.files(from), trees.files(to)];
  const going = new Set(trees.changes(from, to).map(({ path }) => path));
  const due: string[] = [];
  const moved: string[] = [];
  try {
    for (const path of new Set([...old.keys(), ...wanted.keys()])) {
      const now = standing(folder, path, going);
      if (now !== "blocked" && isSame(now, wanted.get(path))) continue;
      (now !== "blocked" && isSame(now, old.get(path)) ? due : moved).push(path);
    }
    if (moved.length > 0) {
      const more = moved.length > 5 ? ` and ${moved.length - 5} more` : "";
      throw new DissensusError(
        "apply.changed",
        `Nothing was applied, because files changed after the run copied them: ${moved.slice(0, 5).join(", ")}${more}.`,
        'Carry the work over to them, and verify it again, with: dissensus solve "GOAL" --from RUN_ID --apply',
      );
    }
    for (const path of due) if (!wanted.has(path)) fs.rmSync(join(folder, path));
    for (const path of due) {
      const entry = wanted.get(path);
      if (entry) put(trees, join(folder, path), entry);
    }
    return due.sort();
  } catch (cause) {
    if (cause instanceof DissensusError) throw cause;
    const message = `The patch could not be applied in full: ${(cause as Error).message}.`;
    throw new DissensusError("apply.unwritable", message, "Put that right, and apply it again to finish.", { cause });
  }
}
