import { type Kysely, PostgresAdapter, type RawBuilder, sql, type Transaction } from "kysely";
import { DissensusError } from "../core/errors.js";

/** On PostgreSQL, holds the store's tables apart from whatever else is in the database. */
export const SCHEMA = "dissensus";

/** The code of an error that cut a transaction off. If that happened in its commit, it may have taken effect. */
export const DISCONNECTED = "store.disconnected";

const ATTEMPTS = 5;

export function isPostgres<Tables>(db: Kysely<Tables>): boolean {
  return db.getExecutor().adapter instanceof PostgresAdapter;
}

/** Ends a `select`, and locks its rows until the commit. SQLite has one writer at a time, and needs nothing. */
export function locked<Tables>(db: Kysely<Tables>, strength: "share" | "update"): RawBuilder<unknown> {
  return sql.raw(isPostgres(db) ? `for ${strength}` : "");
}

/** A transaction that begins again when its connection breaks, so `work` must be safe to repeat after a commit. */
export async function retryTransaction<Tables, T>(
  db: Kysely<Tables>,
  work: (transaction: Transaction<Tables>) => Promise<T>,
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await db.transaction().execute(work);
    } catch (error) {
      if (attempt === ATTEMPTS || !(error instanceof DissensusError) || error.code !== DISCONNECTED) throw error;
    }
  }
}

/** Bounds the parameters of a statement, and the number of distinct statements that stay prepared. */
const ITEMS_A_STATEMENT = 50;

export function* splitIntoChunks<T>(items: readonly T[]): Generator<T[]> {
  for (let start = 0; start < items.length; start += ITEMS_A_STATEMENT) {
    yield items.slice(start, start + ITEMS_A_STATEMENT);
  }
}
