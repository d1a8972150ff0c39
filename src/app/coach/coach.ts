import { DissensusError } from "../../core/errors.js";
import type { Watcher } from "../../core/watcher.js";
import { runFolder } from "../folders.js";
import { getSubject } from "../inquiries/inquiry.js";
import { checkNumbers } from "../options.js";
import { prepareResumedOut } from "../out-folder.js";
import { buildResult, type RunResult } from "../result.js";
import { withStore } from "../store.js";
import { listCoached } from "./records.js";

import { type CoachOptions, coachPeople } from "./session.js";

/** Coaches the people of a finished run, and writes their debriefs again. What was done before is not repeated. */
export function coach(id: string, options: CoachOptions = {}, watcher?: Watcher): Promise<RunResult> {
  checkNumbers(options);
  return withStore(async (store) => {
    const { run, entry, history } = await getSubject(store, id);
    if (listCoached(entry, history.log).length === 0) {
      const remedy = "Take an actor's seat in a conference, as in: dissensus run salary --play Imke";
      throw new DissensusError("input.coach", `Nobody played a seat in run ${run.id} that has a coach.`, remedy);
    }
    if (run.status !== "finished") {
      const message = `Run ${run.id} has not finished, and the coach would show what the others hide.`;
      throw new DissensusError("input.coach", message, `Finish it first: dissensus resume ${run.id}`);
    }
    const out = await prepareResumedOut(run.id, options.out, entry.files);
    const account = await coachPeople(store, entry, run, options, watcher);
    const result = await buildResult(store, entry, run, out ?? runFolder(run.id));
    return { ...result, summary: [...result.summary, ...account] };
  });
}
