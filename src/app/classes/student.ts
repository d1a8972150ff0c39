import { DissensusError } from "../../core/errors.js";
import type { Difficulty } from "../../core/settings.js";
import { type Store, unlessDeleted } from "../../core/store.js";
import { count } from "../../report/prose.js";
import { readShownRun } from "../background/pending.js";
import type { Run } from "../result.js";
import { retrySeat } from "../service/coaching.js";
import { getSeatTokens, type PersonSeat, releaseDebriefs } from "../service/seats.js";
import type { Service } from "../service/service.js";
import { storePlayable } from "../service/submit.js";
import { type Attempt, getState, isUnstarted, readAttempts } from "./attempts.js";
import {
  type ClassRecord,
  claimAttempt,
  findCase,
  findPlayer,
  getClass,
  listAttemptRuns,
  type StudentPlace,
} from "./records.js";

/** All that a student's link opens. It names no classmate, no model and no cost. */
export interface StudentStanding {
  readonly name: string;
  readonly title: string;
  readonly situation: string;
  readonly actor: string;
  /** Null if the student may choose. */
  readonly difficulty: Difficulty | null;
  readonly attemptsLeft: number;
  readonly debriefsHeld: boolean;
  /** Each with the token of its seat. */
  readonly attempts: readonly (Attempt & { readonly token: string })[];
}

async function getSeatToken(store: Store, run: string): Promise<string> {
  return (await getSeatTokens(store, run))[0]?.token ?? "";
}

export async function readStudentStanding(store: Store, place: StudentPlace): Promise<StudentStanding> {
  const { title, situation, actor, students, attempts, difficulty, debriefsHeld } = await getClass(store, place.class);
  const runs = await listAttemptRuns(store, place);
  const shown = (await readAttempts(store, runs, actor)).map(async (attempt) => ({
    ...attempt,
    // A result tells how far the other side could have gone, so it is held with the debrief.
    result: debriefsHeld ? null : attempt.result,
    token: await getSeatToken(store, attempt.run),
  }));
  return {
    ...{ name: students[place.student]?.name ?? "", title, situation, actor, debriefsHeld },
    difficulty: difficulty ?? null,
    attemptsLeft: attempts - runs.length,
    attempts: await Promise.all(shown),
  };
}

async function findOpenRun(store: Store, runs: readonly string[]): Promise<Run | undefined> {
  const last = runs.at(-1);
  const run = last === undefined ? undefined : await readShownRun(store, last).catch(unlessDeleted);
  return run && getState(run) === "playing" ? run : undefined;
}

function requireAttemptLeft({ attempts }: ClassRecord, runs: readonly string[]): void {
  if (runs.length < attempts) return;
  const message = `Your teacher allows ${count(attempts, "attempt")}, and you have none left.`;
  throw new DissensusError("access.attempts", message, "Ask your teacher.");
}

function createClosedError(): DissensusError {
  return new DissensusError("access.class", "This class is being deleted.", "Ask your teacher.");
}

function createOpenError(): DissensusError {
  return new DissensusError("run.busy", "Another of your attempts is still being played.", "Finish that one first.");
}

/** Makes a stored run a student's next attempt. Removes it, and gives false, if another request came first. */
async function enrol(store: Store, place: StudentPlace, index: number, run: string): Promise<boolean> {
  const isClaimed = await claimAttempt(store, place, index, run);
  // Looked at after the claim, so that a deletion either finds this run or is seen here.
  const isOpen = (await findCase(store, place.class)) !== undefined;
  if (!isClaimed || !isOpen) await store.remove({ runs: [run], answers: [], notes: [] });
  if (!isOpen) throw createClosedError();
  return isClaimed;
}

async function storeAttempt(
  service: Service,
  place: StudentPlace,
  index: number,
  chosen?: Difficulty,
): Promise<string> {
  const { students, model, seed, budget, difficulty = chosen } = await getClass(service.store, place.class);
  const playable = await findCase(service.store, place.class);
  if (!playable) throw createClosedError();
  const title = `${playable.title} (${students[place.student]?.name})`;
  // Everyone's nth attempt has the same seed, so that they can be compared.
  const choices = { model, seed: seed + index, difficulty, ...budget };
  return storePlayable(service, { ...playable, title }, choices).catch((err: unknown) => {
    if (!(err instanceof DissensusError) || !err.code.startsWith("input.")) throw err;
    // The reason would name the server's models or quote the case, so only the operator is told.
    service.log.error({ err }, "class");
    throw new DissensusError("access.protocol", "This server cannot play the case.", "Tell your teacher.");
  });
}

/** Begins an attempt from the start. A student plays one at a time, so while one is open this gives that one. */
export async function startAttempt(
  service: Service,
  place: StudentPlace,
  difficulty?: Difficulty,
): Promise<{ run: string; token: string }> {
  const { store, players } = service;
  const runs = await listAttemptRuns(store, place);
  const open = await findOpenRun(store, runs);
  if (!open) {
    requireAttemptLeft(await getClass(store, place.class), runs);
    await enrol(store, place, runs.length, await storeAttempt(service, place, runs.length, difficulty));
  }
  const run = open?.id ?? ((await listAttemptRuns(store, place))[runs.length] as string);
  if (!(await getClass(store, place.class)).debriefsHeld) await releaseDebriefs(store, run);
  if (!open || isUnstarted(open)) await players.play(run);
  return { run, token: await getSeatToken(store, run) };
}

/** Plays any seat again from a turn. In a class, that takes one of the student's attempts. */
export async function retryAttempt(service: Service, seat: PersonSeat, turn?: string): ReturnType<typeof retrySeat> {
  const { store } = service;
  const place = await findPlayer(store, seat.run);
  if (!place) return retrySeat(service, seat, turn);
  const runs = await listAttemptRuns(store, place);
  if (await findOpenRun(store, runs)) throw createOpenError();
  const record = await getClass(store, place.class);
  requireAttemptLeft(record, runs);
  return retrySeat(service, seat, turn, {
    budget: record.budget,
    async admit(run) {
      if (!(await enrol(store, place, runs.length, run))) throw createOpenError();
    },
  });
}
