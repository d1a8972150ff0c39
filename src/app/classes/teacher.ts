import { MISTAKES, type MistakeKind, type SeatOutcome } from "../../core/coaching.js";
import { sum } from "../../core/groups.js";
import { type Store, unlessDeleted } from "../../core/store.js";
import { addUsage, NO_USAGE, type Usage } from "../../core/usage.js";
import { count, percent } from "../../report/prose.js";
import { deleteRunsAndNotes } from "../delete/delete.js";
import { findClaims } from "../service/idempotency.js";
import { releaseDebriefs } from "../service/seats.js";
import { type Attempt, type AttemptResult, readAttempts } from "./attempts.js";
import {
  type ClassRecord,
  getClass,
  listAttemptRuns,
  listClassNotes,
  listClassRecords,
  removeCase,
  saveClass,
} from "./records.js";

export type ListedClass = Pick<ClassRecord, "id" | "title" | "actor" | "createdAt"> & { readonly size: number };

export interface StudentProgress {
  readonly name: string;
  readonly token: string;
  readonly attempts: readonly Attempt[];
  /** Of the first attempt that they finished. Only that one was played before they saw the other side's card. */
  readonly first: AttemptResult | null;
  /** Of the last, if they finished more than one. */
  readonly latest: AttemptResult | null;
}

export interface CommonMistake {
  readonly kind: MistakeKind;
  readonly title: string;
  /** Who made it in their first finished attempt. */
  readonly first: readonly string[];
  /** Who made it in their last, of those who finished more than one. */
  readonly latest: readonly string[];
}

export interface ClassReport extends Omit<ClassRecord, "students"> {
  readonly summary: string;
  readonly students: readonly StudentProgress[];
  /** The commonest first. */
  readonly mistakes: readonly CommonMistake[];
  /** The best possible deals. Empty until somebody has finished. */
  readonly frontier: SeatOutcome["frontier"];
  /** Of the attempts, with their hints and their coach. */
  readonly usage: Usage;
}

export async function listClasses(store: Store): Promise<ListedClass[]> {
  const records = await listClassRecords(store);
  return records.map(({ id, title, actor, createdAt, students }) => ({
    id,
    title,
    actor,
    createdAt,
    size: students.length,
  }));
}

async function listClassRuns(store: Store, { id, students }: ClassRecord): Promise<string[]> {
  return (await Promise.all(students.map((_, student) => listAttemptRuns(store, { class: id, student })))).flat();
}

function countMistakes(students: readonly StudentProgress[]): CommonMistake[] {
  const counted = (Object.keys(MISTAKES) as MistakeKind[]).map((kind) => {
    const listMakers = (when: "first" | "latest"): string[] =>
      students.filter((student) => student[when]?.mistakes.includes(kind)).map(({ name }) => name);
    return { kind, title: MISTAKES[kind], first: listMakers("first"), latest: listMakers("latest") };
  });
  return counted
    .filter(({ first, latest }) => first.length + latest.length > 0)
    .sort((a, b) => b.first.length - a.first.length || b.latest.length - a.latest.length);
}

function summarise(students: readonly StudentProgress[]): string {
  const outcomes = students.flatMap(({ first }) => first?.outcome ?? []);
  const finished = `${outcomes.length} of ${count(students.length, "student")} finished`;
  if (outcomes.length === 0) return `${finished}.`;
  const deals = outcomes.filter(({ deal }) => deal !== null).length;
  const shares = outcomes.flatMap(({ share }) => share ?? []);
  const won =
    shares.length > 0 ? ` On average they won ${percent(sum(shares) / shares.length)} of what was possible.` : "";
  return `${finished}, and ${deals} made a deal at the first attempt.${won}`;
}

async function sumUsage(store: Store, attempts: readonly Attempt[]): Promise<Usage> {
  const read = attempts.map(({ run }) => Promise.all([store.run(run), store.parts(run)]).catch(unlessDeleted));
  const runs = (await Promise.all(read)).flatMap((found) => found?.flat() ?? []);
  return runs.map(({ usage }) => usage).reduce(addUsage, NO_USAGE);
}

/** All that the teacher sees. It calls no model. */
export async function readClassReport(store: Store, id: string): Promise<ClassReport> {
  const record = await getClass(store, id);
  const students: StudentProgress[] = [];
  for (const [student, { name, token }] of record.students.entries()) {
    const attempts = await readAttempts(store, await listAttemptRuns(store, { class: id, student }), record.actor);
    const [first = null, ...later] = attempts.flatMap(({ result }) => result ?? []);
    students.push({ name, token, attempts, first, latest: later.at(-1) ?? null });
  }
  const attempts = students.flatMap((student) => student.attempts);
  return {
    ...record,
    summary: summarise(students),
    students,
    mistakes: countMistakes(students),
    frontier: students.find(({ first }) => first)?.first?.outcome.frontier ?? [],
    usage: await sumUsage(store, attempts),
  };
}

/** For the attempts so far, and for all that follow. */
export async function releaseClassDebriefs(store: Store, id: string): Promise<void> {
  const record = await getClass(store, id);
  await saveClass(store, { ...record, debriefsHeld: false });
  for (const run of await listClassRuns(store, record)) await releaseDebriefs(store, run);
}

/** Removes a class for good, with its names, its links and every attempt. Gives the ids of the runs that went. */
export async function deleteClass(store: Store, id: string): Promise<readonly string[]> {
  const record = await getClass(store, id);
  // Without its case, no attempt can begin while the others are being stopped.
  await removeCase(store, id);
  const notes = [...(await listClassNotes(store, id)), ...(await findClaims(store, [id]))];
  return deleteRunsAndNotes(store, await listClassRuns(store, record), notes);
}
