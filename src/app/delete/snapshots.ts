import type { RunRecord, Store } from "../../core/store.js";
import { STUDY } from "../../lab/study/record.js";
import { SWEEP } from "../../lab/sweep/trials.js";
import { findHashes, listStoredObjects } from "../../sandbox/unused.js";
import { listSandboxedProtocols } from "../descriptors.js";
import { workspacesFolder } from "../folders.js";

async function readHashes(store: Store, { id }: RunRecord): Promise<string[]> {
  return findHashes([await store.log(id), await store.calls(id)]);
}

/** Reads which stored files only these runs use. The function that it gives removes them, once the runs have gone. */
export async function findOwnSnapshots(store: Store, runs: readonly RunRecord[]): Promise<() => Promise<void>> {
  const sandboxed = await listSandboxedProtocols();
  // The plan of a study or a sweep of tasks names snapshots too.
  const withFiles = [...sandboxed, STUDY, SWEEP];
  const tasks = runs.filter(({ protocol }) => withFiles.includes(protocol));
  if (tasks.length === 0) return async () => {};
  const stock = listStoredObjects(workspacesFolder());
  // A run with a damaged log must still be deletable.
  const named = await Promise.all(tasks.map((run) => readHashes(store, run).catch(() => [])));
  const own = stock.reach(named.flat());
  if (own.size === 0) return async () => {};

  return async () => {
    const others = await store.ofProtocols(withFiles);
    // A step also stores files that no record names. They are known by their time, unless a step may be using them now.
    if (!others.some(({ protocol, status }) => sandboxed.includes(protocol) && status === "running")) {
      const spans = tasks.map((run) => ({ from: Date.parse(run.createdAt), to: Date.parse(run.updatedAt) }));
      for (const hash of stock.listMadeDuring(spans)) own.add(hash);
    }
    const used = new Set<string>();
    for (const other of others) for (const hash of await readHashes(store, other)) used.add(hash);
    for (const hash of listStoredObjects(workspacesFolder()).reach(used)) own.delete(hash);
    stock.remove(own);
  };
}
