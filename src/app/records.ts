import type { Logged } from "../core/event.js";
import type { Call } from "../core/store.js";
import { runFolder } from "./folders.js";
import { prepareOut } from "./output.js";
import { getEntry } from "./registry.js";
import { buildResult, type Run, type RunResult, toRun } from "./result.js";
import { withStore } from "./store.js";

/** Newest first. */
export function listRuns(): Promise<Run[]> {
  return withStore(async (store) => (await store.runs()).map(toRun));
}

export function readLog(id: string): Promise<Logged[]> {
  return withStore((store) => store.log(id));
}

export function readCalls(id: string): Promise<Call[]> {
  return withStore((store) => store.calls(id));
}

/** Writes a run's deliverables from what is stored, whether or not it has finished. */
export function report(id: string, { out }: { readonly out?: string }): Promise<RunResult> {
  return withStore(async (store) => {
    const run = await store.run(id);
    const entry = await getEntry(run.protocol);
    return buildResult(store, entry, run, out === undefined ? runFolder(run.id) : await prepareOut(out, entry.files));
  });
}
