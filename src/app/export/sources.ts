import { DissensusError } from "../../core/errors.js";
import type { Lens } from "../../core/lens.js";
import type { RunRecord, Store } from "../../core/store.js";
import type { Membership, Source } from "../../lab/export/source.js";
import { partName } from "../../lab/study/plan.js";
import { STUDY } from "../../lab/study/record.js";
import { loadStudy, planOf } from "../../lab/study/state.js";
import { entryOf } from "../registry.js";

export type Chosen = Pick<Source, "run" | "membership">;

/** The runs of a study's arms that have begun, by arm and then by seed. */
async function membersOf(store: Store, study: string): Promise<Chosen[]> {
  const state = await loadStudy(store, study);
  const plan = planOf(state);
  const parts = new Map((await store.parts(study)).map((run) => [run.part?.name, run]));
  return plan.arms.flatMap((arm) => {
    const verdict = state.verdicts.get(arm.id)?.name ?? null;
    const membership: Membership = { study, arm: arm.id, control: arm.kind === "control", verdict };
    const runs = Array.from({ length: arm.planned }, (_, at) => parts.get(partName(arm, plan.seed + at)));
    return runs.flatMap((run) => (run ? [{ run, membership }] : []));
  });
}

/** Each run once, however many of the ids lead to it. A run named by itself keeps its place in its study. */
export async function choose(store: Store, ids: readonly string[]): Promise<Chosen[]> {
  const studies = new Map<string, Chosen[]>();
  async function members(study: string): Promise<Chosen[]> {
    const found = studies.get(study) ?? (await membersOf(store, study));
    studies.set(study, found);
    return found;
  }
  async function named(run: RunRecord): Promise<Chosen[]> {
    if (run.protocol === STUDY) return members(run.id);
    const whole = run.part && (await store.run(run.part.of));
    const siblings = whole?.protocol === STUDY ? await members(whole.id) : [];
    return [siblings.find((each) => each.run.id === run.id) ?? { run, membership: null }];
  }

  const chosen = new Map<string, Chosen>();
  for (const id of ids) {
    for (const each of await named(await store.run(id))) chosen.set(each.run.id, each);
  }
  return [...chosen.values()];
}

/** A run that has no entry, such as a study's derivation, still has calls worth exporting. */
async function lensOf(protocol: string): Promise<Lens | undefined> {
  try {
    return (await entryOf(protocol)).lens;
  } catch (error) {
    if (error instanceof DissensusError && error.code === "input.protocol") return undefined;
    throw error;
  }
}

export async function sourceOf(store: Store, chosen: Chosen): Promise<Source> {
  const { id, protocol } = chosen.run;
  const [log, calls, lens] = await Promise.all([store.log(id), store.calls(id), lensOf(protocol)]);
  return { ...chosen, log, calls, observation: lens?.observe(log) ?? null };
}
