import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { DissensusError } from "../core/errors.js";
import { createIgnoreTest } from "./ignored.js";
import { listParentFolders } from "./trees.js";

/** What Git says of a folder. */
export interface GitListing {
  /** The folder's path in its repository, with a slash at the end. Empty at the top, and outside any. */
  readonly prefix: string;
  /** A folder's path ends in a slash. */
  isIgnored(path: string): boolean;
}

/** Variables, as a Git hook sets them, that would point Git at some other repository. */
const ELSEWHERE = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|CEILING_DIRECTORIES|\w+_PATHSPECS)$/;

/** While listing files, a repository's config could start a file monitor, or a transport to fetch a missing object. */
function git(folder: string, ...words: string[]): SpawnSyncReturns<string> {
  const inherited = Object.entries(process.env).filter(([name]) => !ELSEWHERE.test(name));
  const env = { ...Object.fromEntries(inherited), LC_ALL: "C", GIT_ALLOW_PROTOCOL: "", GIT_OPTIONAL_LOCKS: "0" };
  const options = { env, encoding: "utf8", maxBuffer: 2 ** 28, timeout: 120_000 } as const;
  return spawnSync("git", ["-C", folder, "-c", "core.fsmonitor=", ...words], options);
}

function createGitError(folder: string, { error, stderr }: SpawnSyncReturns<string>): DissensusError {
  const message = `Git could not say which files of ${folder} are ignored: ${error?.message ?? stderr.trim()}`;
  return new DissensusError("input.workspace", message, "Make `git status` work there, and try again.");
}

function listFiles(folder: string, ...where: string[]): GitListing["isIgnored"] {
  const flags = ["-z", "--cached", "--others", "--exclude-standard", "--exclude=node_modules"];
  const listed = git(folder, ...where, "ls-files", ...flags);
  if (listed.status !== 0) throw createGitError(folder, listed);
  const plain = (path: string): string => path.normalize().replace(/\/$/, "");
  const paths = listed.stdout.split("\0").map(plain);
  const kept = new Set([...paths, ...listParentFolders(paths)]);
  return (path) => !kept.has(plain(path));
}

/** An empty repository elsewhere lets Git apply the folder's `.gitignore` files and the user's global excludes. */
function listWithoutRepository(folder: string): GitListing["isIgnored"] {
  const empty = mkdtempSync(join(tmpdir(), "dissensus-git-"));
  try {
    git(empty, "init", "--bare", "--template=");
    return listFiles(folder, `--git-dir=${empty}`, `--work-tree=${folder}`);
  } finally {
    rmSync(empty, { recursive: true, force: true });
  }
}

function isInRepository(folder: string): boolean {
  return existsSync(join(folder, ".git")) || (dirname(folder) !== folder && isInRepository(dirname(folder)));
}

export function askGit(folder: string): GitListing {
  const place = git(folder, "rev-parse", "--show-prefix");
  if (place.error && !isInRepository(folder)) {
    const read = (path: string): string | null =>
      existsSync(join(folder, path)) ? readFileSync(join(folder, path), "utf8") : null;
    return { prefix: "", isIgnored: createIgnoreTest(read) };
  }
  if (place.status !== 0) {
    if (!/not a git repository \(or any/.test(place.stderr ?? "")) throw createGitError(folder, place);
    return { prefix: "", isIgnored: listWithoutRepository(folder) };
  }
  const prefix = place.stdout.replace(/\n$/, "");
  // The user has named a folder that its repository ignores whole, such as one under `tmp/`.
  const isApart = prefix !== "" && git(folder, "check-ignore", "--quiet", folder).status === 0;
  return { prefix, isIgnored: isApart ? listWithoutRepository(folder) : listFiles(folder) };
}
