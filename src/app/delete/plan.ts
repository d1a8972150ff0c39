import type { ScenarioDraft } from "../../core/draft.js";
import { DissensusError } from "../../core/errors.js";
import type { RunRecord, Store } from "../../core/store.js";
import { getStarted } from "../../engine/fork.js";
import { STUDY } from "../../lab/study/record.js";
import { SWEEP } from "../../lab/sweep/trials.js";
import { PROTOCOLS } from "../../protocols/index.js";
import { DRAFT } from "../../scenario/draft/protocol.js";
import { getDescriptor } from "../descriptors.js";
import { findPreparationOffshoots, type Offshoot } from "../prepare/offshoots.js";
import { PREPARATION } from "../prepare/plan.js";

/** What stays after a deletion, and has its own copy of the scenario, the documents or the files. */
export interface Dependent {
  readonly id: string;
  readonly title: string;
  /** A `fork` of a deleted run, a `follow-up` of a task or a brief, a brief's `played meeting`, or the `study` or `sweep` that the run was part of. */
  readonly relation: string;
}

export interface DeletionPlan {
  /** The run that was named, then whatever goes with it. Each comes before its parts. */
  readonly runs: readonly RunRecord[];
  readonly dependents: readonly Dependent[];
  /** The names of the scenarios in the library that were made from its draft, or have its title. They stay. */
  readonly scenarios: readonly string[];
}

/** Nothing depends on these, so they can be deleted apart from the run that they belong to. */
const SIDE_RUNS = ["interview", "explanation", "coaching", "validation"];

async function listWithParts(store: Store, run: RunRecord): Promise<RunRecord[]> {
  const found = [run];
  for (const { id } of found) found.push(...(await store.parts(id)));
  return found;
}

/** A finished study or sweep has its findings in its own record. Any other group still reads them from its runs, so none of those may go. */
async function findParentGroup(store: Store, run: RunRecord): Promise<Dependent[]> {
  if (!run.part || SIDE_RUNS.includes(run.protocol)) return [];
  const { id, title, protocol, status } = await store.run(run.part.of);
  if (status === "finished" && [STUDY, SWEEP].includes(protocol)) return [{ id, title, relation: protocol }];
  const message = `Run ${run.id} is part of the ${protocol} ${id}, which could not be read or resumed without it.`;
  throw new DissensusError("input.part-of-study", message, `Delete all of it: dissensus delete ${id}`);
}

/** Each fork and follow-up, with the id of the run that it began from. */
async function findOffshoots(store: Store, runs: readonly RunRecord[]): Promise<Offshoot[]> {
  const forks = await store.forks();
  const found = [...forks].map(([id, from]) => ({ id, from, relation: "fork" }));
  for (const protocol of new Set(runs.map((run) => run.protocol))) {
    if (protocol === PREPARATION) found.push(...(await findPreparationOffshoots(store)));
    const findFollowed = PROTOCOLS.has(protocol) && (await getDescriptor(protocol)).findFollowed;
    if (!findFollowed) continue;
    for (const { id, part } of await store.ofProtocols([protocol])) {
      const from = part || forks.has(id) ? undefined : findFollowed(getStarted(await store.log(id)).scenario);
      if (from !== undefined) found.push({ id, from, relation: "follow-up" });
    }
  }
  return found;
}

/**
 * A scenario leaves its draft as a file, so no id links the two, and a run's draft is known by its title and situation.
 * One that a remaining run may have come from too is kept, and goes with the last of them.
 */
async function findDrafts(store: Store, runs: readonly RunRecord[]): Promise<RunRecord[]> {
  const [run] = runs;
  if (!run || run.part || run.protocol === DRAFT) return [];
  type Named = { readonly title?: string; readonly situation?: string };
  const squeeze = ({ title, situation }: Named): string => `${title} ${situation}`.replace(/\s+/g, "");
  const drafted = ({ outcome }: RunRecord): Named => (outcome as ScenarioDraft | null)?.scenario ?? {};
  async function identify({ id, protocol }: RunRecord): Promise<string> {
    const { scenario } = getStarted(await store.log(id));
    return squeeze(protocol === STUDY ? (scenario as { scenario: Named }).scenario : (scenario as Named));
  }
  const titled = (await store.ofProtocols([DRAFT])).filter(
    (draft) => !draft.part && run.title.startsWith(drafted(draft).title ?? "\0"),
  );
  if (titled.length === 0) return [];
  const own = await identify(run);
  const drafts = titled.filter((draft) => squeeze(drafted(draft)) === own);
  const title = drafts[0] && drafted(drafts[0]).title;
  for (const other of title === undefined ? [] : await store.runs()) {
    if (other.protocol === DRAFT || !other.title.startsWith(title ?? "") || runs.some(({ id }) => id === other.id))
      continue;
    if ((await identify(other)) === own) return [];
  }
  return drafts;
}

/** Works out what a deletion takes, and what it leaves that came from it. Changes nothing. */
export async function planDeletion(store: Store, id: string, withForks: boolean): Promise<DeletionPlan> {
  const run = await store.run(id);
  const dependents = await findParentGroup(store, run);
  const runs = await listWithParts(store, run);
  const offshoots = await findOffshoots(store, runs);
  const sources = new Set(runs.map((each) => each.id));
  for (const source of sources) {
    for (const { id, relation } of offshoots.filter(({ from }) => from === source)) {
      if (sources.has(id)) continue;
      const offshoot = await store.run(id);
      sources.add(id);
      if (withForks) runs.push(...(await listWithParts(store, offshoot)));
      else dependents.push({ id, title: offshoot.name ?? offshoot.title, relation });
    }
  }
  runs.push(...(await findDrafts(store, runs)));
  const scenarios = (await store.scenarios.all()).filter(
    ({ id, title }) => title === run.title || runs.some((each) => each.id === id),
  );
  return { runs, dependents, scenarios: scenarios.map(({ name, title }) => name ?? title) };
}
