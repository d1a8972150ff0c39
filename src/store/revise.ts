import { setImmediate, setTimeout } from "node:timers/promises";
import type { Kysely } from "kysely";
import type { Revise } from "../core/revise.js";
import type { Account } from "../core/store.js";
import { addUsage } from "../core/usage.js";
import { createNotes } from "./notes.js";
import { parseJson } from "./rows.js";
import type { Tables } from "./schema.js";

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
function createReviser<State>(read: () => Promise<StoredRevision<State>>, onIdle: () => void): Revise<State> {
  const waiting: RevisionChange<State>[] = [];

  /** Gives how many of the waiting changes it made: none, if another process came first. */
  async function attempt(): Promise<number> {
    const { state, replace } = await read();
    const before = JSON.stringify(state);
    const answers = waiting.map(({ apply }) => apply(state));
    if (JSON.stringify(state) !== before && !(await replace(state))) return 0;
    for (const answer of answers) answer();
    return answers.length;
  }

  async function work(): Promise<void> {
    await setImmediate();
    while (waiting.length > 0) {
      try {
        const made = waiting.splice(0, await attempt());
        if (made.length === 0) await setTimeout(Math.random() * LONGEST_BACKOFF_MILLISECONDS);
      } catch (error) {
        for (const { fail } of waiting.splice(0)) fail(error);
      }
    }
    onIdle();
  }

  return (change) =>
    new Promise((resolve, fail) => {
      const apply = (state: State): (() => void) => {
        const result = change(state);
        return () => resolve(result);
      };
      if (waiting.push({ apply, fail }) === 1) void work();
    });
}

function createRevisers<State>(
  read: (name: string) => Promise<StoredRevision<State>>,
): (name: string) => Revise<State> {
  const busy = new Map<string, Revise<State>>();
  return (name) => (change) => {
    const revise =
      busy.get(name) ??
      createReviser(
        () => read(name),
        () => busy.delete(name),
      );
    busy.set(name, revise);
    return revise(change);
  };
}

export function createStateRevisers(db: Kysely<Tables>): (name: string) => Revise<object> {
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

export function createAccountRevisers(db: Kysely<Tables>): (id: string) => Revise<Account> {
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
