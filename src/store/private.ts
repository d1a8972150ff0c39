import { chmod, readdir, stat } from "node:fs/promises";
import { join } from "node:path";

/** What Dissensus keeps in a folder: for each pattern of names, what it keeps in those, or null if all in them is its own. */
type HomeLayout = readonly (readonly [RegExp, HomeLayout | null])[];

const HOME: HomeLayout = [
  [/^dissensus\.db(-wal|-shm|-journal)?$/, null],
  [/^models\.json$/, null],
  [/^runs$/, [[/^[3-9bcdfghjkmnpqrstvwx]{8}$/, null]]],
  [/^workspaces$/, [[/^(objects|copies)$/, null]]],
  [/^(profiles|receipts)$/, [[/[0-9a-f]{8}\.json/, null]]],
];

async function close(path: string, layout: HomeLayout | null): Promise<boolean> {
  const found = await stat(path).catch(() => undefined);
  if (!found) return true;
  const isOpen = (found.mode & 0o077) !== 0;
  // A run's folder is not looked at behind a closed `runs`, since there may be a million of them.
  const names = layout && (isOpen || layout === HOME) ? await readdir(path).catch(() => [""]) : [];
  let isOwn = true;
  for (const name of names) {
    const known = layout?.find(([pattern]) => pattern.test(name));
    if (!known || !(await close(join(path, name), known[1]))) isOwn = false;
  }
  // Only a file's owner may change its mode, and some disks have no modes.
  if (isOwn && isOpen) await chmod(path, found.mode & 0o700).catch(() => undefined);
  return isOwn;
}

/**
 * Runs hold every actor's secrets, so all that Dissensus keeps in a home is for its owner alone. A folder that holds
 * anything else is the user's own, and keeps its mode: only Dissensus's part of it is closed.
 */
export async function makePrivate(home: string): Promise<void> {
  if (process.platform !== "win32") await close(home, HOME);
}
