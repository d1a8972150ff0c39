import { randomInt } from "node:crypto";
import { sql } from "kysely";
import { DissensusError } from "../core/errors.js";
import type { Event, Logged } from "../core/event.js";
import type { Store } from "../core/store.js";
import { NO_USAGE } from "../core/usage.js";
import { readCalls } from "./calls.js";
import { isPostgres, retryTransaction, splitIntoChunks } from "./dialect.js";
import { findMatchingRun, findRun, selectInbox } from "./find.js";
import { takeLease } from "./lease.js";
import { createNotes } from "./notes.js";
import { findForks, removeRuns, scrub } from "./remove.js";
import { createAccountRevisers, createStateRevisers } from "./revise.js";
import { parseJson, refuseNewerFormat, toRecord } from "./rows.js";
import { createSavedScenarios } from "./saved-scenarios.js";
import { type Db, insertRow } from "./schema.js";

/** No vowels, so an id spells no word, and none of the characters that are mistaken for each other. */
const ID_CHARACTERS = "3456789bcdfghjkmnpqrstvwx";
const ID_LENGTH = 8;

function createId(): string {
  return Array.from({ length: ID_LENGTH }, () => ID_CHARACTERS[randomInt(ID_CHARACTERS.length)]).join("");
}

/** The store on a database that has been migrated. */
export function createStore(db: Db): Store {
  const runs = db.selectFrom("runs").selectAll();
  return {
    shared: isPostgres(db),
    notes: createNotes(db),
    scenarios: createSavedScenarios(db),
    state: createStateRevisers(db) as Store["state"],
    account: createAccountRevisers(db),

    create({ title, budget, started, part }) {
      const place = part && { part_of: part.of, part_name: JSON.stringify(part.name) };
      const now = new Date().toISOString();
      const row = {
        format: started.format,
        protocol: started.protocol,
        title: JSON.stringify(title),
        usage: JSON.stringify(NO_USAGE),
        budget: JSON.stringify(budget),
        created_at: now,
        updated_at: now,
        ...place,
      };
      let id = createId();
      return retryTransaction(db, async (transaction) => {
        for (; ; id = createId()) {
          const insert = transaction
            .insertInto("runs")
            .values({ id, ...row })
            .onConflict((conflict) => conflict.doNothing());
          if ((await insert.executeTakeFirst()).numInsertedOrUpdatedRows) break;
          // The part is taken, or an attempt that was cut off did commit, or by chance another run has the id.
          const taken = await findMatchingRun(transaction, place ?? { id, created_at: now });
          if (taken) return taken.id;
        }
        await insertRow(transaction, "batches", { run_id: id, next_seq: 1, events: JSON.stringify([started]) });
        return id;
      });
    },

    run: async (idOrPrefix) => toRecord(await findRun(db, idOrPrefix)),

    async rename(id, name) {
      const run = await findRun(db, id);
      await db
        .updateTable("runs")
        .set({ name: JSON.stringify(name) })
        .where("id", "=", run.id)
        .execute();
    },

    async runs(limit) {
      const newest = runs.where("part_of", "is", null).orderBy("created_at", "desc").orderBy("id");
      return (await (limit === undefined ? newest : newest.limit(limit)).execute()).map(toRecord);
    },

    async parts(id) {
      const parts = runs.where("part_of", "=", (await findRun(db, id)).id);
      return (await parts.orderBy("created_at").orderBy("id").execute()).map(toRecord);
    },

    ofProtocols: async (protocols) => (await runs.where("protocol", "in", protocols).execute()).map(toRecord),

    forks: () => findForks(db),

    async log<E extends Event>(id: string, from = 0) {
      const run = await findRun(db, id);
      refuseNewerFormat(run);
      const batches = db
        .selectFrom("batches")
        .select("events")
        .where("run_id", "=", run.id)
        // PostgreSQL refuses a number that its column could not hold.
        .where("next_seq", ">", Math.min(from, 2 ** 31 - 1));
      const rows = await batches.orderBy("next_seq").execute();
      return rows.flatMap(({ events }) => parseJson<Logged<E>[]>(events)).filter(({ seq }) => seq >= from);
    },

    calls: async (id, step) => readCalls(db, (await findRun(db, id)).id, step),

    post: (id, events) =>
      db.transaction().execute(async (transaction) => {
        const run = toRecord(await findRun(transaction, id, { lock: true }));
        if (run.status === "finished") {
          throw new DissensusError(
            "input.run-finished",
            `Run ${run.id} has finished, and takes no more events.`,
            "Start a new run.",
          );
        }
        if (events.length === 0) return;
        const position = sql<number>`(select coalesce(max(position), 0) + 1 from inbox where run_id = ${run.id})`;
        await insertRow(transaction, "inbox", { run_id: run.id, position, events: JSON.stringify(events) });
      }),

    async inbox(id) {
      const posts = await selectInbox(db, (await findRun(db, id)).id).execute();
      return posts.flatMap(({ events }) => parseJson<Event[]>(events));
    },

    lease: (id) => takeLease(db, id),

    async cachedAnswers(keys) {
      const answers = new Map<string, readonly number[]>();
      for (const some of splitIntoChunks(keys)) {
        const rows = await db.selectFrom("answers").selectAll().where("hash", "in", some).execute();
        for (const { hash, answer } of rows) answers.set(hash, parseJson(answer));
      }
      return answers;
    },

    async cacheAnswers(answers) {
      // In one order, so that two writers of the same answers never wait for each other.
      const rows = [...answers.keys()].sort().map((hash) => ({ hash, answer: JSON.stringify(answers.get(hash)) }));
      for (const some of splitIntoChunks(rows)) {
        await db
          .insertInto("answers")
          .values(some)
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      }
    },

    async *pack(ids) {
      yield* (await import("./bundle.js")).pack(db, ids);
    },
    unpack: async (lines) => (await import("./bundle.js")).unpack(db, lines),

    remove: (removal) => removeRuns(db, removal),
    scrub: () => scrub(db),

    close: () => db.destroy(),
  };
}
