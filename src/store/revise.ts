import { setImmediate, setTimeout } from "node:timers/promises";
import type { Revise } from "../core/revise.js";
import type { Account } from "../core/store.js";
import { addUsage } from "../core/usage.js";
import { createNotes } from "./notes.js";
import { parseJson } from "./rows.js";
import type { Db } from "./schema.js";

/** A state as it was read, and a write that fails if anyone has changed it since. */
interface StoredRevision<State> {
  readonly state: State;
  replace(state: State): Promise<boolean>;
}

interface RevisionChange<State> {
  apply(state: State): () => void;
  fail(error: unknown): void;
}

const KIND = "shared";
const LONGEST_BACKOFF_MILLISECONDS = 20;

/** Takes no lock, so a frozen process holds nobody up. Changes that wait together are written together. */
function createRevisers<State>(
  read: (name: string) => Promise<StoredRevision<State>>,
): (name: string) => Revise<State> {
  const queues = new Map<string, RevisionChange<State>[]>();

  /** Gives how many of the waiting changes it made: none, if another process came first. */
  async function attempt(name: string, waiting: readonly RevisionChange<State>[]): Promise<number> {
    const { state, replace } = await read(name);
    const before = JSON.stringify(state);
    const answers = waiting.map(({ apply }) => apply(state));
    if (JSON.stringify(state) !== before && !(await replace(state))) return 0;
    for (const answer of answers) answer();
    return answers.length;
  }

  async function work(name: string, waiting: RevisionChange<State>[]): Promise<void> {
    queues.set(name, waiting);
    await setImmediate();
    while (waiting.length > 0) {
      try {
        const made = waiting.splice(0, await attempt(name, waiting));
        if (made.length === 0) await setTimeout(Math.random() * LONGEST_BACKOFF_MILLISECONDS);
      } catch (error) {
        for (const { fail } of waiting.splice(0)) fail(error);
      }
    }
    queues.delete(name);
  }

  return (name) => (change) =>
    new Promise((resolve, fail) => {
      const apply = (state: State): (() => void) => {
        const result = change(state);
        return () => resolve(result);
      };
      const waiting = queues.get(name) ?? [];
      if (waiting.push({ apply, fail }) === 1) void work(name, waiting);
    });
}

export function createStateRevisers(db: Db): (name: string) => Revise<object> {
  const notes = createNotes(db);
  return createRevisers(async (name) => {
    const body = await notes.get(KIND, name);
    return {
      state: parseJson<object>(body ?? "{}"),
      async replace(state) {
        if (body === undefined) return notes.add(KIND, name, JSON.stringify(state));
        const update = db.updateTable("notes").set({ body: JSON.stringify(state) });
        const same = update.where((row) => row.and({ kind: KIND, name, body }));
        return (await same.executeTakeFirst()).numUpdatedRows > 0;
      },
    };
  });
}

export function createAccountRevisers(db: Db): (id: string) => Revise<Account> {
  return createRevisers<Account>(async (id) => {
    const row = db.selectFrom("runs").select(["usage", "budget", "account"]).where("id", "=", id);
    const { usage, budget, account } = await row.executeTakeFirstOrThrow();
    return {
      state: { spent: parseJson(usage), open: {}, ...parseJson<object>(account), budget: parseJson(budget) },
      async replace({ spent, open }) {
        const pending = Object.values(open).map(({ most }) => most);
        const update = db.updateTable("runs").set({
          usage: JSON.stringify(pending.reduce(addUsage, spent)),
          account: JSON.stringify(pending.length > 0 ? { spent, open } : {}),
        });
        const same = update.where((each) => each.and({ id, usage, account }));
        return (await same.executeTakeFirst()).numUpdatedRows > 0;
      },
    };
  });
}
