import type { BetterTurn, CoachRecord, CoachRemarks, WordsTest } from "../../core/coaching.js";
import type { Descriptor } from "../../core/descriptor.js";
import type { Logged } from "../../core/event.js";
import { sum } from "../../core/groups.js";
import { type RunRecord, type Store, unlessDeleted } from "../../core/store.js";
import { getStarted } from "../../engine/fork.js";
import { computeHash } from "../../engine/hash.js";
import { getSettings } from "../../engine/journal.js";

export const ARMS = ["better", "original"] as const;

export type Arm = (typeof ARMS)[number];

/** Names one fork of a test among the parts of its run. Other words make another test. */
export function nameFork({ key, events }: BetterTurn, arm: Arm, pair: number): string {
  return `words/${computeHash(key, events)}/${arm}/${pair}`;
}

/** The people who held a card, and so have a debrief. */
export function listCoached({ lens, coach }: Descriptor, log: readonly Logged[]): string[] {
  const { people = [] } = getSettings(log);
  if (!coach || !lens || people.length === 0) return [];
  const { actors } = lens.observe(log).cast;
  return people.filter((person) => actors.some(({ name }) => name === person));
}

/** What the coach's latest finished reading of this person found. */
export async function findRemarks(store: Store, id: string, actor: string): Promise<CoachRemarks | undefined> {
  for (const side of (await store.parts(id)).toReversed()) {
    if (side.protocol !== "coaching" || side.status !== "finished") continue;
    const asked = getStarted(await store.log(side.id)).scenario as { readonly actor: string };
    if (asked.actor === actor) return side.outcome as CoachRemarks;
  }
  return undefined;
}

/** Counts only the pairs of which both forks have a result. */
async function readTest(
  measure: (name: string) => Promise<number | null>,
  turn: BetterTurn,
): Promise<WordsTest | null> {
  const results: [number, number][] = [];
  for (;;) {
    const [better, original] = await Promise.all(ARMS.map((arm) => measure(nameFork(turn, arm, results.length))));
    if (typeof better !== "number" || typeof original !== "number") break;
    results.push([better, original]);
  }
  const mean = (arm: 0 | 1): number => Math.round((10 * sum(results.map((pair) => pair[arm]))) / results.length) / 10;
  return results.length > 0 ? { pairs: results.length, better: mean(0), original: mean(1) } : null;
}

async function findParentLog(store: Store, log: readonly Logged[]): Promise<Logged[] | undefined> {
  const { parent } = getStarted(log);
  const run = parent && (await store.run(parent.id).catch(unlessDeleted));
  return run?.status === "finished" ? store.log(run.id) : undefined;
}

/** All that the coach has stored about the people of a finished run. It calls no model. */
export async function readCoachRecords(
  store: Store,
  descriptor: Descriptor,
  run: RunRecord,
  log: readonly Logged[],
): Promise<Map<string, CoachRecord>> {
  const records = new Map<string, CoachRecord>();
  const { coach } = descriptor;
  if (!coach || run.status !== "finished") return records;
  for (const actor of listCoached(descriptor, log)) {
    const [parts, remarks] = [await store.parts(run.id), await findRemarks(store, run.id, actor)];
    const measure = async (name: string): Promise<number | null> => {
      const fork = parts.find(({ part, status }) => part?.name === name && status === "finished");
      return fork ? coach.measure(await store.log(fork.id), actor) : null;
    };
    const tests: Record<string, WordsTest> = {};
    for (const turn of coach.listBetterTurns(log, actor, remarks)) {
      const test = await readTest(measure, turn);
      if (test) tests[turn.key] = test;
    }
    const parentLog = await findParentLog(store, log);
    const wasPlayed = parentLog && getSettings(parentLog).people?.includes(actor);
    records.set(actor, { remarks, tests, ...(wasPlayed && { parentLog }) });
  }
  return records;
}
