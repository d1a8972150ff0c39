import { isDeepStrictEqual } from "node:util";
import type { Store } from "../../core/store.js";
import { getStarted } from "../../engine/fork.js";
import { getSettings } from "../../engine/journal.js";
import { readPlan } from "../group.js";
import { PREPARATION, type PreparationPlan } from "./plan.js";
import { findPrepared } from "./play.js";

/** A run that has its own copy of the material of the run `from`. */
export interface Offshoot {
  readonly id: string;
  readonly from: string;
  readonly relation: string;
}

/** No id links a played meeting to its brief, so it is known by a person in the very cast that the preparation made. */
async function findPlayedMeetings(store: Store, from: string, plan: PreparationPlan): Promise<Offshoot[]> {
  const cast = (await findPrepared(store, from))?.cast;
  if (!cast || isDeepStrictEqual(cast.scenario, plan.cast?.scenario)) return [];
  const played: Offshoot[] = [];
  for (const run of await store.ofProtocols([cast.protocol])) {
    if (run.part || run.title !== (cast.scenario as { title?: string }).title) continue;
    const log = await store.log(run.id).catch(() => []);
    const hasPerson = log.length > 0 && getSettings(log).people !== undefined;
    if (hasPerson && isDeepStrictEqual(getStarted(log).scenario, cast.scenario))
      played.push({ id: run.id, from, relation: "played meeting" });
  }
  return played;
}

/** Every step that was taken from a brief. A preparation with a damaged log is left out, so that it can be deleted. */
export async function findPreparationOffshoots(store: Store): Promise<Offshoot[]> {
  const found: Offshoot[] = [];
  for (const { id } of await store.ofProtocols([PREPARATION])) {
    const plan = await readPlan<PreparationPlan>(store, id).catch(() => undefined);
    if (plan?.from !== undefined) found.push({ id, from: plan.from, relation: "follow-up" });
    if (plan) found.push(...(await findPlayedMeetings(store, id, plan).catch(() => [])));
  }
  return found;
}
