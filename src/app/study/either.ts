import { DissensusError } from "../../core/errors.js";
import type { RunRecord, Store } from "../../core/store.js";
import type { Watcher } from "../../core/watcher.js";
import { runFolder } from "../folders.js";
import { checkNumbers, type PlayOptions } from "../options.js";
import { prepareOut, prepareResumedOut } from "../output.js";
import { resume as resumeRun } from "../play.js";
import { report as reportRun } from "../records.js";
import type { RunResult } from "../result.js";
import { withStore } from "../store.js";
import { usage } from "./options.js";
import type { StudyResult } from "./result.js";

type AnyResult = RunResult | StudyResult;

/** How to go on with, and report, stored work that is made of runs. */
export interface RunGroupJob {
  readonly files: readonly string[];
  /** `options.out` has been prepared. */
  resume(store: Store, run: RunRecord, options: PlayOptions, watcher?: Watcher): Promise<AnyResult>;
  report(store: Store, run: RunRecord, folder: string): Promise<AnyResult>;
}

const WHOLES = new Map<string, () => Promise<RunGroupJob>>([
  ["study", async () => (await import("./study.js")).studyEntry],
  ["qualification", async () => (await import("../qualify/qualify.js")).qualificationEntry],
  ["sweep", async () => (await import("../sweep/sweep.js")).sweepEntry],
  ["work-qualification", async () => (await import("../work/qualify.js")).workEntry],
]);

function findRunGroupJob({ protocol, part }: RunRecord): Promise<RunGroupJob> | undefined {
  return part ? undefined : WHOLES.get(protocol)?.();
}

async function reportWhole(store: Store, run: RunRecord, entry: RunGroupJob, out?: string): Promise<AnyResult> {
  return entry.report(store, run, out === undefined ? runFolder(run.id) : await prepareOut(out, entry.files));
}

/** Goes on with whatever has the id. If it has finished, it only has its deliverables written again. */
export async function resume(id: string, options: PlayOptions, watcher?: Watcher): Promise<AnyResult> {
  checkNumbers(options);
  const resumed = await withStore(async (store) => {
    const run = await store.run(id);
    const entry = await findRunGroupJob(run);
    if (entry) {
      if (options.escalation)
        throw usage(`A ${run.protocol} keeps the policy that it began with.`, "Resume it without --escalation.");
      const out = await prepareResumedOut(run.id, options.out, entry.files);
      if (run.status === "finished") return entry.report(store, run, out ?? runFolder(run.id));
      return entry.resume(store, run, { ...options, out }, watcher);
    }
    const whole = run.part && run.status !== "finished" ? await store.run(run.part.of) : undefined;
    if (!whole || !WHOLES.has(whole.protocol) || whole.status === "finished") return undefined;
    const message = `Run ${run.id} is part of a ${whole.protocol}, whose budget it shares.`;
    const remedy = `Resume the ${whole.protocol}: dissensus resume ${whole.id}`;
    throw new DissensusError("input.part-of-study", message, remedy);
  });
  return resumed ?? resumeRun(id, options, watcher);
}

/** Writes the deliverables of whatever has the id from what is stored, whether or not it has finished. */
export async function report(id: string, { out }: { readonly out?: string }): Promise<AnyResult> {
  const reported = await withStore(async (store) => {
    const run = await store.run(id);
    const entry = await findRunGroupJob(run);
    return entry && reportWhole(store, run, entry, out);
  });
  return reported ?? reportRun(id, { out });
}
