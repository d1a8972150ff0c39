import * as fs from "node:fs";
import { join } from "node:path";
import { getContent, getKind, isStorable } from "./capture.js";
import { isSame, listParentFolders, type TreeEntry, type Trees } from "./trees.js";

/** A disposable folder that commands run in. It is used again and again, and only what differs is rewritten. */
export interface Copy {
  readonly folder: string;
  /** Makes the folder hold these files and nothing else. */
  fill(wanted: ReadonlyMap<string, TreeEntry>): void;
  /** What has been written since it was filled. A path that was deleted has no stats. */
  written(): Map<string, fs.Stats | undefined>;
  store(path: string, stats: fs.Stats): TreeEntry;
}

/** Files are dated in the past, so that a write within one tick of the clock still shows. */
const SECONDS_BACK = 5;

function getStamp({ ino, size, mode, mtimeMs, ctimeMs }: fs.Stats): string {
  return `${ino} ${size} ${mode} ${mtimeMs} ${ctimeMs}`;
}

/** Everything under a folder, parents first, never following a link. A command may have locked any of it. */
function scan(folder: string, prefix = "", found = new Map<string, fs.Stats>()): Map<string, fs.Stats> {
  if (prefix === "") fs.chmodSync(folder, 0o700);
  for (const name of fs.readdirSync(`${folder}/${prefix}`, "buffer")) {
    const path = prefix + name.toString();
    if (path.includes("\uFFFD") && !Buffer.from(name.toString()).equals(name)) {
      fs.rmSync(Buffer.concat([Buffer.from(`${folder}/${prefix}`), name]), { recursive: true, force: true });
      continue;
    }
    const stats = fs.lstatSync(`${folder}/${path}`);
    found.set(path, stats);
    if (!stats.isDirectory()) continue;
    if ((stats.mode & 0o700) !== 0o700) fs.chmodSync(`${folder}/${path}`, 0o755);
    scan(folder, `${path}/`, found);
  }
  return found;
}

export function remove(folder: string): void {
  if (!fs.existsSync(folder)) return;
  scan(folder);
  fs.rmSync(folder, { recursive: true, force: true });
}

export function createCopy(trees: Trees, folder: string): Copy {
  const filled = new Map<string, { readonly entry: TreeEntry; readonly stamp: string }>();
  const isUntouched = (path: string, stats: fs.Stats): boolean => filled.get(path)?.stamp === getStamp(stats);

  function create(path: string, entry: TreeEntry): void {
    const target = join(folder, path);
    const content = trees.objects.get(entry.hash);
    if (entry.kind === "link") fs.symlinkSync(content, target);
    else {
      fs.writeFileSync(target, content, { flag: "wx", mode: entry.kind === "program" ? 0o755 : 0o644 });
      const past = Date.now() / 1000 - SECONDS_BACK;
      fs.utimesSync(target, past, past);
    }
    filled.set(path, { entry, stamp: getStamp(fs.lstatSync(target)) });
  }

  return {
    folder,
    fill(wanted) {
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      const folders = listParentFolders(wanted.keys());
      const kept = new Set<string>();
      // Children go before their parents, and all that is stale before anything is written, so no link is followed.
      for (const [path, stats] of [...scan(folder)].reverse()) {
        const stays = stats.isDirectory()
          ? folders.has(path)
          : isUntouched(path, stats) && isSame(filled.get(path)?.entry, wanted.get(path));
        if (stays) kept.add(path);
        else if (stats.isDirectory()) fs.rmdirSync(join(folder, path));
        else fs.unlinkSync(join(folder, path));
      }
      for (const path of filled.keys()) if (!kept.has(path) || folders.has(path)) filled.delete(path);
      for (const path of folders) if (!kept.has(path)) fs.mkdirSync(join(folder, path), { recursive: true });
      for (const [path, entry] of wanted) if (!kept.has(path)) create(path, entry);
    },
    written() {
      const found = new Map([...scan(folder)].filter(([, stats]) => isStorable(stats)));
      const gone = [...filled.keys()].filter((path) => !found.has(path)).map((path) => [path, undefined] as const);
      return new Map([...gone, ...[...found].filter(([path, stats]) => !isUntouched(path, stats))]);
    },
    store(path, stats) {
      if (stats.isFile() && !(stats.mode & 0o400)) fs.chmodSync(join(folder, path), 0o644);
      return trees.entry(getKind(stats), getContent(join(folder, path), stats));
    },
  };
}
