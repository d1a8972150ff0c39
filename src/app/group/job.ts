import type { RunRecord, Store } from "../../core/store.js";
import type { Watcher } from "../../core/watcher.js";
import type { PlayOptions } from "../options.js";
import type { RunResult } from "../result.js";

/** How to go on with, and report, stored work that is made of runs, such as a study. */
export interface RunGroupJob<Result = RunResult> {
  readonly files: readonly string[];
  /** `options.out` has been prepared. */
  resume(store: Store, run: RunRecord, options: PlayOptions, watcher?: Watcher): Promise<Result>;
  report(store: Store, run: RunRecord, folder: string): Promise<Result>;
}
