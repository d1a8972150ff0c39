import { DissensusError } from "../../core/errors.js";
import type { Lens } from "../../core/lens.js";
import type { RunRecord, Store } from "../../core/store.js";
import type { ExportSource, Membership } from "../../lab/export/source.js";
import { STUDY } from "../../lab/study/record.js";
import { getPartName, getPlan, loadStudy } from "../../lab/study/state.js";
import { getRunDescriptor } from "../jobs.js";

export type ChosenRun = Pick<ExportSource, "run" | "membership">;

/** The runs of a study's arms that have begun, by arm and then by seed. */
async function listMembers(store: Store, study: string): Promise<ChosenRun[]> {
  const state = await loadStudy(store, study);
  const plan = getPlan(state);
  const parts = new Map((await store.parts(study)).map((run) => [run.part?.name, run]));
  return plan.arms.flatMap((arm) => {
    const verdict = state.verdicts.get(arm.id)?.name ?? null;
    const membership: Membership = { study, arm: arm.id, control: arm.kind === "control", verdict };
    const runs = Array.from({ length: arm.planned }, (_, at) => parts.get(getPartName(arm, plan.seed + at)));
    return runs.flatMap((run) => (run ? [{ run, membership }] : []));
  });
}

/** Each run once, however many of the ids lead to it. A run named by itself keeps its place in its study. */
export async function chooseRuns(store: Store, ids: readonly string[]): Promise<ChosenRun[]> {
  const studies = new Map<string, ChosenRun[]>();
  async function members(study: string): Promise<ChosenRun[]> {
    const found = studies.get(study) ?? (await listMembers(store, study));
    studies.set(study, found);
    return found;
  }
  async function named(run: RunRecord): Promise<ChosenRun[]> {
    if (run.protocol === STUDY) return members(run.id);
    const whole = run.part && (await store.run(run.part.of));
    const siblings = whole?.protocol === STUDY ? await members(whole.id) : [];
    return [siblings.find((each) => each.run.id === run.id) ?? { run, membership: null }];
  }

  const chosen = new Map<string, ChosenRun>();
  for (const id of ids) {
    for (const each of await named(await store.run(id))) chosen.set(each.run.id, each);
  }
  return [...chosen.values()];
}

/** A run that has no descriptor, such as a study's derivation, still has calls worth exporting. */
export async function getLens(protocol: string): Promise<Lens | undefined> {
  try {
    return (await getRunDescriptor(protocol)).lens;
  } catch (error) {
    if (error instanceof DissensusError && error.code === "input.protocol") return undefined;
    throw error;
  }
}

export async function getSource(store: Store, chosen: ChosenRun): Promise<ExportSource> {
  const { id, protocol } = chosen.run;
  const [log, calls, lens] = await Promise.all([store.log(id), store.calls(id), getLens(protocol)]);
  const privateDocuments = (log[0] && "scenario" in log[0] && lens?.privateDocuments?.(log[0].scenario)) || [];
  return { ...chosen, log, calls, observation: lens?.observe(log) ?? null, privateDocuments };
}
