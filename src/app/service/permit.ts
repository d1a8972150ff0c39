import { isDeepStrictEqual } from "node:util";
import { DissensusError } from "../../core/errors.js";
import type { Logged } from "../../core/event.js";
import type { Settings } from "../../core/settings.js";
import type { RunRecord } from "../../core/store.js";
import { getStarted } from "../../engine/fork.js";
import { getSettings } from "../../engine/journal.js";
import type { StudyPlan } from "../../lab/study/plan.js";
import { STUDY } from "../../lab/study/record.js";
import type { Task } from "../../protocols/swarm/scenario/schema.js";
import { DRAFT } from "../../scenario/draft/protocol.js";
import type { Service } from "./service.js";
import { TALKING } from "./uploads.js";

export interface Permitted {
  readonly run: RunRecord;
  readonly log: readonly Logged[];
  readonly settings: Settings;
  /** Present for a study. */
  readonly plan?: StudyPlan;
}

/** A task that was never given a folder, the network, a variable or leave to run outside the sandbox. */
function isConfined(log: readonly Logged[]): boolean {
  const grants = [getStarted(log).scenario as Task, ...log.flatMap((event) => ("access" in event ? [event] : []))];
  return grants.every(({ access }) => isDeepStrictEqual(access, {}));
}

/** The store may hold runs from the command line too. A request can read any, but play on only those that it could start. */
export async function playableRun({ store, offer }: Service, id: string): Promise<Permitted> {
  const run = await store.run(id);
  const log = await store.log(run.id);
  const plan = run.protocol === STUDY ? (getStarted(log).scenario as StudyPlan) : undefined;
  const protocol = plan?.protocol ?? run.protocol;
  const solving = offer.solve && run.protocol === "swarm" && isConfined(log);
  if (solving || [...TALKING, DRAFT].includes(protocol)) return { run, log, settings: getSettings(log), plan };
  const remedy = `Use the command line, as in: dissensus resume ${run.id}`;
  throw new DissensusError("access.protocol", `This server does not play this run, of the kind "${protocol}".`, remedy);
}
