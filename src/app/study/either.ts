import { DissensusError } from "../../core/errors.js";
import { STUDY } from "../../lab/study/record.js";
import { runFolder } from "../folders.js";
import { checkNumbers, type PlayOptions } from "../options.js";
import { prepareOut } from "../output.js";
import { resume as resumeRun } from "../play.js";
import { report as reportRun, withStore } from "../records.js";
import type { RunResult } from "../result.js";
import type { Watcher } from "../watcher.js";
import type { StudyResult } from "./result.js";

/** Goes on with a run or a study, whichever has the id. */
export async function resume(id: string, options: PlayOptions, watcher?: Watcher): Promise<RunResult | StudyResult> {
  checkNumbers(options);
  const resumed = await withStore(async (store) => {
    const run = await store.run(id);
    if (run.protocol === STUDY) return (await import("./study.js")).resumeStudy(store, run, options, watcher);
    const whole = run.part && run.status !== "finished" ? await store.run(run.part.of) : undefined;
    if (whole?.protocol !== STUDY || whole.status === "finished") return undefined;
    const message = `Run ${run.id} is part of a study, whose budget it shares.`;
    throw new DissensusError("input.part-of-study", message, `Resume the study: dissensus resume ${whole.id}`);
  });
  return resumed ?? resumeRun(id, options, watcher);
}

/** Writes the deliverables of a run or a study from what is stored, whether or not it has finished. */
export async function report(id: string, { out }: { readonly out?: string }): Promise<RunResult | StudyResult> {
  const reported = await withStore(async (store) => {
    const run = await store.run(id);
    if (run.protocol !== STUDY) return undefined;
    const [{ STUDY_FILES }, { studyResult }] = await Promise.all([
      import("../../report/study/deliverables.js"),
      import("./result.js"),
    ]);
    return studyResult(store, run, out === undefined ? runFolder(run.id) : await prepareOut(out, STUDY_FILES));
  });
  return reported ?? reportRun(id, { out });
}
