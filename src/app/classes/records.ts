import { randomBytes } from "node:crypto";
import type { Playable } from "../../core/descriptor.js";
import { DissensusError } from "../../core/errors.js";
import type { Difficulty } from "../../core/settings.js";
import type { NoteName, Store } from "../../core/store.js";
import type { Budget } from "../../core/usage.js";
import { quoted } from "../../scenario/file/problem.js";
import { isSameToken } from "../service/seats.js";

/** One case, given to several people who each play it alone. */
export interface ClassRecord {
  readonly id: string;
  readonly title: string;
  readonly situation: string;
  /** The seat that every student takes. */
  readonly actor: string;
  readonly createdAt: string;
  readonly students: readonly { readonly name: string; readonly token: string }[];
  /** How many attempts a student has, whether from the start or from a turn. */
  readonly attempts: number;
  /** For each attempt. */
  readonly budget: Budget;
  /** Without one, the server's default plays. */
  readonly model?: string;
  readonly seed: number;
  /** Without one, each student chooses. */
  readonly difficulty?: Difficulty;
  readonly debriefsHeld: boolean;
}

/** `student` counts from 0, in the order of the class's list. */
export interface StudentPlace {
  readonly class: string;
  readonly student: number;
}

/** The case is stored apart, because it may hold documents and the class is read at every request. */
const [CLASS, CASE, ATTEMPT, PLAYED_BY] = ["class", "class-case", "class-attempt", "played-by"];

const SECRET_BYTES = 24;

export function createStudentToken(place: StudentPlace): string {
  return `student.${place.class}.${place.student}.${randomBytes(SECRET_BYTES).toString("base64url")}`;
}

async function findNote<Body>({ notes }: Store, kind: string, name: string): Promise<Body | undefined> {
  // PostgreSQL would fail on some characters, and none of these names has them.
  const body = /^[\w.]+$/.test(name) ? await notes.get(kind, name) : undefined;
  return body === undefined ? undefined : JSON.parse(body);
}

export async function getClass(store: Store, id: string): Promise<ClassRecord> {
  const record = await findNote<ClassRecord>(store, CLASS, id);
  if (record) return record;
  throw new DissensusError("input.class-unknown", `There is no class ${quoted(id)}.`, "See the list of classes.");
}

/** Newest first. */
export async function listClassRecords({ notes }: Store): Promise<ClassRecord[]> {
  const records = (await notes.all(CLASS)).map(({ body }): ClassRecord => JSON.parse(body));
  return records.sort((a, b) => b.createdAt.localeCompare(a.createdAt));
}

export function saveClass({ notes }: Store, record: ClassRecord): Promise<void> {
  return notes.put(CLASS, record.id, JSON.stringify(record));
}

export function saveCase({ notes }: Store, id: string, { protocol, title, scenario, seats }: Playable): Promise<void> {
  return notes.put(CASE, id, JSON.stringify({ protocol, title, scenario, seats }));
}

/** Undefined once the class is being deleted. */
export function findCase(store: Store, id: string): Promise<Playable | undefined> {
  return findNote(store, CASE, id);
}

export function removeCase({ notes }: Store, id: string): Promise<void> {
  return notes.remove(CASE, id);
}

export async function findStudent(store: Store, token: string): Promise<StudentPlace | undefined> {
  const [, id, number] = /^student\.(\w+)\.(\d+)\./.exec(token) ?? [];
  if (id === undefined) return undefined;
  const known = (await findNote<ClassRecord>(store, CLASS, id))?.students[Number(number)];
  return known && isSameToken(token, known.token) ? { class: id, student: Number(number) } : undefined;
}

function nameAttempt(place: StudentPlace, index: number): string {
  return `${place.class}.${place.student}.${index}`;
}

/** The ids of a student's runs, oldest first. One that the teacher has deleted still counts as an attempt. */
export async function listAttemptRuns({ notes }: Store, place: StudentPlace): Promise<string[]> {
  const runs: string[] = [];
  for (;;) {
    const run = await notes.get(ATTEMPT, nameAttempt(place, runs.length));
    if (run === undefined) return runs;
    runs.push(run);
  }
}

/** False if another request took that attempt first, on any server. */
export async function claimAttempt(store: Store, place: StudentPlace, index: number, run: string): Promise<boolean> {
  await store.notes.put(PLAYED_BY, run, JSON.stringify(place));
  return store.notes.add(ATTEMPT, nameAttempt(place, index), run);
}

/** Undefined for a run that is no class's. */
export function findPlayer(store: Store, run: string): Promise<StudentPlace | undefined> {
  return findNote(store, PLAYED_BY, run);
}

/** The id of every class's runs, each with its class's. */
export async function listClassRuns({ notes }: Store): Promise<Map<string, string>> {
  const played = await notes.all(PLAYED_BY);
  return new Map(played.map(({ name, body }) => [name, (JSON.parse(body) as StudentPlace).class]));
}

/** All that is stored of a class beside its runs. */
export async function listClassNotes({ notes }: Store, id: string): Promise<NoteName[]> {
  const attempts = (await notes.names(ATTEMPT)).filter((name) => name.startsWith(`${id}.`));
  return [{ kind: CLASS, name: id }, ...attempts.map((name) => ({ kind: ATTEMPT, name }))];
}
