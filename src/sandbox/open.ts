import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { availableParallelism, hostname } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import { type Access, type Command, inside, type Ran, type Sandbox, type Snapshot } from "../core/sandbox.js";
import { apply, type PatchTarget, undo } from "./apply.js";
import { buildLaunch, findSandboxProblem, getLentPath } from "./bubblewrap.js";
import { type Captured, capture, MOST_BYTES } from "./capture.js";
import { type Copy, createCopy, remove } from "./copy.js";
import { isCredentialFile } from "./credentials.js";
import { findHarm } from "./harm.js";
import { createIgnoreTest } from "./ignored.js";
import { lendFiles, readCredentialValues } from "./lent-files.js";
import { createMasks } from "./masks.js";
import { merge } from "./merge.js";
import { openObjects } from "./objects.js";
import { diff, patch } from "./patch.js";
import { execute } from "./process.js";
import { createTrees, getText, listParentFolders, type TreeEntry, type Trees } from "./trees.js";

/** The sandbox, plus the only operations that read or write a user's own folder. */
export interface Workshop extends Sandbox {
  capture(folder: string, omit?: readonly string[]): Captured;
  apply(target: PatchTarget): string[];
  undo(target: PatchTarget): string[];
  /** Why commands cannot be sandboxed here, or null when they can. */
  lack(): string | null;
}

const COMMANDS_AT_ONCE = Math.max(8, availableParallelism());

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** A folder for this process's copies. Those of processes that were killed are cleared away. */
function claimFolder(copies: string): string {
  fs.mkdirSync(copies, { recursive: true, mode: 0o700 });
  for (const name of fs.readdirSync(copies)) {
    const [pid, host] = name.split("@");
    if (host === hostname() && !isAlive(Number(pid))) fs.rmSync(join(copies, name), { recursive: true, force: true });
  }
  return fs.realpathSync(fs.mkdtempSync(join(copies, `${process.pid}@${hostname()}@`)));
}

/** A link to each installed package, so that tools can still write their caches beside them. */
function listLentLinks(trees: Trees, access: Access): [string, TreeEntry][] {
  function listLinks(path: string): [string, TreeEntry][] {
    const real = join(access.folder ?? "", path);
    if (!fs.existsSync(real)) return [];
    return fs.readdirSync(real, { withFileTypes: true }).flatMap((each): [string, TreeEntry][] => {
      const child = `${path}/${each.name}`;
      if (/^\.(cache|vite.*|tmp)$/.test(each.name)) return [];
      if (each.isDirectory() && each.name.startsWith("@")) return listLinks(child);
      // A relative link, as to a package of the same repository, must lead into the copy.
      const target = each.isSymbolicLink() ? fs.readlinkSync(join(real, each.name)) : getLentPath(access, child);
      return [[child, trees.entry("link", Buffer.from(target))]];
    });
  }
  return (access.lent ?? []).flatMap(listLinks);
}

/** Puts files under those that are there already, which win. */
function addBeneath(files: Map<string, TreeEntry>, lower: Iterable<[string, TreeEntry]>): Map<string, TreeEntry> {
  const folders = listParentFolders(files.keys());
  const isFree = (path: string): boolean =>
    !files.has(path) && !folders.has(path) && ![...listParentFolders([path])].some((above) => files.has(above));
  for (const [path, entry] of lower) if (isFree(path)) files.set(path, entry);
  return files;
}

function storeWritten(
  trees: Trees,
  copy: Copy,
  { snapshot, layer, keep }: Command,
  lent: readonly string[],
): Snapshot | null {
  if (!keep) return snapshot;
  const isIgnored = createIgnoreTest((path) => getText(trees, trees.find(snapshot, path)));
  const isOwn = (path: string): boolean =>
    trees.find(snapshot, path) !== undefined ||
    !(isIgnored(path) || isCredentialFile(path) || (layer && trees.find(layer, path)));
  const written = [...copy.written()].filter(
    ([path]) => !lent.includes(path) && (keep === "layer" || (inside(path) && isOwn(path))),
  );
  if (written.reduce((sum, [, stats]) => sum + (stats?.size ?? 0), 0) > MOST_BYTES) return null;
  const edits = written.map(([path, stats]) => [path, stats && copy.store(path, stats)] as const);
  return trees.edit(keep === "layer" ? (layer ?? null) : snapshot, edits);
}

/** Keeps snapshots and copies under `folder`, which is created when it is first needed. */
export function openWorkshop(folder: string): Workshop {
  const trees = createTrees(openObjects(join(folder, "objects")));
  const masks = createMasks(trees);
  const limit = pLimit(COMMANDS_AT_ONCE);
  const idle: Copy[] = [];
  let claimed: string | undefined;
  let lack: string | null | undefined;

  function getCopiesFolder(): string {
    if (claimed !== undefined) return claimed;
    const copies = claimFolder(join(folder, "copies"));
    process.once("exit", () => remove(copies));
    claimed = copies;
    return copies;
  }

  async function run(command: Command, signal: AbortSignal): Promise<Ran> {
    signal.throwIfAborted();
    const { line, snapshot, layer, access } = command;
    const copy = idle.pop() ?? createCopy(trees, join(getCopiesFolder(), randomUUID()));
    const files = trees.files(snapshot);
    if (layer) addBeneath(files, trees.files(layer));
    copy.fill(access.lent?.length ? addBeneath(files, listLentLinks(trees, access)) : files);
    const lent = lendFiles(access, copy.folder, files);
    const known = [...masks.known(snapshot), ...readCredentialValues(access)];
    const scratch = `${copy.folder}-home`;
    if (access.unsandboxed) fs.mkdirSync(scratch);
    const launch = buildLaunch(line, copy.folder, access, scratch, folder);
    const ran = await execute(launch, copy.folder, command, known, signal).finally(() => remove(scratch));
    const kept = storeWritten(trees, copy, command, lent);
    // The processes of a command that was killed may still be going, so its folder is not used again.
    if (ran.status !== null) idle.push(copy);
    if (kept !== null) return { ...ran, snapshot: kept };
    const output = `${ran.output}\nIt wrote more than ${MOST_BYTES / 1e6} MB, and none of that was kept.`;
    return { status: null, output, snapshot: command.keep === "layer" ? (layer ?? trees.edit(null, [])) : snapshot };
  }

  return {
    list: async (snapshot) => [...trees.files(snapshot)].map(([path, { bytes }]) => ({ path, bytes })),
    read: async (snapshot, path) => masks.show(path, trees.find(snapshot, path)),
    async write(snapshot, files) {
      const edits = [...files].map(([path, text]) => {
        if (inside(path) !== path) throw new RangeError(`${path} is not a path inside a workspace.`);
        const old = snapshot === null ? undefined : trees.find(snapshot, path);
        const kind = old?.kind === "program" ? "program" : "file";
        return [path, text === null ? undefined : trees.entry(kind, Buffer.from(masks.restore(text, old)))] as const;
      });
      return trees.edit(snapshot, edits);
    },
    take: async (snapshot, other, paths) =>
      trees.edit(
        snapshot,
        paths.map((path) => [path, trees.find(other, path)]),
      ),
    findHarm: async (from, to, access, isAllowed) => findHarm(trees, masks, from, to, access, isAllowed),
    changed: async (from, to) => trees.changes(from, to).map(({ path }) => path),
    merge: async (base, ours, theirs) => merge(trees, base, ours, theirs),
    diff: async (from, to) => diff(masks, trees, trees.changes(from, to)),
    patch: async (from, to, prefix = "") => patch(masks, trees, trees.changes(from, to), prefix),
    run: (command, signal) => limit(() => run(command, signal)),
    capture: (source, omit = []) => capture(trees, source, omit),
    apply: (target) => apply(trees, target),
    undo: (target) => undo(trees, target),
    lack() {
      if (lack === undefined) lack = findSandboxProblem(getCopiesFolder());
      return lack;
    },
  };
}
