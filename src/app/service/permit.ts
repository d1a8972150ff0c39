import { DissensusError } from "../../core/errors.js";
import type { Logged } from "../../core/event.js";
import type { Settings } from "../../core/settings.js";
import type { RunRecord } from "../../core/store.js";
import { startedOf } from "../../engine/fork.js";
import { settingsOf } from "../../engine/journal.js";
import type { Plan } from "../../lab/study/plan.js";
import { STUDY } from "../../lab/study/record.js";
import { DRAFT } from "../../scenario/draft/protocol.js";
import { TALKING } from "./sent.js";
import type { Service } from "./service.js";

export interface Permitted {
  readonly run: RunRecord;
  readonly log: readonly Logged[];
  readonly settings: Settings;
  /** Present for a study. */
  readonly plan?: Plan;
}

/** The store may hold runs from the command line too. A request can read any, but play on only those that it could start. */
export async function playableRun({ store }: Service, id: string): Promise<Permitted> {
  const run = await store.run(id);
  const log = await store.log(run.id);
  const plan = run.protocol === STUDY ? (startedOf(log).scenario as Plan) : undefined;
  const protocol = plan?.protocol ?? run.protocol;
  if ([...TALKING, DRAFT].includes(protocol)) return { run, log, settings: settingsOf(log), plan };
  const remedy = `Use the command line, as in: dissensus resume ${run.id}`;
  throw new DissensusError("access.protocol", `This server does not play a run of the kind "${protocol}".`, remedy);
}
