import type { SeatDebrief } from "../core/board.js";
import type { Descriptor } from "../core/descriptor.js";
import { type Event, isModelRefused, listScenarios } from "../core/event.js";
import type { RunRecord, Store } from "../core/store.js";
import { getSettings } from "../engine/journal.js";
import { count, list } from "../report/prose.js";
import { readCoachRecords } from "./coach/records.js";
import { findLineage, type Lineage } from "./inquiries/lineage.js";
import { writeDeliverables } from "./out-folder.js";
import { isBaseline } from "./settings.js";

/** What users are shown of a stored run. */
export type Run<Outcome = unknown> = Omit<RunRecord<Outcome>, "budget" | "updatedAt" | "name">;

export interface RunResult<Outcome = unknown> extends Run<Outcome> {
  /** No model took part: the run was played from the authored numbers, with template speech. */
  readonly baseline: boolean;
  /** The outcome in words, for people. */
  readonly summary: readonly string[];
  /** The full paths of the deliverables that were written. */
  readonly files: readonly string[];
  /** Present when a model was found unfit for its part, its profile is out of date, requests were refused, or part of a document was not read. */
  readonly warnings?: readonly string[];
  /** Present when the run is a fork, and its parent is still stored. */
  readonly fork?: Lineage;
  /** Present when people played it to the end. They show what the others hid. */
  readonly debriefs?: readonly SeatDebrief[];
}

export function toRun(record: RunRecord): Run {
  const { id, protocol, title, name, status, outcome, pause, failure, usage, createdAt } = record;
  return {
    id,
    protocol,
    title: name ?? title,
    status,
    outcome,
    // A protocol that words a remedy does not know the id of its run.
    ...(pause && { pause: { ...pause, remedy: pause.remedy.replace("RUN_ID", id) } }),
    ...(failure && { failure }),
    usage,
    createdAt,
  };
}

function describeRefusals(log: readonly Event[]): string[] {
  const refusals = log.filter(isModelRefused);
  return [...new Set(refusals.map(({ by }) => by))].map((by) => {
    const own = refusals.filter((refusal) => refusal.by === by);
    const actors = list([...new Set(own.map(({ actor }) => actor))], 6);
    return `${count(own.length, "request")} of ${actors} ${own.length === 1 ? "was" : "were"} refused by ${by}, and left without an answer.`;
  });
}

/** Given a folder, writes the run's deliverables there. */
export async function buildResult(
  store: Store,
  descriptor: Descriptor,
  run: RunRecord,
  folder?: string,
): Promise<RunResult> {
  const log = await store.log(run.id);
  const forked = await findLineage(store, descriptor, log);
  const refusals = describeRefusals(log);
  // A person in a seat must not learn what is in the other actors' own documents.
  const sharing = getSettings(log).people?.length ? "shareable" : "private";
  const unread = [...new Set(listScenarios(log).flatMap((scenario) => descriptor.unread?.(scenario, sharing) ?? []))];
  const warnings = [...(getSettings(log).warnings ?? []), ...unread, ...refusals];
  const result = {
    ...toRun(run),
    ...(warnings.length > 0 && { warnings }),
    ...(forked?.lineage && { fork: forked.lineage }),
    baseline: log.every((event) => !("settings" in event) || isBaseline(getSettings([event]))),
  };
  if (folder === undefined) return { ...result, summary: [], files: [] };
  const coached = await readCoachRecords(store, descriptor, run, log);
  const stored = { run, log, calls: await store.calls(run.id), coached };
  const debriefs = [...coached.keys()].flatMap((actor) => descriptor.debrief?.(stored, actor) ?? []);
  const files = await writeDeliverables(run.id, folder, descriptor.deliverables(stored));
  const summary = descriptor.summary(stored);
  const untold = unread.filter((sentence) => !summary.some((line) => line.includes(sentence)));
  return {
    ...result,
    summary: [...summary, ...untold, ...refusals, ...(forked ? ["", ...forked.lines] : [])],
    files,
    ...(debriefs.length > 0 && { debriefs }),
  };
}
