import { readdir, rm, rmdir } from "node:fs/promises";
import { join } from "node:path";
import { runFolder } from "./folders.js";
import { listUnchanged, RECEIPTS_FILE } from "./write-without-overwriting.js";

const BOOKKEEPING = /^\.(?:out|applied|written|dissensus-)/;

/** Version 0.1.0 kept no receipts, so the files that it wrote are known only by name. */
const UNRECEIPTED = [
  /^(?:debrief|memo|resolution|transcript|cross-check)\.md$/,
  /^(?:qualification|report|study|sweep|validation|work)\.(?:md|html)$/,
  /^(?:runs|outcomes|turns|positions|calls|training)\.(?:csv|jsonl)$/,
  /^(?:seating\.svg|sweep\.svg|patch\.diff|scenario\.yaml|cross-check\.csv|bundle\.jsonl\.gz)$/,
];

/** Sorts the files under a run's folder into those that Dissensus wrote and nobody has changed, and the user's. */
async function sortFiles(id: string): Promise<{ own: string[]; users: string[]; folders: string[] }> {
  const [own, users, folders]: [string[], string[], string[]] = [[], [], []];
  const written = new Set<string>();

  async function visit(folder: string, isUnderReceipts: boolean): Promise<void> {
    const entries = await readdir(folder, { withFileTypes: true }).catch((error: NodeJS.ErrnoException) => {
      if (error.code === "ENOENT") return [];
      throw error;
    });
    const hasReceipts = isUnderReceipts || entries.some(({ name }) => name === RECEIPTS_FILE);
    for (const path of await listUnchanged(folder)) written.add(path);
    for (const entry of entries) {
      const path = join(folder, entry.name);
      const isOld = !hasReceipts && UNRECEIPTED.some((name) => name.test(entry.name));
      if (entry.isDirectory()) await visit(path, hasReceipts);
      else if (entry.isFile() && (written.has(path) || isOld || BOOKKEEPING.test(entry.name))) own.push(path);
      else users.push(path);
    }
    folders.push(folder);
  }

  await visit(runFolder(id), false);
  return { own, users, folders };
}

/** The files that the user has put in a run's folder, or changed there. */
export async function listUsersFiles(id: string): Promise<string[]> {
  return (await sortFiles(id)).users;
}

/** Removes a run's folder, except the user's files. */
export async function removeRunFolder(id: string): Promise<void> {
  const { own, users, folders } = await sortFiles(id);
  // It tries again if the run, which has only just stopped, is still writing there.
  if (users.length === 0) return rm(runFolder(id), { recursive: true, force: true, maxRetries: 5 });
  // The receipts stay, or a changed report would next be taken for one that 0.1.0 wrote.
  for (const path of own) if (!path.endsWith(RECEIPTS_FILE)) await rm(path, { force: true });
  for (const folder of folders) await rmdir(folder).catch(() => undefined);
}
