// The user's files that are in no snapshot, and are read from their folder whenever a command runs.
import * as fs from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Access } from "../core/sandbox.js";
import { isUnder } from "./bubblewrap.js";
import { addSingleLines, findValues, isCredentialFile } from "./credentials.js";
import { listParentFolders, type TreeEntry } from "./trees.js";

const LARGEST_READ = 1_000_000;
const FIXTURE =
  /(?:^|\/)(?:tests?|spec|__tests__|testdata|fixtures|__fixtures__)\/.*(?:\.(?:pem|key|p8|p12|pfx|jks|keystore|json)|_rsa|_ed25519)$/;
const PACKAGE_SETTINGS = /(?:^|\/)(?:\.npmrc|\.yarnrc\.yml)$/;

function readSmall(path: string): string | undefined {
  try {
    const stats = fs.statSync(path);
    return stats.isFile() && stats.size <= LARGEST_READ ? fs.readFileSync(path, "utf8") : undefined;
  } catch {
    // What this process cannot read, its commands cannot print.
    return undefined;
  }
}

function listGrantedFiles({ folder, read = [] }: Access): string[] {
  const inside = folder === undefined ? [] : read.filter((path) => isUnder(path, folder));
  const files = inside.filter((path) => fs.statSync(path, { throwIfNoEntry: false })?.isFile());
  return files.map((path) => relative(folder ?? "", path));
}

/** The values in the workspace's credential files, and in any that the user has granted, for hiding in output. */
export function readCredentialValues({ folder = "", credentials = [], read = [] }: Access): string[] {
  const granted = read
    .filter((path) => fs.existsSync(path))
    .flatMap((path) => {
      return fs.statSync(path).isDirectory() ? fs.readdirSync(path).map((name) => join(path, name)) : path;
    });
  const paths = [
    ...credentials.map((path) => join(folder, path)),
    ...granted.filter((path) => isCredentialFile(path.slice(1))),
  ];
  return paths.flatMap((path) => addSingleLines(findValues(readSmall(path) ?? "")));
}

/**
 * Adds to a command's copy the files that the user has granted, the keys that belong to the tests, and a package
 * manager's settings if they hold no login. Gives their paths.
 */
export function lendFiles(access: Access, copy: string, present: ReadonlyMap<string, TreeEntry>): string[] {
  const { folder = "", credentials = [] } = access;
  function isHarmless(path: string): boolean {
    const isOwn = fs.existsSync(join(folder, path)) && fs.lstatSync(join(folder, path)).isFile();
    const text = isOwn ? readSmall(join(folder, path)) : undefined;
    if (text === undefined) return false;
    return FIXTURE.test(path) || (PACKAGE_SETTINGS.test(path) && !/auth|token|password|:\/\/[^/\s]*@/i.test(text));
  }
  // Nothing is written through a link that the copy has in place of a folder.
  const isFree = (path: string): boolean =>
    ![path, ...listParentFolders([path])].some((each) => present.has(each)) && !fs.existsSync(join(copy, path));
  const paths = [...new Set([...listGrantedFiles(access), ...credentials.filter(isHarmless)])].filter(isFree);
  for (const path of paths) {
    fs.mkdirSync(dirname(join(copy, path)), { recursive: true });
    fs.copyFileSync(join(folder, path), join(copy, path));
  }
  return paths;
}
