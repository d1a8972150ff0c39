import { DissensusError } from "../../core/errors.js";
import type { Logged } from "../../core/event.js";
import type { Settings } from "../../core/settings.js";
import type { RunRecord } from "../../core/store.js";
import { getStarted } from "../../engine/fork.js";
import { getSettings } from "../../engine/journal.js";
import { STUDY } from "../../lab/study/record.js";
import type { StudyPlan } from "../../lab/study/state.js";
import { DRAFT } from "../../scenario/draft/protocol.js";
import { PREPARATION } from "../prepare/plan.js";
import type { Service } from "./service.js";
import { findProtocol, onlyTalks } from "./traits.js";

export interface PlayableRun {
  readonly run: RunRecord;
  readonly log: readonly Logged[];
  readonly settings: Settings;
  /** Present for a study. */
  readonly plan?: StudyPlan;
}

/** The store may hold runs from the command line too. A request can read any, but play on only those that it could start. */
export async function requirePlayable({ store, offer }: Service, id: string): Promise<PlayableRun> {
  const run = await store.run(id);
  const log = await store.log(run.id);
  const plan = run.protocol === STUDY ? (getStarted(log).scenario as StudyPlan) : undefined;
  const protocol = plan?.protocol ?? run.protocol;
  const descriptor = await findProtocol(protocol);
  const maySolve = offer.solve && !plan && descriptor?.commands?.isConfined(log);
  if (maySolve || [DRAFT, PREPARATION].includes(protocol) || (descriptor && onlyTalks(descriptor))) {
    return { run, log, settings: getSettings(log), plan };
  }
  const remedy = `Use the command line, as in: dissensus resume ${run.id}`;
  throw new DissensusError("access.protocol", `This server does not play this run, of the kind "${protocol}".`, remedy);
}
