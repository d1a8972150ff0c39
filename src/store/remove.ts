import { setTimeout } from "node:timers/promises";
import { sql } from "kysely";
import { DissensusError } from "../core/errors.js";
import type { Started } from "../core/event.js";
import type { Removal } from "../core/store.js";
import { isPostgres, locked, retryTransaction, splitIntoChunks } from "./dialect.js";
import { findLiveHolder, parseJson } from "./rows.js";
import type { Db } from "./schema.js";

const CHECKPOINT_ATTEMPTS = 300;
const RETRY_MILLISECONDS = 50;

/** JSON escapes the quotes inside a text, so only a real key can match. */
export async function findForks(db: Db): Promise<Map<string, string>> {
  const firsts = db.selectFrom("batches").select(["run_id", "events"]).where("next_seq", "=", 1);
  const rows = await firsts.where("events", "like", '%"parent":{%').execute();
  return new Map(
    rows.flatMap(({ run_id, events }) => {
      const [{ parent }] = parseJson<[Started]>(events);
      return parent ? [[run_id, parent.id] as const] : [];
    }),
  );
}

export function removeRuns(db: Db, { runs, answers, notes }: Removal): Promise<void> {
  return retryTransaction(db, async (transaction) => {
    const wanted = new Set(runs);
    // Once they are locked, nobody can take a lease on one, or add a part to it.
    for (const some of splitIntoChunks(runs)) {
      const own = transaction.selectFrom("runs").selectAll().where("id", "in", some);
      const held = (await own.modifyEnd(locked(db, "update")).execute()).find(findLiveHolder);
      const parts = await transaction.selectFrom("runs").select("id").where("part_of", "in", some).execute();
      const busy = held ?? parts.find(({ id }) => !wanted.has(id));
      if (busy) throw new DissensusError("run.busy", `Run ${busy.id} is being played.`, "Stop it, and try again.");
    }
    for (const some of splitIntoChunks(runs.toReversed())) {
      for (const table of ["batches", "calls", "inbox"] as const)
        await transaction.deleteFrom(table).where("run_id", "in", some).execute();
      await transaction.deleteFrom("runs").where("id", "in", some).execute();
      await transaction.deleteFrom("notes").where("name", "in", some).execute();
    }
    for (const some of splitIntoChunks(answers))
      await transaction.deleteFrom("answers").where("hash", "in", some).execute();
    for (const note of notes) {
      await transaction
        .deleteFrom("notes")
        .where((row) => row.and(note))
        .execute();
    }
  });
}

/**
 * SQLite leaves old rows in free pages, in the gaps of used ones and in its write-ahead log. Only writing the file
 * afresh and emptying the log clears all three. A PostgreSQL server's files are its administrator's.
 */
export async function scrub(db: Db): Promise<void> {
  if (isPostgres(db)) return;
  await sql`vacuum`.execute(db);
  for (let attempt = 0; attempt < CHECKPOINT_ATTEMPTS; attempt++) {
    const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db);
    if (rows[0]?.busy === 0) return;
    await setTimeout(RETRY_MILLISECONDS);
  }
  throw new DissensusError("store.locked", "Another program keeps reading the database.", "Close that program.");
}
