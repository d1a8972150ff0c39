import * as fs from "node:fs";
import { join } from "node:path";
import { DissensusError } from "../core/errors.js";
import type { Access, Snapshot } from "../core/sandbox.js";
import { isCredentialFile } from "./credentials.js";
import { askGit, type GitListing } from "./git.js";
import { isAlwaysIgnored } from "./ignored.js";
import type { TreeEntry, Trees } from "./trees.js";

const MOST_FILES = 50_000;
/** Beyond a few files, a folder such as `.kube` holds caches. */
const MOST_CREDENTIALS_A_FOLDER = 100;
export const MOST_BYTES = 500_000_000;

const DEPENDENCIES = new Set(["node_modules", ".venv", "venv", "vendor"]);

export interface Captured extends Pick<Access, "lent" | "credentials" | "prefix"> {
  readonly snapshot: Snapshot;
}

export function getKind(stats: fs.Stats): TreeEntry["kind"] {
  if (stats.isDirectory()) return "folder";
  return stats.isSymbolicLink() ? "link" : stats.mode & 0o100 ? "program" : "file";
}

/** A link is never followed. */
export function getContent(path: string, stats: fs.Stats): Buffer {
  return stats.isSymbolicLink() ? fs.readlinkSync(path, "buffer") : fs.readFileSync(path);
}

export function isStorable(stats: fs.Stats): boolean {
  return stats.isFile() || stats.isSymbolicLink();
}

/** Stores the user's folder, without credential files, or what Git ignores or `omit` names in full. Only reads it. */
export function capture(trees: Trees, folder: string, omit: readonly string[]): Captured {
  const at = (path: string): string => join(folder, path);
  const found = new Map<string, fs.Stats>();
  const lent: string[] = [];
  const credentials: string[] = [];
  let bytes = 0;

  function walk(prefix: string, isIgnored: GitListing["isIgnored"]): void {
    for (const name of fs.readdirSync(at(prefix)).sort()) {
      const path = prefix + name;
      const stats = fs.lstatSync(at(path));
      if (omit.includes(at(path))) continue;
      const marked = stats.isDirectory() ? `${path}/` : path;
      if (isCredentialFile(marked)) {
        const within = stats.isDirectory() ? fs.readdirSync(at(path), { recursive: true, encoding: "utf8" }) : [""];
        credentials.push(
          ...within
            .map((each) => marked + each)
            .sort()
            .slice(0, MOST_CREDENTIALS_A_FOLDER),
        );
      } else if (isAlwaysIgnored(marked) || isIgnored(marked)) {
        const isFolder = DEPENDENCIES.has(name) && fs.statSync(at(path), { throwIfNoEntry: false })?.isDirectory();
        if (isFolder) lent.push(path);
      } else if (stats.isDirectory() && fs.existsSync(at(`${path}/.git`))) {
        // A submodule, or another repository inside this one, has rules of its own.
        const inner = askGit(at(path));
        walk(marked, (each) => inner.isIgnored(each.slice(marked.length)));
      } else if (stats.isDirectory()) walk(marked, isIgnored);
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
    const { prefix, isIgnored } = askGit(folder);
    walk("", isIgnored);
    const entries = [...found].map(
      ([path, stats]) => [path, trees.entry(getKind(stats), getContent(at(path), stats))] as const,
    );
    return { snapshot: trees.edit(null, entries), lent, credentials, prefix };
  } catch (cause) {
    if (cause instanceof DissensusError) throw cause;
    const remedy = "Make it readable, or list it in .gitignore.";
    throw new DissensusError("input.workspace", `Cannot copy ${folder}: ${(cause as Error).message}.`, remedy, {
      cause,
    });
  }
}
