import { setTimeout } from "node:timers/promises";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from "kysely";
import Database from "libsql";
import { explainError, isBusy } from "./failures.js";

/** SQLite waits for a lock by blocking the event loop, so it waits briefly, and the connection tries again. */
const BUSY_MILLISECONDS = 50;
const PATIENCE_MILLISECONDS = 60_000;

/** Keeps every prepared statement, waits out other writers, and explains SQLite's errors. */
class SqliteConnection implements DatabaseConnection {
  readonly #path: string;
  readonly #database: Database.Database;
  readonly #statements = new Map<string, { statement: Database.Statement; reads: boolean }>();

  constructor(path: string) {
    this.#path = path;
    try {
      this.#database = new Database(path, { timeout: BUSY_MILLISECONDS });
    } catch (error) {
      throw explainError(error, path, "SQLITE_CANTOPEN");
    }
  }

  async executeQuery<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    let waited = 0;
    for (;;) {
      try {
        return this.#execute(query);
      } catch (error) {
        waited += BUSY_MILLISECONDS;
        if (!isBusy(error) || waited > PATIENCE_MILLISECONDS) throw explainError(error, this.#path);
        await setTimeout(Math.random() * BUSY_MILLISECONDS);
      }
    }
  }

  #execute<Row>({ sql, parameters }: CompiledQuery): QueryResult<Row> {
    if (!this.#database.open) throw new Error("The store is closed.");
    let prepared = this.#statements.get(sql);
    if (!prepared) {
      const statement = this.#database.prepare(sql);
      prepared = { statement, reads: statement.columns().length > 0 };
      this.#statements.set(sql, prepared);
    }
    if (prepared.reads) return { rows: prepared.statement.all(parameters) as Row[] };
    return { rows: [], numAffectedRows: BigInt(prepared.statement.run(parameters).changes) };
  }

  streamQuery(): never {
    throw new Error("The store does not stream queries.");
  }

  get inTransaction(): boolean {
    return this.#database.inTransaction;
  }

  close(): void {
    this.#statements.clear();
    this.#database.close();
  }
}

/** Lends one connection to one query or transaction at a time. */
function createDriver(connection: SqliteConnection): Driver {
  let free = Promise.resolve();
  let release = (): void => {};
  const run = async (sql: string): Promise<void> => void (await connection.executeQuery(CompiledQuery.raw(sql)));
  return {
    async init() {
      await run("pragma journal_mode = wal");
      // With a write-ahead log this survives any crash of the process. A power cut may lose the last writes.
      await run("pragma synchronous = normal");
      // Each checkpoint waits for the disk, and busy runs rewrite the same few pages. The log may so reach 32 MB.
      await run("pragma wal_autocheckpoint = 8000");
    },
    async acquireConnection() {
      const previous = free;
      let done = release;
      free = new Promise((resolve) => {
        done = resolve;
      });
      await previous;
      release = done;
      return connection;
    },
    releaseConnection: async () => release(),
    // A deferred transaction that reads and then writes could fail halfway, where trying again cannot help.
    beginTransaction: () => run("begin immediate"),
    commitTransaction: () => run("commit"),
    // After a full disk SQLite has rolled back already, and a second rollback would hide the cause.
    rollbackTransaction: async () => (connection.inTransaction ? run("rollback") : undefined),
    async destroy() {
      await free;
      connection.close();
    },
  };
}

/** A Kysely dialect on libsql, for a file or for `:memory:`. */
export function createSqliteDialect(path: string): Dialect {
  return {
    createDriver: () => createDriver(new SqliteConnection(path)),
    createAdapter: () => new SqliteAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  };
}
