import type { Logged } from "../core/event.js";
import type { Call } from "../core/store.js";
import { type Run, toRun } from "./result.js";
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
