import { setTimeout } from "node:timers/promises";
import { DissensusError } from "../../core/errors.js";
import { keepFirst } from "../../core/groups.js";
import { type NoteName, type Removal, type RunRecord, type Store, unlessDeleted } from "../../core/store.js";
import { findAnswerKeys } from "../../engine/answers.js";
import { count, excerpt, quoted } from "../../report/prose.js";
import { listPending, withdrawPending } from "../background/pending.js";
import { recallOut } from "../out-folder.js";
import { listUsersFiles, removeRunFolder } from "../run-folder.js";
import { findClaims } from "../service/idempotency.js";
import { listMoveNotes } from "../service/seats.js";
import { databaseUrl, withStore } from "../store.js";
import { removeArtifacts } from "../team/artifacts.js";
import { connectQueues } from "../team/dispatch.js";
import { type DeletionPlan, type Dependent, planDeletion } from "./plan.js";
import { findOwnSnapshots } from "./snapshots.js";

export interface DeleteOptions {
  /** Also deletes its forks and follow-ups, and theirs. */
  readonly forks?: boolean;
  /** Only says what would go and what would stay. */
  readonly dryRun?: boolean;
}

export interface Deletion {
  readonly id: string;
  /** False after a dry run. */
  readonly deleted: boolean;
  /** The ids of all that goes: the run or study, its runs and side runs, its draft, and any forks that were asked for. */
  readonly runs: readonly string[];
  readonly dependents: readonly Dependent[];
  /** What goes and what stays, in words. */
  readonly summary: readonly string[];
}

const STOP_MILLISECONDS = 30_000;
const POLL_MILLISECONDS = 100;

async function describePlan({ runs, dependents, scenarios }: DeletionPlan): Promise<string[]> {
  const name = ({ id, title, name = title }: Pick<RunRecord, "id" | "title" | "name">): string =>
    `${id}, ${quoted(excerpt(name, 80))},`;
  const named = runs.filter(({ part }, at) => at === 0 || !part);
  const parts = runs.length - named.length;
  const outs = new Set(await Promise.all(named.map(({ id }) => recallOut(id))));
  const kept = (await Promise.all(runs.map(({ id }) => listUsersFiles(id)))).flat();
  return [
    ...dependents.map(
      (each) =>
        `The ${each.relation} ${name(each)} depends on it. It stays, with its own copy of the documents and secrets.`,
    ),
    ...named.map((run) => `The ${run.protocol} ${name(run)} goes, with its calls, documents and stored files.`),
    ...(parts > 0 ? [`So ${parts === 1 ? "does" : "do"} ${count(parts, "run")} made for it.`] : []),
    ...scenarios.map((name) => `The scenario ${quoted(name)} stays in the library, with its documents and secrets.`),
    ...[...outs].flatMap((out) => (out === undefined ? [] : `What was written to ${out} is yours, and stays.`)),
    ...kept.map((path) => `${path} is not as Dissensus wrote it, so it is yours, and stays.`),
  ];
}

function createBusyError(id: string): DissensusError {
  const remedy = "Stop it where it was started, or wait for it to stop, and delete it then.";
  return new DissensusError("run.busy", `Run ${id} is being played, so nothing was deleted.`, remedy);
}

/** Pauses what a server or a worker is playing. A run in somebody's terminal cannot be stopped from here. */
async function stopPlaying(store: Store, runs: readonly RunRecord[]): Promise<void> {
  const due = new Set(await listPending(store));
  const served = new Set<string>();
  for (const { id, part, status } of runs) {
    if (due.has(id) || (part && served.has(part.of))) served.add(id);
    else if (status === "running") throw createBusyError(id);
  }
  for (const id of served) if (due.has(id)) await withdrawPending(store, id);
  const deadline = Date.now() + STOP_MILLISECONDS;
  for (const id of served) {
    while ((await store.run(id)).status === "running") {
      if (Date.now() > deadline) throw createBusyError(id);
      await setTimeout(POLL_MILLISECONDS);
    }
  }
}

/** What is stored under other names than the runs' ids. */
async function findTraces(store: Store, runs: readonly RunRecord[]): Promise<Removal> {
  const ids = runs.map(({ id }) => id);
  const [answers, notes] = [new Set<string>(), await findClaims(store, ids)];
  for (const id of ids) {
    // A run with a damaged log must still be deletable.
    const [log, calls] = [await store.log(id).catch(() => []), await store.calls(id).catch(() => [])];
    for (const key of findAnswerKeys(log, calls)) answers.add(key);
    notes.push(...listMoveNotes(id, log));
  }
  return { runs: ids, answers: [...answers], notes };
}

async function removeTickets(ids: readonly string[]): Promise<void> {
  const url = databaseUrl();
  if (url === undefined) return;
  const queues = await connectQueues(url);
  await queues.remove(ids).finally(queues.close);
}

async function removeFiles(store: Store, ids: readonly string[]): Promise<void> {
  await removeArtifacts(store, ids);
  for (const id of ids) await removeRunFolder(id);
}

async function erase(store: Store, runs: readonly RunRecord[], notes: readonly NoteName[] = []): Promise<void> {
  const traces = await findTraces(store, runs);
  const removeSnapshots = await findOwnSnapshots(store, runs);
  // Files go first: if that fails, the run is still there to be deleted again, and `report` writes them back.
  await removeFiles(store, traces.runs);
  await store.remove({ ...traces, notes: [...traces.notes, ...notes] });
  // A run that had only just stopped may have written its files meanwhile.
  const rest = [() => removeFiles(store, traces.runs), removeSnapshots, () => removeTickets(traces.runs), store.scrub];
  const causes: Error[] = [];
  for (const step of rest) await step().catch((cause: Error) => causes.push(cause));
  const [cause] = causes;
  if (!cause) return;
  const message = `The run is deleted, but traces of it may remain: ${cause.message}`;
  const remedy = "Mend that. The next deletion of any run writes the database afresh.";
  throw new DissensusError("store.traces", message, remedy, { cause });
}

/** Removes a run or a study for good, with all that was stored for it. What depends on it still opens. */
export function deleteRun(id: string, { forks = false, dryRun = false }: DeleteOptions = {}): Promise<Deletion> {
  return withStore(async (store) => {
    if (!dryRun) await stopPlaying(store, (await planDeletion(store, id, forks)).runs);
    // A study may have begun more runs before it stopped.
    const plan = await planDeletion(store, id, forks);
    const [runs, summary] = [plan.runs.map((run) => run.id), await describePlan(plan)];
    if (!dryRun) await erase(store, plan.runs);
    return { id: runs[0] as string, deleted: !dryRun, runs, dependents: plan.dependents, summary };
  });
}

/** Removes several runs with their forks, and some notes, all or none. Gives the ids of the runs that went. */
export async function deleteRunsAndNotes(
  store: Store,
  ids: readonly string[],
  notes: readonly NoteName[],
): Promise<string[]> {
  async function listRuns(): Promise<RunRecord[]> {
    const runs: RunRecord[] = [];
    for (const id of ids) runs.push(...((await planDeletion(store, id, true).catch(unlessDeleted))?.runs ?? []));
    return keepFirst(runs, ({ id }) => id);
  }
  await stopPlaying(store, await listRuns());
  const runs = await listRuns();
  await erase(store, runs, notes);
  return runs.map(({ id }) => id);
}
