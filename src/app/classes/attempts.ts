import type { MistakeKind, SeatOutcome } from "../../core/coaching.js";
import { withoutForkMark } from "../../core/event.js";
import { groupBy } from "../../core/groups.js";
import { WAITING } from "../../core/person.js";
import type { Difficulty } from "../../core/settings.js";
import { type Store, unlessDeleted } from "../../core/store.js";
import { getStarted } from "../../engine/fork.js";
import { computeHash } from "../../engine/hash.js";
import { getSettings } from "../../engine/journal.js";
import { PROTOCOLS } from "../../protocols/index.js";
import { readShownRun } from "../background/pending.js";
import { findRemarks, listCoached } from "../coach/records.js";
import { getDescriptor } from "../descriptors.js";
import type { Run } from "../result.js";
import { findPlayer } from "./records.js";

/** The coach's findings, without anyone's words. */
export interface AttemptResult {
  readonly outcome: SeatOutcome;
  /** Each kind once, the costliest first. */
  readonly mistakes: readonly MistakeKind[];
  readonly hints: number;
}

/** One play of a case by one person. */
export interface Attempt {
  /** Counts from 1. */
  readonly number: number;
  readonly run: string;
  /** One that has `stopped`, at a limit or on a fault, goes on only if its host resumes it. */
  readonly state: "playing" | "stopped" | "finished";
  readonly difficulty: Difficulty | null;
  /** The attempt that it replays, and from which turn. */
  readonly from: { readonly attempt: number; readonly turn: string } | null;
  readonly result: AttemptResult | null;
}

/** The attempts that were made at one seat of one case, outside any class. */
export interface CaseAttempts {
  readonly title: string;
  readonly actor: string;
  readonly attempts: readonly Attempt[];
}

const RESULT = "attempt-result";

/** A run that has only just been stored shows as paused, until it is handed to a player. */
const UNSTARTED = ["run.waiting", "run.not-started"];

export function isUnstarted({ pause }: Run): boolean {
  return UNSTARTED.includes(pause?.code ?? "");
}

export function getState(run: Run): Attempt["state"] {
  if (run.status === "finished") return "finished";
  return run.status === "running" || run.pause?.code === WAITING || isUnstarted(run) ? "playing" : "stopped";
}

/** A debrief weighs every possible deal, and a teacher's page asks for many, so each is kept until the coach reads anew. */
async function readResult(store: Store, id: string, actor: string): Promise<AttemptResult | null> {
  const remarks = await findRemarks(store, id, actor);
  const key = computeHash(actor, remarks ?? null);
  const kept = JSON.parse((await store.notes.get(RESULT, id)) ?? "{}");
  if (kept.key === key) return kept.result;
  const [run, log] = [await store.run(id), await store.log(id)];
  const coached = new Map([[actor, { remarks }]]);
  const coaching = (await getDescriptor(run.protocol)).debrief?.({ run, log, coached }, actor)?.coaching;
  if (!coaching) return null;
  const { outcome, mistakes, hints } = coaching;
  const result = { outcome, mistakes: [...new Set(mistakes.map(({ kind }) => kind))], hints };
  await store.notes.put(RESULT, id, JSON.stringify({ key, result }));
  return result;
}

/** `runs` are one person's, oldest first. Those that have been deleted are left out, and keep their numbers. */
export async function readAttempts(store: Store, runs: readonly string[], actor: string): Promise<Attempt[]> {
  async function readAttempt(id: string, index: number): Promise<Attempt> {
    const [state, log] = [getState(await readShownRun(store, id)), await store.log(id)];
    const { parent } = getStarted(log);
    const earlier = runs.indexOf(parent?.id ?? "");
    return {
      number: index + 1,
      run: id,
      state,
      difficulty: getSettings(log).difficulty ?? null,
      from: parent && earlier >= 0 ? { attempt: earlier + 1, turn: parent.turn } : null,
      result: state === "finished" ? await readResult(store, id, actor) : null,
    };
  }
  const read = await Promise.all(runs.map((id, index) => readAttempt(id, index).catch(unlessDeleted)));
  return read.filter((attempt) => attempt !== undefined);
}

/** The runs outside any class in which one person held a seat that has a coach. A case is known by its title. */
export async function listOwnAttempts(store: Store, wanted?: string): Promise<CaseAttempts[]> {
  const played: { id: string; title: string; actor: string }[] = [];
  for (const { id, protocol, title: full } of (await store.runs()).toReversed()) {
    const title = withoutForkMark(full);
    if (title !== (wanted ?? title) || !PROTOCOLS.has(protocol)) continue;
    const descriptor = await getDescriptor(protocol);
    if (!descriptor.coach || (await findPlayer(store, id))) continue;
    const [actor, other] = listCoached(descriptor, await store.log(id));
    if (actor !== undefined && other === undefined) played.push({ id, title, actor });
  }
  const cases: CaseAttempts[] = [];
  for (const [title, ofCase] of groupBy(played, (each) => each.title)) {
    for (const [actor, ofSeat] of groupBy(ofCase, (each) => each.actor)) {
      const runs = ofSeat.map(({ id }) => id);
      cases.push({ title, actor, attempts: await readAttempts(store, runs, actor) });
    }
  }
  return cases;
}
