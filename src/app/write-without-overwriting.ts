import { createHash, randomUUID } from "node:crypto";
import { createReadStream, type Stats } from "node:fs";
import { chmod, lstat, mkdir, readFile, realpath, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { dirname, join, parse, posix, sep } from "node:path";
import pLimit from "p-limit";
import { computeHash } from "../engine/hash.js";
import { receiptsFolder, runsFolder } from "./folders.js";

/** The run that files are written for. Its files replace those that another run of the same kind left in the folder. */
export interface Author {
  readonly id: string;
  readonly kind: string;
}

/** A whole file under a temporary name, on the same disk as its folder. */
export interface StagedFile {
  readonly name: string;
  readonly path: string;
  /** Takes another name, such as `scenario-2.yaml`, if its own is in use. */
  readonly editable?: boolean;
}

/** What Dissensus has written in one folder, by each file's name there. */
type Receipts = Map<string, Author & { readonly hash: string }>;

export const RECEIPTS_FILE = ".written";

function resolveLinks(path: string): Promise<string> {
  return realpath(path).catch(() => path);
}

/** Receipts are kept in the home, so that the user's folder gains no stray file. A run's own folder holds its own. */
async function locateReceipts(folder: string): Promise<string> {
  const real = await resolveLinks(folder);
  const isOwn = real.startsWith((await resolveLinks(runsFolder())) + sep);
  return isOwn ? join(real, RECEIPTS_FILE) : join(receiptsFolder(), `${computeHash(real)}.json`);
}

/** Without receipts every file counts as the user's, so losing them destroys nothing. */
async function readReceipts(folder: string): Promise<Receipts> {
  try {
    return new Map(JSON.parse(await readFile(await locateReceipts(folder), "utf8")));
  } catch {
    return new Map();
  }
}

async function saveReceipts(folder: string, receipts: Receipts): Promise<void> {
  const path = await locateReceipts(folder);
  const partial = `${path}.${randomUUID()}`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(partial, JSON.stringify([...receipts]), { mode: 0o600 });
  await rename(partial, path);
}

async function hashFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

function findFile(path: string): Promise<Stats | undefined> {
  return lstat(path).catch(() => undefined);
}

/** `a/b/c` gives `a/b` and `a`. */
function listFoldersAbove(name: string): string[] {
  const above = posix.dirname(name);
  return above === "." ? [] : [above, ...listFoldersAbove(above)];
}

/** Says why a name may not be written, unless it is unused or holds a file with one of these hashes. */
async function findObstacle(
  folder: string,
  name: string,
  [written, wanted]: readonly (string | undefined)[],
): Promise<string | undefined> {
  for (const above of listFoldersAbove(name).reverse()) {
    const found = await findFile(join(folder, above));
    if (found && !found.isDirectory()) return `${above} is ${found.isSymbolicLink() ? "a link" : "not a folder"}`;
  }
  const found = await findFile(join(folder, name));
  if (!found) return undefined;
  if (!found.isFile()) return `${name} is ${found.isDirectory() ? "a folder" : "a link or a device"}`;
  if (!(found.mode & 0o200)) return `${name} is read-only`;
  const hash = (written ?? wanted) && (await hashFile(join(folder, name)).catch(() => "unreadable"));
  if (hash && (hash === written || hash === wanted)) return undefined;
  return written ? `${name} has been changed since it was written` : `${name} is there already`;
}

/** The paths of the files that Dissensus wrote in a folder, and that nobody has changed. */
export async function listUnchanged(folder: string): Promise<string[]> {
  const paths: string[] = [];
  for (const [name, { hash }] of await readReceipts(folder))
    if (hash === (await hashFile(join(folder, name)).catch(() => "unreadable"))) paths.push(join(folder, name));
  return paths;
}

const inTurn = pLimit(1);

/**
 * Says what keeps each of these names from being written. If nothing does, a file that Dissensus wrote and the user now
 * gives as an input loses its receipt, so that it is never replaced.
 */
export function claimNames(folder: string, names: readonly string[], inputs: readonly string[]): Promise<string[]> {
  return inTurn(async () => {
    const receipts = await readReceipts(folder);
    const given = await Promise.all(inputs.map(resolveLinks));
    const obstacles = new Set<string | undefined>();
    let released = false;
    for (const name of new Set([...names, ...receipts.keys()])) {
      const path = await resolveLinks(join(folder, name));
      if (names.includes(name)) {
        if (given.includes(path)) obstacles.add(`${name} is an input of this command`);
        else obstacles.add(await findObstacle(folder, name, [receipts.get(name)?.hash]));
      } else if (given.some((input) => path === input || path.startsWith(input + sep))) {
        released = receipts.delete(name);
      }
    }
    const found = [...obstacles].filter((obstacle) => obstacle !== undefined);
    if (released && found.length === 0) await saveReceipts(folder, receipts);
    return found;
  });
}

function numberName(name: string, copy: number): string {
  const { ext } = parse(name);
  return copy === 1 ? name : `${name.slice(0, name.length - ext.length)}-${copy}${ext}`;
}

/** Gives their paths, or nothing if something of the user's is in the way, and then nothing has changed. */
async function tryPlacing(
  folder: string,
  files: readonly StagedFile[],
  author?: Author,
): Promise<string[] | undefined> {
  const receipts: Receipts = author ? await readReceipts(folder) : new Map();
  const placed = new Map<string, { readonly path: string; readonly hash: string }>();
  for (const { name, path, editable } of files) {
    const hash = await hashFile(path);
    let free = name;
    for (let copy = 2; await findObstacle(folder, free, [receipts.get(free)?.hash, hash]); copy++) {
      // If no file has this name, the obstacle is in a folder above it, so another name would not help.
      if (!editable || !(await findFile(join(folder, free)))) return undefined;
      free = numberName(name, copy);
    }
    placed.set(free, { path, hash });
  }

  try {
    for (const [name, { path, hash }] of placed) {
      const target = join(folder, name);
      const before = await findFile(target);
      // A file of the user's that happens to have this content stays the user's.
      if (before && !receipts.has(name)) continue;
      if (before) await chmod(path, before.mode & 0o777);
      await mkdir(dirname(target), { recursive: true });
      await rename(path, target);
      if (author) receipts.set(name, { ...author, hash });
    }
    for (const [name, { id, kind, hash }] of receipts) {
      if (kind !== author?.kind || id === author.id) continue;
      receipts.delete(name);
      if (await findObstacle(folder, name, [hash])) continue;
      await rm(join(folder, name), { force: true });
      for (const above of listFoldersAbove(name)) await rmdir(join(folder, above)).catch(() => undefined);
    }
  } finally {
    if (author) await saveReceipts(folder, receipts);
  }
  return [...placed.keys()].map((name) => join(folder, name));
}

/**
 * Gives staged files their names, and returns their paths. Only what Dissensus wrote and nobody has changed is replaced
 * or removed. If anything else is in the way, they all go in a subfolder, so that their links to each other hold.
 * Without an author they replace nothing, and are the user's at once.
 */
export function placeFiles(folder: string, files: readonly StagedFile[], author?: Author): Promise<string[]> {
  return inTurn(async () => {
    let paths = await tryPlacing(folder, files, author);
    for (let copy = 1; !paths; copy++) {
      const aside = join(folder, numberName(author?.id.slice(0, 8) || "dissensus", copy));
      if ((await findFile(aside))?.isDirectory() === false) continue;
      await mkdir(aside, { recursive: true });
      paths = await tryPlacing(aside, files, author);
    }
    return paths;
  });
}
